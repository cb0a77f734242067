from annotator.models.annotations import Annotation, Draft, Flag, Gold, Revision
from annotator.models.corpora import Corpus, CorpusFile, Layer, Parse, Sentence, Split, Task
from annotator.models.discussions import Comment, Thread
from annotator.models.imports import Import, Upload
from annotator.models.practice import Attempt
from annotator.models.schemes import Roleset, Scheme
from annotator.models.suggestions import RuleSet, Setup, Suggestion, SuggestionSet
from annotator.models.team import Entry, Plan, Round

__all__ = [
    "Annotation",
    "Attempt",
    "Comment",
    "Corpus",
    "CorpusFile",
    "Draft",
    "Entry",
    "Flag",
    "Gold",
    "Import",
    "Layer",
    "Parse",
    "Plan",
    "Revision",
    "Roleset",
    "Round",
    "RuleSet",
    "Scheme",
    "Sentence",
    "Setup",
    "Split",
    "Suggestion",
    "SuggestionSet",
    "Task",
    "Thread",
    "Upload",
]
