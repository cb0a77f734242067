from django.urls import include, path

from learner import api, views

app_name = "learner"

_api = [
    path("relearn/", api.RelearningStart.as_view(), name="api-relearn"),
    path("rule-sets/<int:number>/diff/<int:other>/", api.RuleSetDiff.as_view(), name="api-diff"),
    path("layers/<int:layer_id>/rules/", api.LayerRules.as_view(), name="api-layer-rules"),
    path("layers/<int:layer_id>/pin/", api.LayerPin.as_view(), name="api-pin"),
    path("layers/<int:layer_id>/rollback/", api.LayerRollback.as_view(), name="api-rollback"),
    path("layers/<int:layer_id>/scores/", api.LayerScorings.as_view(), name="api-scores"),
    path("corpora/<int:corpus_id>/scores/", api.CorpusLayerScores.as_view(), name="api-layer-scores"),
]
urlpatterns = [
    path("projects/<int:project_id>/rules/", views.rules, name="rules"),
    path("projects/<int:project_id>/rules/<int:number>/", views.rule_set, name="rule-set"),
    path("projects/<int:project_id>/rules/<int:number>/diff/", views.diff, name="diff"),
    path("projects/<int:project_id>/corpora/<int:corpus_id>/scores/", views.layers, name="layers"),
    path("api/projects/<int:project_id>/", include(_api)),
    path("", include("learner.editing.urls")),
]
