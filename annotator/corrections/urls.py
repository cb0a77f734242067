from django.urls import path

from annotator.corrections import api, pages

ALL = "projects/<int:project_id>/corrections"
ONE = f"{ALL}/<int:correction_id>"

urlpatterns = [
    path(f"{ALL}/", pages.corrections, name="corrections"),
    path(f"{ONE}/", pages.correction, name="correction"),
    path(f"api/{ALL}/", api.CorrectionList.as_view(), name="api-corrections"),
    path(f"api/{ONE}/", api.CorrectionDetail.as_view(), name="api-correction"),
    path(f"api/{ONE}/changes/", api.ChangeList.as_view(), name="api-correction-changes"),
    path(f"api/{ONE}/apply/", api.CorrectionApply.as_view(), name="api-correction-apply"),
    path(f"api/{ONE}/undo/", api.CorrectionUndo.as_view(), name="api-correction-undo"),
]
