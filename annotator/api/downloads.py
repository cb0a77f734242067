from collections.abc import Iterable
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import CorpusField
from annotator.exporting import EXPORTS, export_gold, export_losses
from projects.api import ProjectView
from projects.permissions import Action

TEXT_FILE = {(200, "text/plain"): OpenApiTypes.STR}
_CHUNK = 1 << 16


def download(pieces: Iterable[str], name: str, extension: str) -> StreamingHttpResponse:
    file = (slugify(name, allow_unicode=True) or "export") + extension
    headers = {"Content-Disposition": content_disposition_header(True, file)}
    return StreamingHttpResponse(_chunks(pieces), "text/plain; charset=utf-8", headers=headers)


def _chunks(pieces: Iterable[str]) -> Iterable[str]:
    """The server makes a system call for each piece that it is given."""
    waiting: list[str] = []
    size = 0
    for piece in pieces:
        waiting.append(piece)
        if (size := size + len(piece)) >= _CHUNK:
            yield "".join(waiting)
            waiting, size = [], 0
    yield "".join(waiting)


class ExportSerializer(serializers.Serializer[Any]):
    to = serializers.ChoiceField([(name, export.title) for name, export in EXPORTS.items()])
    corpus = CorpusField(default=None, allow_null=True, help_text="Without it, every corpus.")


@extend_schema(tags=["exports"], parameters=[ExportSerializer], responses=TEXT_FILE)
class GoldExport(ProjectView):
    """The gold as a file: MLFs as `mlf`, roles with their trees as `conllu` or `conll09`.

    `export/losses/` tells what the format cannot hold.
    """

    reading = Action.CURATE
    serializer_class = ExportSerializer

    def get(self, request: Request, project_id: int) -> StreamingHttpResponse:
        wanted = self.validated(request.query_params)
        name = (wanted["corpus"] or self.project).name
        return download(export_gold(self.project, **wanted), name, EXPORTS[wanted["to"]].extension)


class LossSerializer(serializers.Serializer[Any]):
    file = serializers.CharField()
    message = serializers.CharField()


class LossesSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    listed = LossSerializer(many=True)


@extend_schema(tags=["exports"], parameters=[ExportSerializer], responses=LossesSerializer)
class ExportLosses(ProjectView):
    """What that export leaves out or changes because its format has no place for it, and where."""

    reading = Action.CURATE
    serializer_class = ExportSerializer

    def get(self, request: Request, project_id: int) -> Response:
        losses = export_losses(self.project, **self.validated(request.query_params))
        return Response(LossesSerializer(losses).data)
