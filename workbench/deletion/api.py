from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.models import Corpus
from jobs.api import JobSerializer
from projects.api import ProjectView
from projects.models import Project
from projects.permissions import Action, deleted_projects
from workbench.deletion.deleting import delete, deleted_corpora, project_of, restore
from workbench.deletion.erasing import start_erasing
from workbench.deletion.pages import named
from workbench.deletion.stakes import Stakes, stakes_of


class StakesSerializer(serializers.Serializer[Stakes]):
    goes = serializers.DictField(child=serializers.IntegerField(), help_text="How many of each kind.")
    stays = serializers.DictField(child=serializers.IntegerField(), help_text="What outlasts a corpus.")
    revisions = serializers.DictField(child=serializers.IntegerField(), help_text="By user name.")


class DeletableSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    deleted_at = serializers.DateTimeField(allow_null=True)
    deleted_by = serializers.CharField(allow_null=True)
    erasing = serializers.BooleanField(help_text="It is being deleted for good, and cannot be restored.")
    page = serializers.SerializerMethodField(help_text="The page that lists it now.")

    def get_page(self, thing: Corpus | Project) -> str:
        if isinstance(thing, Project):
            return reverse("deletion:projects" if thing.deleted_at else "projects:list")
        route = "deletion:corpora" if thing.deleted_at else "annotator:corpora"
        return reverse(route, args=[thing.origin.project_id])


class ErasureSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(allow_blank=True, help_text="Its name, as a confirmation.")


@extend_schema(tags=["deleting"])
class _Deletable(ProjectView):
    reading = Action.MANAGE

    @property
    def even_deleted(self) -> bool:  # type: ignore[override]
        return "corpus_id" not in self.kwargs

    def thing(self) -> Corpus | Project:
        return named(self.project, self.kwargs.get("corpus_id"))


class Deletion(_Deletable):
    @extend_schema(responses=StakesSerializer)
    def get(self, request: Request, **keys: int) -> Response:
        """What would go with it."""
        return Response(StakesSerializer(stakes_of(self.thing())).data)

    @extend_schema(request=None, responses=DeletableSerializer)
    def post(self, request: Request, **keys: int) -> Response:
        """Deletes it, and cancels its jobs. It can be restored until it is deleted for good."""
        return Response(DeletableSerializer(delete(self.thing(), self.user)).data)


class Restoring(_Deletable):
    @extend_schema(request=None, responses=DeletableSerializer)
    def post(self, request: Request, **keys: int) -> Response:
        """Brings it back whole."""
        return Response(DeletableSerializer(restore(self.thing())).data)


class Erasing(_Deletable):
    serializer_class = ErasureSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, **keys: int) -> Response:
        """Starts the job that deletes it for good. It must have been deleted first."""
        thing = self.thing()
        job = start_erasing(thing, self.validated(request.data)["name"], self.user)
        # A deleted project has no page for its jobs.
        page = reverse("deletion:projects") if project_of(thing).deleted_at else job.get_absolute_url()
        return Response({**JobSerializer(job).data, "page": page}, status=202)


@extend_schema(tags=["deleting"])
class DeletedCorpora(ProjectView, generics.ListAPIView[Any]):
    """The project's deleted corpora, the latest first."""

    reading = Action.MANAGE
    queryset = Corpus.objects.none()
    serializer_class = DeletableSerializer

    def get_queryset(self) -> QuerySet[Corpus]:
        return deleted_corpora(self.project)


@extend_schema(tags=["deleting"])
class DeletedProjects(generics.ListAPIView[Project]):
    """The deleted projects of which you are an admin, the latest first."""

    serializer_class = DeletableSerializer

    def get_queryset(self) -> QuerySet[Project]:
        return deleted_projects(self.request.user)
