"""The API for projects, members, invitations and tokens."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from projects.api import ProjectView
from projects.invitations import accept_invitation, find_invitation, invite, open_invitations
from projects.models import ApiToken, Invitation, Membership, Project
from projects.operations import add_member, change_role, create_project, remove_member
from projects.password_resets import issue_reset
from projects.permissions import Action, may_create_projects, signed_in, visible_projects
from projects.serializers import (
    ApiTokenSerializer,
    InvitationSerializer,
    JoinSerializer,
    MemberSerializer,
    NewMemberSerializer,
    PasswordResetSerializer,
    ProjectSerializer,
)
from projects.tokens import create_token


class ProjectList(generics.ListCreateAPIView[Project]):
    """Your projects. An admin of any project can create another, and is its admin."""

    serializer_class = ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        return visible_projects(self.request.user)

    def perform_create(self, serializer: BaseSerializer[Project]) -> None:
        if not may_create_projects(self.request.user):
            raise PermissionDenied("Only admins can create projects.")
        serializer.instance = create_project(serializer.validated_data["name"], signed_in(self.request))


class ProjectDetail(ProjectView, generics.RetrieveUpdateAPIView[Any]):
    """One project. Admins can rename it."""

    serializer_class = ProjectSerializer

    def get_object(self) -> Project:
        return self.project


@extend_schema(tags=["members"])
class _Members(ProjectView):
    queryset = Membership.objects.none()

    def get_queryset(self) -> QuerySet[Membership]:
        return self.project.memberships.select_related("user")


class MemberList(_Members, generics.ListCreateAPIView[Any]):
    """The project's members. Admins can add someone who has an account."""

    def get_serializer_class(self) -> type[BaseSerializer[Membership]]:
        return NewMemberSerializer if self.request.method == "POST" else MemberSerializer

    def perform_create(self, serializer: BaseSerializer[Membership]) -> None:
        serializer.instance = add_member(self.project, **serializer.validated_data)


class MemberDetail(_Members, generics.RetrieveUpdateDestroyAPIView[Any]):
    """One member. Removing them keeps their work, and the last admin cannot go."""

    serializer_class = MemberSerializer

    def perform_update(self, serializer: BaseSerializer[Any]) -> None:
        if serializer.instance and "role" in serializer.validated_data:
            change_role(serializer.instance, serializer.validated_data["role"])

    def perform_destroy(self, instance: Membership) -> None:
        remove_member(instance)


class MemberPasswordReset(_Members):
    serializer_class = PasswordResetSerializer

    @extend_schema(request=None, responses={201: PasswordResetSerializer})
    def post(self, request: Request, project_id: int, pk: int) -> Response:
        """A link with which the member sets a new password. It replaces any earlier one."""
        reset, path = issue_reset(self.get_object().user, self.user)
        answer = {"link": request.build_absolute_uri(path), "expires_at": reset.expires_at}
        return Response(self.get_serializer(answer).data, status.HTTP_201_CREATED)


@extend_schema(tags=["members"])
class _Invitations(ProjectView):
    reading = Action.MANAGE
    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return open_invitations().filter(project=self.project)


class InvitationList(_Invitations, generics.ListCreateAPIView[Any]):
    """Invitation links that are still open. Each lets one person join."""

    def perform_create(self, serializer: BaseSerializer[Invitation]) -> None:
        serializer.instance, path = invite(self.project, user=self.user, **serializer.validated_data)
        serializer.context["link"] = self.request.build_absolute_uri(path)


class InvitationDetail(_Invitations, generics.DestroyAPIView[Any]):
    """Withdraws an invitation."""


@extend_schema(tags=["members"], responses={201: JoinSerializer})
class Join(generics.GenericAPIView[Any]):
    authentication_classes = ()
    permission_classes = ()
    serializer_class = JoinSerializer

    def post(self, request: Request, secret: str) -> Response:
        """Create an account with the secret that ends an invitation's link. This needs no login."""
        if (invitation := find_invitation(secret)) is None:
            raise NotFound("This invitation has expired or has been used.")
        joining = self.get_serializer(data=request.data)
        joining.is_valid(raise_exception=True)
        accept_invitation(invitation, user := joining.validated_data["user"])
        answer = {"project": invitation.project_id, "token": create_token(user, "Given on joining")[1]}
        return Response(self.get_serializer(answer).data, status.HTTP_201_CREATED)


class _Tokens(generics.GenericAPIView[ApiToken]):
    queryset = ApiToken.objects.none()
    serializer_class = ApiTokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return signed_in(self.request).api_tokens.all()


class TokenList(_Tokens, generics.ListCreateAPIView[ApiToken]):
    """Your API tokens. Send one as `Authorization: Token SECRET`."""

    def perform_create(self, serializer: BaseSerializer[ApiToken]) -> None:
        serializer.instance, secret = create_token(signed_in(self.request), serializer.validated_data["name"])
        serializer.context["secret"] = secret


class TokenDetail(_Tokens, generics.DestroyAPIView[ApiToken]):
    """Revokes a token."""
