from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers

from annotator.models import Corpus, Layer
from annotator.rule_sets import layers_in

M = TypeVar("M", bound=Model)


class _IdField(serializers.PrimaryKeyRelatedField[M]):
    def to_internal_value(self, data: Any) -> M:
        return super().to_internal_value(serializers.IntegerField().run_validation(data))


class CorpusField(_IdField[Corpus]):
    """The id of a corpus in the project, which the serializer's context names."""

    queryset = Corpus.objects.none()
    default_error_messages = {"does_not_exist": "This project has no corpus {pk_value}."}

    def get_queryset(self) -> QuerySet[Corpus]:
        return Corpus.objects.filter(project=self.context["project"].pk)


class LayerField(_IdField[Layer]):
    queryset = Layer.objects.none()
    default_error_messages = {"does_not_exist": "This project has no layer {pk_value}."}

    def get_queryset(self) -> QuerySet[Layer]:
        return layers_in(self.context["project"])


class TrainingSerializer(serializers.Serializer[Any]):
    target = CorpusField()
    training = CorpusField(
        many=True, required=False, help_text="Used whole. By default the train split of the target."
    )
