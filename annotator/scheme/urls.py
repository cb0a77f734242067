from django.urls import path

from annotator.scheme import api, pages

PROJECT = "projects/<int:project_id>"
API = f"api/{PROJECT}/scheme"

urlpatterns = [
    path(f"{PROJECT}/scheme/", pages.scheme, name="scheme"),
    path(f"{PROJECT}/guide/", pages.guide, name="guide"),
    path(f"{API}/", api.SchemeView.as_view(), name="api-scheme"),
    path(f"{API}/types/", api.TypesView.as_view(), name="api-scheme-types"),
    path(f"{API}/types/<str:name>/", api.TypeView.as_view(), name="api-scheme-type"),
    path(f"{API}/example/", api.TypeExampleView.as_view(), name="api-scheme-example"),
    path(f"{API}/coverage/", api.CoverageView.as_view(), name="api-scheme-coverage"),
    path(f"{API}/roles/", api.RolesView.as_view(), name="api-scheme-roles"),
    path(f"{API}/roles/<path:name>/", api.RoleView.as_view(), name="api-scheme-role"),
    path(f"{API}/guidelines/", api.GuidelinesView.as_view(), name="api-guidelines"),
]
