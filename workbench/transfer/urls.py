from django.urls import path

from workbench.transfer import api, pages

app_name = "transfer"

urlpatterns = [
    path("projects/import/", pages.import_page, name="import"),
    path("projects/<int:project_id>/releases/whole-project/", pages.export_page, name="export"),
    path("api/projects/import/", api.ProjectImport.as_view(), name="api-import"),
    path("api/projects/<int:project_id>/file/", api.ProjectExport.as_view(), name="api-export"),
]
