from django.urls import include, path

from annotator import export_pages, views
from annotator.api import corpora, downloads, imports, layers, rule_sets, sentences
from annotator.review import urls as review
from annotator.search import pages as search

app_name = "annotator"

_pages = [
    path("", views.home, name="home"),
    path("corpora/", views.corpora, name="corpora"),
    path("corpora/<int:corpus_id>/layers/", views.layers, name="layers"),
    path("sentences/", search.sentences, name="sentences"),
    path("exports/", export_pages.exports, name="exports"),
    path("exports/file/", export_pages.export_file, name="export-file"),
]
_api = [
    path("corpora/", corpora.CorpusList.as_view(), name="api-corpora"),
    path("corpora/<int:corpus_id>/layers/", layers.LayerList.as_view(), name="api-layers"),
    path(
        "corpora/<int:corpus_id>/layers/<int:layer_id>/use/",
        layers.LayerSwitch.as_view(),
        name="api-layer-use",
    ),
    path("pipelines/", layers.PipelineList.as_view(), name="api-pipelines"),
    path("imports/", imports.ImportStart.as_view(), name="api-import"),
    path("imports/preview/", imports.ImportPreview.as_view(), name="api-import-preview"),
    path("sentences/", sentences.SentenceList.as_view(), name="api-sentences"),
    path("acceptance/", corpora.AcceptanceList.as_view(), name="api-acceptance"),
    path("export/", downloads.GoldExport.as_view(), name="api-export"),
    path("export/losses/", downloads.ExportLosses.as_view(), name="api-export-losses"),
    path("rule-sets/", rule_sets.RuleSetList.as_view(), name="api-rule-sets"),
    path("rule-sets/<int:number>/text/", rule_sets.RuleSetText.as_view(), name="api-rule-set-text"),
    path("rule-sets/<int:number>/use/", rule_sets.RuleSetUse.as_view(), name="api-rule-set-use"),
]
urlpatterns = [
    path("projects/<int:project_id>/", include(_pages)),
    path("api/projects/<int:project_id>/", include(_api)),
    *review.urlpatterns,
    path("", include("annotator.releases.urls")),
    path("", include("annotator.asking.urls")),
    path("", include("annotator.queues.urls")),
    path("", include("annotator.scheme.urls")),
    path("", include("annotator.corrections.urls")),
    path("", include("annotator.adjudication.urls")),
    path("", include("annotator.agreement.urls")),
    path("", include("annotator.discussions.urls")),
    path("", include("annotator.practice.urls")),
]
