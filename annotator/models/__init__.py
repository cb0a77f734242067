from annotator.models.annotations import Annotation, Draft, Flag, Gold, Revision
from annotator.models.corpora import Corpus, CorpusFile, Layer, Parse, Sentence, Split, Task
from annotator.models.imports import Import, Upload
from annotator.models.schemes import Roleset, Scheme
from annotator.models.suggestions import RuleSet, Setup, Suggestion, SuggestionSet

__all__ = [
    "Annotation",
    "Corpus",
    "CorpusFile",
    "Draft",
    "Flag",
    "Gold",
    "Import",
    "Layer",
    "Parse",
    "Revision",
    "Roleset",
    "RuleSet",
    "Scheme",
    "Sentence",
    "Setup",
    "Split",
    "Suggestion",
    "SuggestionSet",
    "Task",
    "Upload",
]
