from django.urls import path

from learner.editing import api, views

PROJECT = "projects/<int:project_id>"
DRAFTS = f"api/{PROJECT}/rule-drafts"
RULE_SET = f"api/{PROJECT}/rule-sets/<int:number>"

urlpatterns = [
    path(f"{PROJECT}/rules/write/", views.editor, name="write"),
    path(f"{PROJECT}/rules/<int:number>/edit/", views.editor, name="edit"),
    path(f"{PROJECT}/rules/<int:number>/<int:index>/", views.rule, name="rule"),
    path(f"{DRAFTS}/check/", api.DraftCheck.as_view(), name="api-draft-check"),
    path(f"{DRAFTS}/open/", api.DraftOpen.as_view(), name="api-draft-open"),
    path(f"{DRAFTS}/matches/", api.DraftMatches.as_view(), name="api-draft-matches"),
    path(f"{DRAFTS}/changes/", api.DraftChanges.as_view(), name="api-draft-changes"),
    path(f"{DRAFTS}/save/", api.DraftSave.as_view(), name="api-draft-save"),
    path(f"{RULE_SET}/draft/", api.DraftStart.as_view(), name="api-draft-start"),
    path(f"{RULE_SET}/rules/<int:index>/", api.RuleText.as_view(), name="api-rule"),
    path(f"{RULE_SET}/rules/<int:index>/matches/", api.RuleMatches.as_view(), name="api-rule-matches"),
    path(
        f"api/{PROJECT}/sentences/<int:sentence_id>/mlf/rule/",
        api.RuleFromCorrection.as_view(),
        name="api-rule-from-correction",
    ),
]
