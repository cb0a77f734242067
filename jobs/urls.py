from django.urls import path

from jobs import api, views

app_name = "jobs"

_JOBS = "projects/<int:project_id>/jobs"

urlpatterns = [
    path(f"{_JOBS}/", views.job_list, name="list"),
    path(f"{_JOBS}/<int:pk>/", views.job_detail, name="detail"),
    path(f"api/{_JOBS}/", api.JobList.as_view(), name="api-jobs"),
    path(f"api/{_JOBS}/<int:pk>/", api.JobDetail.as_view(), name="api-job"),
    path(f"api/{_JOBS}/<int:pk>/cancel/", api.JobCancel.as_view(), name="api-cancel"),
    path(f"api/{_JOBS}/<int:pk>/retry/", api.JobRetry.as_view(), name="api-retry"),
]
