from django.urls import path

from annotator.asking import api, pages

urlpatterns = [
    path("projects/<int:project_id>/ask/", pages.ask_page, name="ask"),
    path("api/projects/<int:project_id>/ask/", api.AskView.as_view(), name="api-ask"),
]
