from django.urls import path

from srl import api, rolesets, views, why_api

app_name = "srl"

urlpatterns = [
    path("projects/<int:project_id>/roles/", views.roles, name="roles"),
    path("projects/<int:project_id>/roles/audits/<int:corpus_id>/", views.audit, name="audit"),
    path("projects/<int:project_id>/roles/grids/", views.grids, name="grids"),
    path("api/projects/<int:project_id>/label/", api.LabellingStart.as_view(), name="api-label"),
    path("api/projects/<int:project_id>/role-grid/", api.GridStart.as_view(), name="api-grid"),
    path("api/projects/<int:project_id>/audit/", api.AuditStart.as_view(), name="api-audit"),
    path(
        "api/projects/<int:project_id>/corpora/<int:corpus_id>/doubts/",
        api.DoubtList.as_view(),
        name="api-doubts",
    ),
    path("api/projects/<int:project_id>/rolesets/", rolesets.RolesetsView.as_view(), name="api-rolesets"),
    path(
        "api/projects/<int:project_id>/sentences/<int:sentence_id>/roles/why/",
        why_api.ExplanationView.as_view(),
        name="api-why",
    ),
]
