from annotator.models.annotations import Annotation, Gold, Revision
from annotator.models.corpora import Corpus, CorpusFile, Layer, Parse, Sentence, Split, Task
from annotator.models.imports import Import, Upload
from annotator.models.schemes import Scheme
from annotator.models.suggestions import RuleSet, Setup, Suggestion, SuggestionSet

__all__ = [
    "Annotation",
    "Corpus",
    "CorpusFile",
    "Gold",
    "Import",
    "Layer",
    "Parse",
    "Revision",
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
