"""The pages by which people get an account, log in and change their password."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache

from projects.first_admin import create_first_admin, setup_is_open
from projects.invitations import accept_invitation, find_invitation
from projects.password_resets import find_reset, use_reset
from treebank.errors import WorkbenchError


class Login(auth_views.LoginView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"no_accounts": not User.objects.exists()}


class PasswordChange(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "registration/password.html"
    success_url = reverse_lazy("projects:account")
    success_message = "Your password has been changed."


@login_not_required
@never_cache
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    if not setup_is_open(secret):
        return _dead_link(request)
    form = UserCreationForm[User](request.POST or None)
    if _sign_up(request, form, lambda user: create_first_admin(secret, user)):
        return redirect("projects:list")
    return render(request, "registration/setup.html", {"form": form})


@login_not_required
@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = find_invitation(secret)
    if invitation is None:
        return _dead_link(request)
    if request.method == "POST" and request.user.is_authenticated:
        try:
            accept_invitation(invitation, request.user)
        except WorkbenchError as error:
            messages.error(request, str(error))
        return redirect(invitation.project)
    form = UserCreationForm[User](request.POST or None)
    if _sign_up(request, form, lambda user: accept_invitation(invitation, user)):
        return redirect(invitation.project)
    return render(request, "registration/join.html", {"form": form, "invitation": invitation})


@login_not_required
@never_cache
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    reset = find_reset(secret)
    if reset is None:
        return _dead_link(request)
    form = SetPasswordForm(reset.user, request.POST or None)
    if _sign_up(request, form, lambda user: use_reset(reset, user)):
        return redirect("projects:list")
    return render(request, "registration/reset.html", {"form": form, "reset": reset})


def _sign_up(
    request: HttpRequest,
    form: "UserCreationForm[User] | SetPasswordForm[User]",
    admit: Callable[[User], None],
) -> bool:
    """Logs in the form's user, whom `admit` saves or refuses."""
    if not form.is_valid():
        return False
    user = form.save(commit=False)
    try:
        admit(user)
    except WorkbenchError as error:
        form.add_error(None, str(error))
        return False
    login(request, user, backend="projects.sessions.AccountBackend")
    return True


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "registration/dead_link.html", status=404)
