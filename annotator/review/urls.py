from django.urls import path, register_converter
from django.urls.converters import StringConverter

from annotator.discussions.api import SentenceFlagsView
from annotator.models import Task
from annotator.review import api, derivations, drafts, pages


class TaskConverter(StringConverter):
    regex = "|".join(Task.values)


register_converter(TaskConverter, "review_task")

PROJECT = "projects/<int:project_id>"
SENTENCE = f"{PROJECT}/sentences/<int:sentence_id>"

urlpatterns = [
    path(f"{SENTENCE}/<review_task:task>/", pages.review, name="review"),
    path(f"api/{SENTENCE}/flags/", SentenceFlagsView.as_view(), name="api-flags"),
    path(f"api/{SENTENCE}/mlf/drafts/", drafts.MlfDraftsView.as_view(), name="api-mlf-drafts"),
    path(f"api/{SENTENCE}/roles/drafts/", drafts.RolesDraftsView.as_view(), name="api-roles-drafts"),
    path(f"api/{SENTENCE}/mlf/", api.MlfView.as_view(), name="api-mlf"),
    path(f"api/{SENTENCE}/mlf/parse/", api.ParseFactsView.as_view(), name="api-parse-facts"),
    path(f"api/{SENTENCE}/mlf/why/", derivations.DerivationsView.as_view(), name="api-mlf-why"),
    path(f"api/{SENTENCE}/mlf/revisions/", api.MlfRevisionsView.as_view(), name="api-mlf-revisions"),
    path(f"api/{SENTENCE}/roles/", api.RolesView.as_view(), name="api-roles"),
    path(f"api/{SENTENCE}/roles/revisions/", api.RolesRevisionsView.as_view(), name="api-roles-revisions"),
]
