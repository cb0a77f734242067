"""The API for practice.

GET  practice/<task>/next/?after=<sentence>   {"sentence": id or null}
GET  sentences/<id>/<task>/practice/          as GET sentences/<id>/<task>/, with nothing given away
POST sentences/<id>/<task>/practice/          {"content": …} gives what static/js/review/feedback.js shows
"""

from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Attempt, Task
from annotator.practice.exercises import next_exercise
from annotator.practice.feedback import Feedback, submit_attempt
from annotator.practice.progress import RECENT, PracticeProgress, practice_progress
from annotator.practice.reviews import exercise_or_404, practice_review
from annotator.review.authors import AuthorView
from annotator.review.content import MAX_ITEMS, FactsField, FramesField
from annotator.review.drafts import MAX_VERSION
from annotator.review.serializers import MlfReviewSerializer, RolesReviewSerializer, review_data
from projects.api import ProjectView
from projects.permissions import Action


class MlfAttemptSerializer(serializers.Serializer[Any]):
    content = FactsField(max_length=MAX_ITEMS)


class RolesAttemptSerializer(serializers.Serializer[Any]):
    content = FramesField(max_length=MAX_ITEMS)


class FeedbackSerializer(serializers.Serializer[Feedback]):
    score = serializers.FloatField(help_text="F1 against the gold, from 0 to 1.")
    right = serializers.ListField(child=serializers.CharField())
    missed = serializers.ListField(child=serializers.CharField())
    extra = serializers.ListField(child=serializers.CharField())
    unscored = serializers.ListField(child=serializers.CharField(), help_text="Of types the gold lacks.")
    counted = serializers.BooleanField(help_text="Only your first attempt at a sentence counts.")


class ExerciseQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        min_value=0,
        max_value=MAX_VERSION,
        default=0,
        help_text="The id of the sentence just done or skipped.",
    )


class NextExerciseSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField(allow_null=True, help_text="Null when no other is left.")


class PracticeProgressSerializer(serializers.Serializer[PracticeProgress]):
    user = serializers.CharField()
    task = serializers.ChoiceField(Task.choices)
    sentences = serializers.IntegerField()
    score = serializers.FloatField(help_text="F1 over all attempts.")
    recent_score = serializers.FloatField(help_text=f"F1 over the last {RECENT}.")
    last_at = serializers.DateTimeField()


class ExerciseView(AuthorView):
    reading = Action.ANNOTATE
    task: str

    def get(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """The sentence as the editor opens it, without its gold or anything learned from that."""
        gold = exercise_or_404(self.project, sentence_id, self.task, self.user)
        return Response(review_data(practice_review(gold)))

    def post(self, request: Request, project_id: int, sentence_id: int) -> Response:
        """Compare an answer with the gold, which stays as it is."""
        gold = exercise_or_404(self.project, sentence_id, self.task, self.user)
        content = tuple(self.validated(request.data)["content"])
        return Response(FeedbackSerializer(submit_attempt(self.project, gold, self.user, content)).data)


@extend_schema_view(
    get=extend_schema(responses=MlfReviewSerializer), post=extend_schema(responses=FeedbackSerializer)
)
class MlfExerciseView(ExerciseView):
    task = Task.MLF
    serializer_class = MlfAttemptSerializer


@extend_schema_view(
    get=extend_schema(responses=RolesReviewSerializer), post=extend_schema(responses=FeedbackSerializer)
)
class RolesExerciseView(ExerciseView):
    task = Task.ROLES
    serializer_class = RolesAttemptSerializer


class NextExerciseView(ProjectView):
    reading = Action.ANNOTATE
    serializer_class = NextExerciseSerializer

    @extend_schema(parameters=[ExerciseQuerySerializer])
    def get(self, request: Request, project_id: int, task: str) -> Response:
        """The next sentence that you can practise on, for the task `mlf` or `roles`."""
        after = self.validated(request.query_params, ExerciseQuerySerializer)["after"]
        gold = next_exercise(self.project, task, self.user, after)
        return Response({"sentence": gold.sentence_id if gold else None})


class ProgressView(ProjectView):
    reading = Action.ANNOTATE
    queryset = Attempt.objects.none()
    pagination_class = None
    serializer_class = PracticeProgressSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """How your practice is going; for a curator, everyone's."""
        return Response(self.get_serializer(practice_progress(self.project, self.user), many=True).data)
