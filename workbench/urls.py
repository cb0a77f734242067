from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from workbench.demo.views import demo
from workbench.health import healthz

handler500 = "workbench.failures.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("demo/", demo, name="demo"),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("", include("workbench.transfer.urls")),
    path("", include("workbench.deletion.urls")),
    path("", include("projects.urls")),
    path("", include("jobs.urls")),
    path("", include("annotator.urls")),
    path("", include("learner.urls")),
    path("", include("srl.urls")),
]
