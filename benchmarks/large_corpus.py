"""A data folder with a large corpus, which any benchmark can serve. It is built once and then reused.

The sentences are those of a file, over and over, each time with its nouns exchanged for others of the file.
"""

import os
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

from treebank import formats
from treebank.sentence import Sentence

if TYPE_CHECKING:
    from annotator.models import Corpus

USER = "benchmark"


def varied(file: Path, count: int) -> Iterator[Sentence]:
    originals = list(formats.open_file(file.read_bytes(), file.name).read())
    nouns = defaultdict(list)
    for token in (token for sentence in originals for token in sentence.tokens):
        if token.tag.startswith("N"):
            nouns[token.tag].append(token)
    choose = random.Random(0).choice
    for number, sentence in enumerate(islice(cycle(originals), count), 1):
        tokens = tuple(choose(nouns[token.tag]) if token.tag in nouns else token for token in sentence.tokens)
        yield replace(sentence, id=str(number), position=number, tokens=tokens, frames=None, source=None)


def start_django(folder: Path) -> None:
    os.environ["WORKBENCH_DATA"] = str(folder.resolve())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "workbench.settings")
    django.setup()
    call_command("migrate", verbosity=0)


def large_corpus(folder: Path, file: Path, count: int = 100_000, gold_share: float = 0.99) -> "Corpus":
    """Start Django on the folder, and give the corpus, whose project has `USER` as its admin.

    The first `gold_share` of the sentences have MLF gold without facts. Suggestions come from the starter
    rules, run on each request.
    """
    start_django(folder)
    from annotator.models import Corpus

    name = f"{file.name}, {count} sentences, {gold_share:.0%} gold"
    built = Corpus.objects.filter(name=name, project__isnull=False).first()
    return built or _build(name, varied(file, count), round(count * gold_share))


def _build(name: str, sentences: Iterator[Sentence], gold_count: int) -> "Corpus":
    from django.contrib.auth.models import User

    from annotator.importing.gold import add_revisions, make_gold
    from annotator.importing.trees import NewCorpus
    from annotator.layers import first_rule_set
    from annotator.models import Import, SuggestionSet, Task
    from annotator.reading import in_batches
    from projects.operations import create_project

    project = create_project(name, User.objects.get_or_create(username=USER)[0])
    new = NewCorpus(Import.objects.create(project=project, name=name, published=True))
    for sentence in sentences:
        new.add(sentence)
    new.finish()
    for batch in in_batches(new.corpus.sentences.filter(number__lte=gold_count), "number", "pk"):
        make_gold(Task.MLF, add_revisions(new.origin, Task.MLF, [(key, [], []) for _, key in batch]))
    if rules := first_rule_set(project, new.layer):
        SuggestionSet.objects.create(
            layer=new.layer, task=Task.MLF, source=str(rules), rule_set=rules
        ).put_to_use()
    new.corpus.setups.update(gold_changed=False)
    new.corpus.project = project
    new.corpus.save()
    return new.corpus
