from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from jobs.workers import worker_is_alive
from projects.models import Project
from projects.pages import page_of, project_page
from projects.permissions import Action, action_to_control, allowed_actions, may

JOBS_A_PAGE = 25


@project_page(Action.VIEW)
def job_list(request: HttpRequest, project: Project) -> HttpResponse:
    jobs = project.jobs.select_related("created_by").defer("log", "result")
    page = page_of(request, jobs, JOBS_A_PAGE)
    allowed = allowed_actions(request.user, project)
    controlled = [job for job in page if action_to_control(request.user, job.created_by_id) in allowed]
    context = {"page": page, "controlled": controlled, "worker_is_alive": worker_is_alive()}
    return render(request, "jobs/list.html", context)


@project_page(Action.VIEW)
def job_detail(request: HttpRequest, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk)
    if "HX-Request" in request.headers and not job.is_active:
        return HttpResponseClientRefresh()
    context = {
        "job": job,
        "result": job.result,
        "may_control": may(request.user, project, action_to_control(request.user, job.created_by_id)),
        "worker_is_alive": worker_is_alive(),
    }
    return render(request, "jobs/detail.html", context)
