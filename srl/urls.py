from django.urls import path

from srl import api, views

app_name = "srl"

urlpatterns = [
    path("projects/<int:project_id>/roles/", views.roles, name="roles"),
    path("api/projects/<int:project_id>/label/", api.LabellingStart.as_view(), name="api-label"),
]
