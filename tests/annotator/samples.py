"""Small corpora, made to measure."""

import io
import zipfile

from annotator.annotations import save_annotation, standing, version_of
from annotator.schemes import inventory_of
from mlf.notation import parse_fact


def clause(name, subject="Dogs", verb="bark", role=None, edge="nsubj", document=None):
    """A CoNLL-U sentence of two words, with a frame if a role is given."""
    roles = (f"\t_\t{role}", f"\t{verb}.01\tV") if role else ("", "")
    return (
        (f"# newdoc id = {document}\n" if document else "")
        + f"# sent_id = {name}\n"
        + f"1\t{subject}\t{subject.lower()}\tNOUN\tNNS\t_\t2\t{edge}\t_\t_{roles[0]}\n"
        + f"2\t{verb}\t{verb}\tVERB\tVBP\t_\t0\troot\t_\t_{roles[1]}\n\n"
    )


def clauses(count, **options):
    return "".join(clause(f"s{number}", f"Dogs{number}", **options) for number in range(1, count + 1))


def mlf(name, *facts, tokens="Dogs bark"):
    return f"% id = {name}\n% tokens = {tokens}\n" + "".join(f"{fact}.\n" for fact in facts) + "\n"


def mlfs(count, *facts):
    return "".join(mlf(f"s{number}", *facts, tokens=f"Dogs{number} bark") for number in range(1, count + 1))


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def annotate(sentence, user, *facts, **options):
    """Saves facts, given in the notation, on top of the latest version."""
    project = sentence.corpus.project
    content = tuple(parse_fact(fact, sentence.forms, inventory_of(project)) for fact in facts)
    options.setdefault("version", version_of(standing(sentence, "mlf", user)))
    return save_annotation(project, sentence, "mlf", user, content, **options)


def downloaded(response):
    assert response.status_code == 200
    return b"".join(response.streaming_content).decode()


def correct_roles(sentence, user, frames):
    version = version_of(standing(sentence, "roles", user))
    return save_annotation(sentence.corpus.project, sentence, "roles", user, frames, version=version)
