from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.fields import CorpusField
from annotator.exporting import ALL, EXPORTS, Holds, Selection, export, export_losses, file_name
from annotator.listing import STATUSES
from annotator.models import Split, Task
from projects.api import ProjectView
from projects.permissions import Action

TEXT_FILE = {(200, "text/plain"): OpenApiTypes.STR}
_TEXT = "text/plain; charset=utf-8"
_BYTES = "application/octet-stream"
_CHUNK = 1 << 16


def download(pieces: Iterable[str], name: str, extension: str) -> StreamingHttpResponse:
    return _attachment(file_name(name, extension), pieces, _TEXT)


def _attachment(name: str, pieces: Iterable[str | bytes], content_type: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    chunks = _chunks(pieces)
    # The first is made now, while a failure can still be answered with its reason.
    return StreamingHttpResponse(chain([next(chunks)], chunks), content_type, headers=headers)


def _chunks(pieces: Iterable[str | bytes]) -> Iterator[bytes]:
    """The server makes a system call for each piece that it is given."""
    waiting = bytearray()
    for piece in pieces:
        waiting += piece.encode() if isinstance(piece, str) else piece
        if len(waiting) >= _CHUNK:
            yield bytes(waiting)
            waiting.clear()
    yield bytes(waiting)


class SelectionSerializer(serializers.Serializer[Any]):
    corpus = CorpusField(default=None, allow_null=True, help_text="Without it, every corpus.")
    status = serializers.ChoiceField(
        [*STATUSES, (ALL, "All")], default="", allow_blank=True, help_text="Without it, gold of any kind."
    )
    split = serializers.ChoiceField(Split.choices, default="", allow_blank=True)


class ExportSerializer(SelectionSerializer):
    to = serializers.ChoiceField([(name, each.title) for name, each in EXPORTS.items()])
    task = serializers.ChoiceField(
        Task.choices,
        required=False,
        help_text="For a treebank format, whose status and layer count: `roles`.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        to = attrs.pop("to")
        attrs.setdefault("task", EXPORTS[to].task)
        selection = Selection(self.context["project"], **attrs)
        if refusal := EXPORTS[to].refusal(selection):
            raise serializers.ValidationError(refusal)
        return {"to": to, "selection": selection}


@extend_schema(
    tags=["exports"],
    parameters=[ExportSerializer],
    responses=TEXT_FILE | {(200, _BYTES): OpenApiTypes.BINARY},
)
class GoldExport(ProjectView):
    """MLFs, roles or trees as a file, or with `to=original` the corpus's own files.

    `export/losses/` tells what the format cannot hold.
    """

    reading = Action.CURATE
    serializer_class = ExportSerializer

    def get(self, request: Request, project_id: int) -> StreamingHttpResponse:
        wanted = self.validated(request.query_params)
        is_upload = EXPORTS[wanted["to"]].holds is Holds.FILES
        return _attachment(*export(**wanted), _BYTES if is_upload else _TEXT)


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
        losses = export_losses(**self.validated(request.query_params))
        return Response(LossesSerializer(losses).data)
