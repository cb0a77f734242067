from django.contrib.auth.views import LogoutView
from django.urls import path

from projects import endpoints, entrances, views

app_name = "projects"

_API = "api/projects/<int:project_id>"

urlpatterns = [
    path("", views.project_list, name="list"),
    path("projects/<int:project_id>/members/", views.members, name="members"),
    path("account/", views.account, name="account"),
    path("account/password/", entrances.PasswordChange.as_view(), name="password_change"),
    path("login/", entrances.Login.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("setup/<slug:secret>/", entrances.setup, name="setup"),
    path("join/<slug:secret>/", entrances.join, name="join"),
    path("reset/<slug:secret>/", entrances.reset_password, name="reset"),
    path("api/projects/", endpoints.ProjectList.as_view(), name="api-projects"),
    path(f"{_API}/", endpoints.ProjectDetail.as_view(), name="api-project"),
    path(f"{_API}/members/", endpoints.MemberList.as_view(), name="api-members"),
    path(f"{_API}/members/<int:pk>/", endpoints.MemberDetail.as_view(), name="api-member"),
    path(f"{_API}/members/<int:pk>/reset/", endpoints.MemberPasswordReset.as_view(), name="api-reset"),
    path(f"{_API}/invitations/", endpoints.InvitationList.as_view(), name="api-invitations"),
    path(f"{_API}/invitations/<int:pk>/", endpoints.InvitationDetail.as_view(), name="api-invitation"),
    path("api/join/<slug:secret>/", endpoints.Join.as_view(), name="api-join"),
    path("api/tokens/", endpoints.TokenList.as_view(), name="api-tokens"),
    path("api/tokens/<int:pk>/", endpoints.TokenDetail.as_view(), name="api-token"),
]
