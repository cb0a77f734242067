"""Threads and flags as the API gives them. They need the request, and the view's `allowed`, as context."""

from typing import Any

from rest_framework import serializers

from annotator.models import Comment, Flag, Thread
from projects.permissions import Action

MAX_TEXT = 2000


class ResolvableSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    sentence = serializers.IntegerField(source="sentence_id", read_only=True)
    may_resolve = serializers.SerializerMethodField()

    def get_may_resolve(self, raised: Thread | Flag) -> bool:
        view = self.context["view"]
        return (Action.ANNOTATE if raised.user_id == view.user.pk else Action.CURATE) in view.allowed


class CommentSerializer(serializers.Serializer[Comment]):
    id = serializers.IntegerField()
    user = serializers.CharField()
    text = serializers.CharField()
    created_at = serializers.DateTimeField()
    may_delete = serializers.SerializerMethodField()

    def get_may_delete(self, comment: Comment) -> bool:
        view = self.context["view"]
        return comment.user_id == view.user.pk and Action.ANNOTATE in view.allowed


class ThreadSerializer(ResolvableSerializer):
    resolved_at = serializers.DateTimeField(allow_null=True)
    comments = CommentSerializer(source="visible_comments", many=True, help_text="Oldest first.")


class OpenFlagSerializer(serializers.Serializer[Flag]):
    id = serializers.IntegerField()
    user = serializers.CharField()
    kind = serializers.ChoiceField(Flag.Kind.choices)
    title = serializers.CharField(source="get_kind_display")
    note = serializers.CharField(source="visible_note", help_text="Empty while you may not read it.")
    created_at = serializers.DateTimeField()


class ResolvableFlagSerializer(ResolvableSerializer, OpenFlagSerializer):
    pass


class DiscussionSerializer(serializers.Serializer[Any]):
    threads = ThreadSerializer(many=True, help_text="Oldest first, resolved ones too.")
    flags = ResolvableFlagSerializer(many=True, help_text="The open ones.")
    private = serializers.BooleanField(help_text="Whether others' words are hidden until a round is settled.")
    may_write = serializers.BooleanField()
    flag_kinds = serializers.DictField(child=serializers.CharField(), help_text="The title of each kind.")
    max_length = serializers.IntegerField(help_text="Of a comment or a flag's note, in characters.")


class NewCommentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_TEXT)
    thread = serializers.IntegerField(
        min_value=1, allow_null=True, default=None, help_text="The one to reply in; by default a new one."
    )


class NewFlagSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(Flag.Kind.choices, default=Flag.Kind.WRONG_TREE)
    note = serializers.CharField(max_length=MAX_TEXT, allow_blank=True, default="")


class ResolutionSerializer(serializers.Serializer[Any]):
    resolved = serializers.BooleanField()
