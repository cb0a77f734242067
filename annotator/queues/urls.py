from django.urls import path

from annotator.queues import api, pages

PROJECT = "projects/<int:project_id>"
QUEUE = f"{PROJECT}/corpora/<int:corpus_id>/<review_task:task>"

urlpatterns = [
    path(f"{PROJECT}/team/", pages.team, name="team"),
    path(f"{QUEUE}/next/", pages.next_review, name="next"),
    path(f"api/{QUEUE}/next/", api.NextSentenceView.as_view(), name="api-next"),
    path(f"api/{QUEUE}/plan/", api.PlanView.as_view(), name="api-plan"),
    path(f"api/{PROJECT}/assignments/", api.AssignmentList.as_view(), name="api-assignments"),
    path(
        f"api/{PROJECT}/assignments/<int:assignment_id>/", api.AssignmentView.as_view(), name="api-assignment"
    ),
    path(f"api/{PROJECT}/workloads/", api.WorkloadList.as_view(), name="api-workloads"),
    path(f"api/{PROJECT}/requeue/", api.RequeueView.as_view(), name="api-requeue"),
]
