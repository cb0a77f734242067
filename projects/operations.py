"""Creating a project and deciding who is in it."""

from django.contrib.auth.models import User
from django.db import transaction

from projects.models import Invitation, Membership, Project, Role
from treebank.errors import WorkbenchError


@transaction.atomic
def create_project(name: str, user: User) -> Project:
    project = Project.objects.create(name=name)
    add_member(project, user, Role.ADMIN)
    return project


def add_member(project: Project, user: User, role: str) -> Membership:
    membership, created = Membership.objects.get_or_create(
        project=project, user=user, defaults={"role": role}
    )
    if not created:
        raise WorkbenchError(f"{user.username} is already a member of this project.")
    return membership


@transaction.atomic
def change_role(membership: Membership, role: str) -> None:
    if role != Role.ADMIN:
        _step_down(membership)
    membership.role = role
    membership.save(update_fields=["role"])


@transaction.atomic
def remove_member(membership: Membership) -> None:
    _step_down(membership)
    membership.delete()


def _step_down(membership: Membership) -> None:
    # The lock keeps two admins from each removing the other.
    project = Project.objects.select_for_update().get(pk=membership.project_id)
    if list(project.memberships.filter(role=Role.ADMIN)) == [membership]:
        raise WorkbenchError("A project needs an admin. Make someone else admin first.")
    # Or a former admin could come back through a link of their own.
    Invitation.objects.filter(project=project, created_by=membership.user).delete()
