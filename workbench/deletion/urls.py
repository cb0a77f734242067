from django.urls import path

from workbench.deletion import api, pages

app_name = "deletion"

_PROJECT = "projects/<int:project_id>"
_CORPUS = f"{_PROJECT}/corpora/<int:corpus_id>"
_STEPS = {"deletion": api.Deletion, "restore": api.Restoring, "erase": api.Erasing}

urlpatterns = [
    path("projects/deleted/", pages.project_list, name="projects"),
    path(f"{_PROJECT}/corpora/deleted/", pages.corpus_list, name="corpora"),
    path(f"{_PROJECT}/deletion/", pages.project_deletion, name="project"),
    path(f"{_CORPUS}/deletion/", pages.corpus_deletion, name="corpus"),
    path("api/projects/deleted/", api.DeletedProjects.as_view(), name="api-projects"),
    path(f"api/{_PROJECT}/corpora/deleted/", api.DeletedCorpora.as_view(), name="api-corpora"),
    *(
        path(f"api/{prefix}/{step}/", view.as_view(), name=f"api-{kind}-{step}")
        for kind, prefix in (("project", _PROJECT), ("corpus", _CORPUS))
        for step, view in _STEPS.items()
    ),
]
