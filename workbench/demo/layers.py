"""The demo's second layer, which must wait for the import of its corpus."""

from django.core.files.base import ContentFile
from django.db.models import Exists, OuterRef

from annotator.importing.uploads import start_layer
from annotator.layers import layers_of
from annotator.models import Import, Layer, corpora_in_use
from annotator.reading import parsed
from jobs.models import Job
from learner.relearning import start_relearning
from treebank import formats
from treebank.heads import to_dependencies
from workbench.demo.views import NAME, WITH_MLFS

DERIVED = "dependencies derived from the phrase trees"


def add_second_layer() -> None:
    begun = Exists(Import.objects.filter(target=OuterRef("pk"), name=DERIVED))
    waiting = corpora_in_use().filter(~begun, project__name=NAME, name=WITH_MLFS)
    for corpus in waiting:
        trees = (tree for batch in parsed(layers_of(corpus)[0].parses.all()) for tree in batch.values())
        # CoNLL-U has no place for the secondary edges, which no dependency parser would give either.
        text = "".join(formats.write(map(to_dependencies, trees), "conllu", lambda loss: None))
        start_layer(corpus, [ContentFile(text.encode(), "derived.conllu")], name=DERIVED)


def learn_on_second_layer() -> None:
    for layer in Layer.objects.filter(
        corpus__in=corpora_in_use().filter(project__name=NAME), name=DERIVED, pending=None
    ):
        jobs = Job.objects.filter(project=layer.corpus.project_id, kind="relearn")
        if not jobs.filter(parameters__layer=layer.pk).exists():
            start_relearning(layer.corpus, layer=layer)
