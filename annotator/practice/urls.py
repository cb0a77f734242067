from django.urls import include, path

from annotator.practice import api, pages

_api = [
    path("practice/", api.ProgressView.as_view(), name="api-practice"),
    path("practice/<review_task:task>/next/", api.NextExerciseView.as_view(), name="api-practice-next"),
    path("sentences/<int:sentence_id>/mlf/practice/", api.MlfExerciseView.as_view(), name="api-mlf-practice"),
    path(
        "sentences/<int:sentence_id>/roles/practice/",
        api.RolesExerciseView.as_view(),
        name="api-roles-practice",
    ),
]
urlpatterns = [
    path("projects/<int:project_id>/practice/", pages.practice, name="practice"),
    path("api/projects/<int:project_id>/", include(_api)),
]
