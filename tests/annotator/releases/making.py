"""A small corpus, releases of it, and tampering with their zips."""

from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

from annotator import stored
from annotator.annotations import save_annotation, standing, version_of
from annotator.models import Gold, Parse, Sentence
from annotator.releases.stored_files import pieces_of
from annotator.schemes import scheme_of


def conllu(*sentences):
    return "".join(
        f"# sent_id = {name}\n1\t{noun}\t{noun}\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n"
        f"2\t{verb}\t{verb}\tVERB\tVB\t_\t0\troot\t_\t_\n\n"
        for name, noun, verb in map(str.split, sentences)
    )


FILES = {
    "a.conllu": conllu("s1 Dogs bark", "s2 Cats purr", "s3 Bees hum"),
    "b.conllu": conllu("s1 Kühe muhen", "s2 <b>=1+1 |x"),
}
DOGS = [["object", "i-1"], ["evt", "e-2", "i-1"]]
BARK = [[2, "bark.01", [[1, "ARG0"]]]]


def save(sentence, task, user, rows):
    version = version_of(standing(sentence, task, user))
    content = stored.decode_content(task, rows)
    return save_annotation(sentence.corpus.project, sentence, task, user, content, version=version)


def bytes_of(release):
    return b"".join(pieces_of(release.file))


def files_in(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, *, sealed=False):
    """With `sealed`, the checksums are made to fit, as anyone can do."""
    if sealed:
        sums = (
            f"{sha256(data).hexdigest()}  {name}\n" for name, data in files.items() if name != "SHA256SUMS"
        )
        files = files | {"SHA256SUMS": "".join(sums)}
    with ZipFile(file := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def gold_in(project):
    """All that a release must carry over, without any key."""
    sentences = Sentence.objects.filter(corpus__project=project)
    rows = Gold.objects.filter(sentence__in=sentences).values_list(
        "sentence", "task", "revision__content", "revision__covers"
    )
    gold = {(key, task): (content, covers and sorted(covers)) for key, task, content, covers in rows}
    in_use = Parse.objects.filter(sentence__in=sentences).values_list(
        "layer", "sentence", "analysis", "format", "source"
    )
    trees = {(layer, key): rest for layer, key, *rest in in_use}
    return scheme_of(project).inventory, [
        (
            (
                corpus.name,
                each.file,
                each.name,
                each.position,
                each.document,
                each.split,
                each.forms,
                each.words,
            ),
            [(gold.get((each.pk, setup.task)), trees.get((setup.layer_id, each.pk))) for setup in setups],
        )
        for corpus in project.corpora.all()
        for setups in [list(corpus.setups.order_by("task"))]
        for each in corpus.sentences.order_by("number")
    ]
