"""Between the engine's models and the database's."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from annotator.models import Corpus, SuggestionSet, Task
from annotator.models import Gold as GoldRow
from annotator.reading import gold_of, role_examples, setup_of
from srl import engine
from srl.engine.samples import Origin
from srl.models import RoleModel
from treebank import sentence as treebank

Gold = dict[int, treebank.Sentence]


class PackedModel:
    """A model with its bytes, as which it travels to the workers that help to label with it."""

    def __init__(self, model: engine.Model, content: bytes) -> None:
        self.model = model
        self._content = content

    def to_bytes(self) -> bytes:
        return self._content

    @classmethod
    def from_bytes(cls, content: bytes) -> "PackedModel":
        return cls(engine.load(content), content)


def role_gold(corpora: Iterable[Corpus]) -> Gold:
    """Trees with their gold frames, by sentence key.

    File names and ids repeat between corpora, so the key is each one's id: see `sentence_key`.
    """
    return {
        key: replace(sentence, id=str(key))
        for corpus in dict.fromkeys(corpora)
        for batch in role_examples(setup_of(corpus, Task.ROLES).layer, gold_of(corpus, Task.ROLES))
        for key, sentence in batch.items()
    }


def sentence_key(origin: Origin) -> int:
    """The primary key of the sentence that a stored model's sample came from."""
    return int(origin.sentence)


def model_in_use(corpus: Corpus) -> RoleModel | None:
    models = RoleModel.objects.filter(suggestion_set__setups__corpus=corpus)
    return models.select_related("job", "suggestion_set").defer("content").first()


def was_revised(model: RoleModel) -> bool:
    """Whether any sentence that the model was trained on has had other gold since."""
    newer = GoldRow.objects.filter(
        sentence__corpus__project=model.project_id, task=Task.ROLES, chosen_at__gt=model.job.started_at
    )
    return not set(newer.values_list("sentence_id", flat=True)).isdisjoint(model.trained_on)


def model_behind(suggestion_set: SuggestionSet) -> tuple[engine.Model, str] | None:
    """The model that made the suggestions and its approach, unless it has been discarded."""
    kept = RoleModel.objects.filter(suggestion_set=suggestion_set, content__isnull=False)
    if (found := kept.values_list("pk", "approach").first()) is None:
        return None
    key, approach = found
    model = _load(key, suggestion_set.created_at)
    return (model, approach) if model else None


@lru_cache(maxsize=3)
def _load(key: int, made_at: datetime) -> engine.Model | None:
    """The time tells apart two models that had one key, as they may after a restore."""
    content = RoleModel.objects.values_list("content", flat=True).get(pk=key)
    return None if content is None else engine.load(bytes(content))
