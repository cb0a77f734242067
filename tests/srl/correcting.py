from annotator.annotations import save_annotation, standing, version_of
from annotator.reading import setup_of
from treebank.frames import Argument, Frame


def correct(sentences, user, role, **options):
    """Saves this role for the subject of each two-word clause."""
    for sentence in sentences:
        frames = (Frame(2, f"{sentence.forms[1]}.01", (Argument(1, role),)),)
        version = version_of(standing(sentence, "roles", user))
        save_annotation(sentence.corpus.project, sentence, "roles", user, frames, version=version, **options)


def in_use(corpus):
    return setup_of(corpus, "roles").suggestion_set
