from django.urls import path

from annotator.releases import api, pages

_RELEASES = "projects/<int:project_id>/releases"

urlpatterns = [
    path(f"{_RELEASES}/", pages.releases, name="releases"),
    path(f"{_RELEASES}/<int:pk>/", pages.release, name="release"),
    path(f"{_RELEASES}/<int:pk>/comparison/", pages.comparison, name="release-comparison"),
    path(f"api/{_RELEASES}/", api.ReleaseList.as_view(), name="api-releases"),
    path(f"api/{_RELEASES}/<int:pk>/", api.ReleaseDetail.as_view(), name="api-release"),
    path(f"api/{_RELEASES}/<int:pk>/file/", api.ReleaseFile.as_view(), name="api-release-file"),
    path(
        f"api/{_RELEASES}/<int:pk>/comparison/",
        api.ReleaseComparison.as_view(),
        name="api-release-comparison",
    ),
]
