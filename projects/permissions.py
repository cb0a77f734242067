"""Who may do what. Pages and API both ask here, and nothing else looks at a role."""

from enum import StrEnum

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from projects.models import Membership, Project, Role
from projects.prepared import first, prepared


class Action(StrEnum):
    VIEW = "view"
    ANNOTATE = "annotate"
    CURATE = "curate"
    MANAGE = "manage"


_ACTIONS: dict[str, frozenset[Action]] = {
    Role.VIEWER: frozenset({Action.VIEW}),
    Role.ANNOTATOR: frozenset({Action.VIEW, Action.ANNOTATE}),
    Role.CURATOR: frozenset({Action.VIEW, Action.ANNOTATE, Action.CURATE}),
    Role.ADMIN: frozenset(Action),
}


def signed_in(request: HttpRequest) -> User:
    """The user behind a request that needs a login."""
    if not request.user.is_authenticated:
        raise PermissionDenied("Log in first.")
    return request.user


def visible_projects(user: User | AnonymousUser) -> QuerySet[Project]:
    if not user.is_authenticated or not user.is_active:
        return Project.objects.none()
    projects = Project.objects.filter(deleted_at=None)
    return projects if user.is_superuser else projects.filter(memberships__user=user)


def deleted_projects(user: User | AnonymousUser) -> QuerySet[Project]:
    """Those that the user may restore, the latest first."""
    if not user.is_authenticated or not user.is_active:
        return Project.objects.none()
    deleted = Project.objects.exclude(deleted_at=None).select_related("deleted_by").order_by("-deleted_at")
    return (
        deleted if user.is_superuser else deleted.filter(memberships__user=user, memberships__role=Role.ADMIN)
    )


def allowed_actions(user: User | AnonymousUser, project: Project) -> frozenset[Action]:
    if not user.is_authenticated or not user.is_active:
        return frozenset()
    if user.is_superuser:
        return _ACTIONS[Role.ADMIN]
    role = first(_role(user, project))
    return _ACTIONS[role] if role else frozenset()


@prepared
def _role(user: User, project: Project) -> QuerySet[Membership, str]:
    return Membership.objects.filter(project=project, user=user).values_list("role", flat=True)


def may(user: User | AnonymousUser, project: Project, action: Action) -> bool:
    return action in allowed_actions(user, project)


def members_who_may(project: Project, action: Action) -> QuerySet[User]:
    roles = [role for role, actions in _ACTIONS.items() if action in actions]
    members = User.objects.filter(memberships__project=project, memberships__role__in=roles, is_active=True)
    return members.order_by("username")


def may_create_projects(user: User | AnonymousUser) -> bool:
    """A project's admin can invite anyone to the server, so this is for those who are admins already."""
    return user.is_superuser or Membership.objects.filter(user=user.pk, role=Role.ADMIN).exists()


def may_reset_password(admin: User, user: User) -> bool:
    """Whoever has the link has the account, so it must open no project that the admin does not run."""
    if admin.is_superuser or user.is_superuser:
        return admin.is_superuser
    theirs = set(user.memberships.values_list("project", flat=True))
    run = set(admin.memberships.filter(role=Role.ADMIN).values_list("project", flat=True))
    return bool(theirs) and theirs <= run


def action_to_control(user: User | AnonymousUser, owner_id: int | None) -> Action:
    """What it takes to stop or repeat something: curators control their own, admins everyone's."""
    return Action.CURATE if owner_id == user.pk else Action.MANAGE


def require(allowed: frozenset[Action], action: Action) -> None:
    if action not in allowed:
        roles = " or ".join(role for role, actions in _ACTIONS.items() if action in actions)
        raise PermissionDenied(f"This needs the role {roles} in the project.")


def enter_project(
    user: User | AnonymousUser, project_id: int, action: Action, even_deleted: bool = False
) -> tuple[Project, frozenset[Action]]:
    """The project and all that the user may do in it. An outsider cannot tell it from a missing one."""
    project = first(_project(project_id))
    if project is None or not (allowed := allowed_actions(user, project)):
        raise Http404("There is no such project, or you are not a member of it.")
    if project.deleted_at and not even_deleted:
        raise Http404("This project has been deleted. An admin of it can restore it.")
    require(allowed, action)
    return project, allowed


@prepared
def _project(project_id: int) -> QuerySet[Project]:
    return Project.objects.filter(pk=project_id)
