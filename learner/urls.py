from django.urls import path

from learner import api, views

app_name = "learner"

urlpatterns = [
    path("projects/<int:project_id>/rules/", views.rules, name="rules"),
    path("projects/<int:project_id>/rules/<int:number>/", views.rule_set, name="rule-set"),
    path("api/projects/<int:project_id>/relearn/", api.RelearningStart.as_view(), name="api-relearn"),
]
