from django.urls import path

from annotator.adjudication import api, pages
from annotator.review.urls import PROJECT, SENTENCE

urlpatterns = [
    path(f"{PROJECT}/disputes/", pages.disputes, name="disputes"),
    path(f"{PROJECT}/disputes/<int:sentence_id>/<review_task:task>/", pages.dispute, name="dispute"),
    path(f"api/{PROJECT}/disputes/", api.DisputeList.as_view(), name="api-disputes"),
    path(f"api/{SENTENCE}/mlf/dispute/", api.MlfDisputeView.as_view(), name="api-mlf-dispute"),
    path(f"api/{SENTENCE}/roles/dispute/", api.RolesDisputeView.as_view(), name="api-roles-dispute"),
]
