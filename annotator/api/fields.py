from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotator.models import Corpus


class CorpusField(serializers.PrimaryKeyRelatedField[Corpus]):
    """The id of a corpus in the project, which the serializer's context names."""

    queryset = Corpus.objects.none()
    default_error_messages = {"does_not_exist": "This project has no corpus {pk_value}."}

    def to_internal_value(self, data: Any) -> Corpus:
        return super().to_internal_value(serializers.IntegerField().run_validation(data))

    def get_queryset(self) -> QuerySet[Corpus]:
        return Corpus.objects.filter(project=self.context["project"].pk)


class TrainingSerializer(serializers.Serializer[Any]):
    target = CorpusField()
    training = CorpusField(
        many=True, required=False, help_text="Used whole. By default the train split of the target."
    )
