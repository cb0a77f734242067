from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.asking.api import QuestionSerializer, ask_as_wanted
from annotator.asking.asking import MOST_EXAMINED
from annotator.asking.examples import examples_for
from annotator.asking.understanding import NoPipelineError, pipeline_for
from mlf.asking.questions import LANGUAGES
from projects.models import Project
from projects.pages import project_page
from projects.permissions import Action
from treebank.errors import WorkbenchError


@project_page(Action.VIEW)
def ask_page(request: HttpRequest, project: Project) -> HttpResponse:
    question = request.GET.get("question", "").strip()
    context = {
        "question": question,
        "corpora": project.corpora.all(),
        "languages": [(code, name) for code, name in LANGUAGES.items() if pipeline_for(code)],
        "lacking": [NoPipelineError(code) for code in LANGUAGES if not pipeline_for(code)],
    }
    context |= _answered(request, project) if question else {"examples": examples_for(project)}
    return render(request, "annotator/asking/ask.html", context)


def _answered(request: HttpRequest, project: Project) -> dict[str, Any]:
    form = QuestionSerializer(data=request.GET, context={"project": project})
    if not form.is_valid():
        return {"error": "\n".join(f"{name.capitalize()}: {each[0]}" for name, each in form.errors.items())}
    wanted = form.validated_data
    try:
        asked = ask_as_wanted(project, wanted)
    except NoPipelineError as error:
        return {"wanted": wanted, "no_pipeline": error, "examples": examples_for(project)}
    except WorkbenchError as error:
        return {"wanted": wanted, "error": str(error)}
    return {
        "wanted": wanted,
        "asked": asked,
        "whole": [each for each in asked.results if not each.missing],
        "partial": [each for each in asked.results if each.missing],
        "most_examined": MOST_EXAMINED,
    }
