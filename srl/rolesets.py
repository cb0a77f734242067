"""A project's frames files: adding them, removing them, and the API for both."""

from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db import transaction
from drf_spectacular.utils import extend_schema
from more_itertools import chunked
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Roleset
from projects.api import ProjectView
from projects.models import Project
from projects.permissions import Action
from treebank import rolesets
from treebank.limits import check_file_size

BATCH = 500


def add_rolesets(project: Project, files: Sequence["File[bytes]"]) -> None:
    """Add the files' rolesets, or none if a file is faulty. Each replaces an earlier one of its sense."""
    for file in files:
        check_file_size(file.size, str(file))
    by_sense = {each.sense: each for file in files for each in rolesets.read(file.read(), str(file))}
    rows = [
        Roleset(project=project, lemma=lemma, sense=each.sense, meaning=each.meaning, roles=each.roles)
        for each in by_sense.values()
        for lemma in each.lemmas
    ]
    with transaction.atomic():
        # The lock keeps two uploads from both adding a sense.
        stored = Project.objects.select_for_update().get(pk=project.pk).rolesets
        replaced = [key for key, sense in stored.values_list("pk", "sense") if sense in by_sense]
        for batch in chunked(replaced, BATCH):
            stored.filter(pk__in=batch).delete()
        Roleset.objects.bulk_create(rows, BATCH)


class FramesFilesSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), min_length=1, write_only=True
    )
    senses = serializers.IntegerField(read_only=True, help_text="How many the project now describes.")


@extend_schema(tags=["roles"])
class RolesetsView(ProjectView):
    writing = Action.CURATE
    serializer_class = FramesFilesSerializer
    parser_classes = [MultiPartParser]

    def get(self, request: Request, project_id: int) -> Response:
        """How many senses the project's frames files describe."""
        return Response({"senses": count_senses(self.project)})

    def post(self, request: Request, project_id: int) -> Response:
        """Add frames files: PropBank's XML, JSON, or archives of them."""
        add_rolesets(self.project, self.validated(request.data)["files"])
        return self.get(request, project_id)

    def delete(self, request: Request, project_id: int) -> Response:
        """Forget every description. Annotations keep their senses and roles."""
        self.project.rolesets.all().delete()
        return Response(status=204)


def count_senses(project: Project) -> int:
    return project.rolesets.values("sense").distinct().count()
