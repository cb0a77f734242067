from annotator.models.annotations import Annotation, Draft, Flag, Gold, Revision
from annotator.models.corpora import Corpus, CorpusFile, Layer, Parse, Sentence, Split, Task, corpora_in_use
from annotator.models.corrections import Change, Correction
from annotator.models.discussions import Comment, Thread
from annotator.models.imports import Import, Upload
from annotator.models.practice import Attempt
from annotator.models.queues import AssignedSentence, Assignment, Claim, Queue, Ticket
from annotator.models.releases import Piece, Release, StoredFile
from annotator.models.schemes import Roleset, Scheme
from annotator.models.search import PackedColumn
from annotator.models.suggestions import RuleSet, Setup, Suggestion, SuggestionSet
from annotator.models.team import Entry, Plan, Round

__all__ = [
    "Annotation",
    "AssignedSentence",
    "Assignment",
    "Attempt",
    "Change",
    "Claim",
    "Comment",
    "Corpus",
    "CorpusFile",
    "Correction",
    "Draft",
    "Entry",
    "Flag",
    "Gold",
    "Import",
    "Layer",
    "PackedColumn",
    "Parse",
    "Piece",
    "Plan",
    "Queue",
    "Release",
    "Revision",
    "Roleset",
    "Round",
    "RuleSet",
    "Scheme",
    "Sentence",
    "Setup",
    "Split",
    "StoredFile",
    "Suggestion",
    "SuggestionSet",
    "Task",
    "Thread",
    "Ticket",
    "Upload",
    "corpora_in_use",
]
