"""The API for "the tree is wrong"."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.flags import flag_tree, open_flags, resolve_flags
from annotator.models import Flag
from annotator.review.authors import AuthorView
from annotator.review.state import sentence_or_404

MAX_NOTE = 2000


class FlagSerializer(serializers.Serializer[Flag]):
    user = serializers.CharField(read_only=True)
    note = serializers.CharField(max_length=MAX_NOTE, allow_blank=True, default="")
    created_at = serializers.DateTimeField(read_only=True)


class FlagsView(AuthorView):
    queryset = Flag.objects.none()
    pagination_class = None
    serializer_class = FlagSerializer

    @extend_schema(responses=FlagSerializer(many=True))
    def post(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Report that the tree is wrong. The answer lists the sentence's open flags."""
        sentence = sentence_or_404(self.project, sentence_id)
        flag = FlagSerializer(data=request.data)
        flag.is_valid(raise_exception=True)
        flag_tree(sentence, self.user, **flag.validated_data)
        return Response(self.get_serializer(open_flags(sentence), many=True).data)

    def delete(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Resolve the open flags, which returns the sentence to the queue."""
        resolve_flags(sentence_or_404(self.project, sentence_id))
        return Response(status=status.HTTP_204_NO_CONTENT)
