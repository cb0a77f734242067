"""How many questions in words are answered, with spaCy's German and English pipelines installed.

./run benchmark questions CORPORA FOLDER

A language model wrote `questions.tsv` about sentences that it had read: it is model-labelled. A question
counts as answered if a whole match on the first page has the expected word, or the expected yes or no.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.large_corpus import USER, start_django

if TYPE_CHECKING:
    from annotator.asking.asking import Result
    from projects.models import Project

DEMO = Path(__file__).parents[1] / "workbench" / "demo" / "corpus"
# Each corpus's files, and the questions that are put to it.
CORPORA = {
    "gum/*.conllu": "gum",
    "gum/*.ptb": "gum",
    "ud-german/*.conllu": "ud-german",
    "pcc/spacy.conllu": "pcc",
    "pcc/tiger/*": "pcc",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds gum, pcc and ud-german")
    parser.add_argument("folder", type=Path, help="the data folder, built on first use")
    options = parser.parse_args()
    start_django(options.folder)
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        questions = list(csv.DictReader(file, delimiter="\t"))
    demo = _project("demo", [[DEMO / "german.export", DEMO / "german.mlf"], [DEMO / "english.conllu"]])
    _report(demo, [row for row in questions if row["corpus"] == "demo"])
    for files, name in CORPORA.items():
        project = _project(files, [sorted(options.corpora.glob(files))])
        _report(project, [row for row in questions if row["corpus"] == name])


def _project(name: str, corpora: list[list[Path]]) -> "Project":
    from django.contrib.auth.models import User
    from django.core.files.base import ContentFile

    from annotator.importing.uploads import start_import
    from jobs.models import Job, State
    from jobs.running import claim
    from projects.models import Project
    from projects.operations import create_project

    if project := Project.objects.filter(name=name).first():
        return project
    project = create_project(name, User.objects.get_or_create(username=USER)[0])
    for files in corpora:
        start_import(project, [ContentFile(each.read_bytes(), each.name) for each in files])
    while (job := Job.objects.filter(state=State.QUEUED).last()) and (run := claim(job.pk)):
        run.perform()
    return project


def _report(project: "Project", questions: list[dict[str, str]]) -> None:
    from annotator.asking.asking import ask
    from annotator.search.fact_search import Scope
    from treebank.errors import WorkbenchError

    counts: Counter[str] = Counter()
    for row in questions:
        try:
            asked = ask(Scope(project), row["question"])
            pattern, results = asked.pattern, asked.results
        except WorkbenchError as error:
            pattern, results = str(error), []
        right = next((each for each in results if row["expected"] in _said(each)), None)
        outcome = "not answered" if right is None else "in part" if right.missing else "answered"
        counts[outcome] += 1
        if outcome != "answered":
            print(f"    {outcome}: {row['question']}  {pattern}")
    print(f"{project.name}: {counts['answered']} of {len(questions)} answered, {counts['in part']} in part")


def _said(result: "Result") -> list[str]:
    forms = result.sentence.words.forms
    words = [forms[token - 1] for answer in result.reply.answers for token in answer.tokens]
    return words or ["no" if result.reply.negated else "yes"]


if __name__ == "__main__":
    main()
