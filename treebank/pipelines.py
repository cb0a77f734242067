"""Dependency trees from spaCy, which is an optional extra and is imported only to parse.

A pipeline is a trained spaCy model that has been installed as a package, such as `de_core_news_sm`.
"""

import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import entry_points
from importlib.util import find_spec
from itertools import count
from typing import Any

from treebank.errors import InputError, Problem, WorkbenchError
from treebank.formats.validation import check_ancestry, check_token_count
from treebank.plain_text import passages
from treebank.sentence import Sentence, Token
from treebank.tree import ROOT, Tree

SMALL_PIPELINES = {"de": "de_core_news_sm", "en": "en_core_web_sm"}
MAX_PASSAGE_CHARACTERS = 100_000
_PASSAGES_A_BATCH = 16
_SENTENCES_A_BATCH = 128


def spacy_is_installed() -> bool:
    return find_spec("spacy") is not None


def installed_pipelines() -> list[str]:
    return sorted(entry_points(group="spacy_models").names) if spacy_is_installed() else []


def install_commands(pipeline: str = SMALL_PIPELINES["en"]) -> list[str]:
    """What gives this Python spaCy and the pipeline. An environment made by `./run` may lack pip."""
    modules = [] if find_spec("pip") else ["ensurepip"]
    modules += [] if spacy_is_installed() else ["pip install 'spacy>=3.7,<4'"]
    return [f"{shlex.quote(sys.executable)} -m {each}" for each in [*modules, f"spacy download {pipeline}"]]


def check_installed(name: str) -> None:
    """spaCy would also load a path or any other package, so only the names that are listed may reach it."""
    if not (installed := installed_pipelines()):
        raise WorkbenchError(
            "\n".join(["No spaCy pipeline is installed. To add one, run:", *install_commands()])
        )
    if name not in installed:
        raise WorkbenchError(f"No spaCy pipeline called {name!r} is installed, only {', '.join(installed)}.")


class Pipeline:
    def __init__(self, name: str) -> None:
        check_installed(name)
        try:
            import spacy

            self._nlp = spacy.load(name, exclude=["ner"])
        except (ImportError, OSError, ValueError) as error:
            raise WorkbenchError(f"The spaCy pipeline {name} cannot be loaded: {error}") from error
        if not any("token.dep" in self._nlp.get_pipe_meta(each).assigns for each in self._nlp.pipe_names):
            raise WorkbenchError(f"The spaCy pipeline {name} has no dependency parser.")

    def tokens(self, text: str) -> list[str]:
        return [token.text for token in self._nlp.make_doc(text)]

    def parse_text(self, text: str, file: str) -> Iterator[Sentence | Problem]:
        """The pipeline finds the tokens and the sentences. Each has the line where its passage begins."""
        fitting = []
        for line, passage in passages(text):
            if len(passage) <= MAX_PASSAGE_CHARACTERS:
                fitting.append((passage, line))
            else:
                cause = f"no sentence ends within {MAX_PASSAGE_CHARACTERS:,} characters; passage left out"
                yield Problem(file, line, cause)
        positions = count(1)
        for document, line in self._nlp.pipe(fitting, as_tuples=True, batch_size=_PASSAGES_A_BATCH):
            for span in document.sents:
                yield _sentence(span, file, next(positions), line)

    def parse_tokens(self, sentences: Iterable[Sequence[str]]) -> Iterator[Sentence | Problem]:
        """One result for each sentence, with exactly its tokens."""
        from spacy.tokens import Doc

        documents = (
            Doc(self._nlp.vocab, words=list(forms), sent_starts=[True] + [False] * (len(forms) - 1))
            for forms in sentences
        )
        for position, document in enumerate(self._nlp.pipe(documents, batch_size=_SENTENCES_A_BATCH), 1):
            yield _sentence(document[:], "", position, 0)


def _sentence(span: Any, file: str, position: int, line: int) -> Sentence | Problem:
    parents = (-1, *(ROOT if word.head.i == word.i else word.head.i - span.start + 1 for word in span))
    try:
        check_token_count(len(span))
        check_ancestry(parents, lambda node: (f"token {node}", line))
    except InputError as error:
        return Problem(file, line, f"{error.cause}; sentence left out")
    tokens = tuple(Token(word.text, word.lemma_, word.tag_, word.pos_, str(word.morph)) for word in span)
    tree = Tree(parents, ("", *(word.dep_ for word in span)))
    return Sentence(str(position), tokens, tree, file=file, position=position, line=line)
