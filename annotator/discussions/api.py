"""The API for comments and flags."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.discussions import serializers
from annotator.discussions.privacy import silencing_rounds
from annotator.discussions.threads import (
    add_comment,
    delete_comment,
    resolve_thread,
    visible_comments,
    visible_threads,
)
from annotator.flags import open_flags, raise_flag, resolve_flags, visible_flags
from annotator.models import Flag, Sentence, Thread
from annotator.review.authors import AuthorView
from annotator.review.state import sentence_or_404
from projects.api import ProjectView
from projects.permissions import Action


class CommentsView(AuthorView):
    serializer_class = serializers.DiscussionSerializer

    def get(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """The sentence's threads and open flags, as far as you may read them."""
        return self._discussion(sentence_or_404(self.project, sentence_id), status.HTTP_200_OK)

    @extend_schema(request=serializers.NewCommentSerializer, responses={201: serializer_class})
    def post(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Open a thread, or reply in one, which reopens it."""
        sentence = sentence_or_404(self.project, sentence_id)
        asked = self.validated(request.data, serializers.NewCommentSerializer)
        threads = visible_threads(self.project, self.user).filter(sentence=sentence)
        thread = get_object_or_404(threads, pk=asked["thread"]) if asked["thread"] else None
        add_comment(sentence, self.user, asked["text"], thread)
        return self._discussion(sentence, status.HTTP_201_CREATED)

    def _discussion(self, sentence: Sentence, code: int) -> Response:
        discussion = {
            "threads": visible_threads(self.project, self.user).filter(sentence=sentence),
            "flags": open_flags(sentence, self.user),
            "private": silencing_rounds(self.project, self.user).filter(sentence=sentence).exists(),
            "may_write": Action.ANNOTATE in self.allowed,
            "flag_kinds": dict(Flag.Kind.choices),
            "max_length": serializers.MAX_TEXT,
        }
        return Response(self.get_serializer(discussion).data, code)


class CommentView(AuthorView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, comment_id: int) -> Response:
        """Delete a comment of your own. Its replies stay."""
        delete_comment(get_object_or_404(visible_comments(self.project, self.user), pk=comment_id), self.user)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ThreadList(ProjectView):
    queryset = Thread.objects.none()
    serializer_class = serializers.ThreadSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """The open threads, newest first."""
        threads = visible_threads(self.project, self.user).filter(resolved_at=None).order_by("-pk")
        return self.paged(threads)


class ThreadView(AuthorView):
    serializer_class = serializers.ResolutionSerializer

    @extend_schema(responses={204: None})
    def put(self, request: Request, project_id: int, thread_id: int) -> Response:
        """Resolve or reopen a thread: your own, or as a curator any."""
        thread = get_object_or_404(visible_threads(self.project, self.user), pk=thread_id)
        resolve_thread(self.project, thread, self.user, **self.validated(request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)


class SentenceFlagsView(AuthorView):
    queryset = Flag.objects.none()
    pagination_class = None
    serializer_class = serializers.OpenFlagSerializer

    @extend_schema(request=serializers.NewFlagSerializer, responses=serializer_class(many=True))
    def post(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Flag the sentence. The answer lists its open flags."""
        sentence = sentence_or_404(self.project, sentence_id)
        raise_flag(sentence, self.user, **self.validated(request.data, serializers.NewFlagSerializer))
        return Response(self.get_serializer(open_flags(sentence, self.user), many=True).data)

    def delete(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Resolve the sentence's open flags: your own, or as a curator all."""
        resolve_flags(self.project, sentence_or_404(self.project, sentence_id).flags.all(), self.user)
        return Response(status=status.HTTP_204_NO_CONTENT)


class FlagList(ProjectView):
    queryset = Flag.objects.none()
    serializer_class = serializers.ResolvableFlagSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """The open flags, newest first."""
        return self.paged(visible_flags(self.project, self.user).order_by("-pk"))


class FlagView(AuthorView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, flag_id: int) -> Response:
        """Resolve one flag: your own, or as a curator any."""
        flag = get_object_or_404(Flag, sentence__corpus__project=self.project, pk=flag_id)
        resolve_flags(self.project, Flag.objects.filter(pk=flag.pk), self.user)
        return Response(status=status.HTTP_204_NO_CONTENT)
