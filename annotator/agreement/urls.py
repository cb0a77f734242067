from django.urls import path

from annotator.agreement import api, pages

API = "api/projects/<int:project_id>/agreement/<review_task:task>"

urlpatterns = [
    path("projects/<int:project_id>/agreement/", pages.agreement, name="agreement"),
    path(f"{API}/", api.AgreementView.as_view(), name="api-agreement"),
    path(f"{API}/cases/", api.CasesView.as_view(), name="api-agreement-cases"),
]
