"""The manual's commands and examples work as they are printed, and its links lead somewhere."""

import json
import re
import shutil

import pytest

from mlf import files, rules
from mlf.inventory import DEFAULT_INVENTORY
from mlf.patterns import parse_pattern
from tests.annotator.samples import zipped
from tests.serving import ROOT, RUN
from treebank.formats import open_file
from workbench.cli import FILE_COMMANDS
from workbench.demo.views import CORPUS

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
# Commands that are not run here, and where they are run instead, or why not.
ELSEWHERE = {
    r"\./run( serve.*| test.*)?$|export ": "tests/workbench starts the programs",
    r"\.ci/run": "it runs these tests",
    r"python team\.py": "tests/test_whole_loop.py",
    r"\./run benchmark ": "timings are no tests",
    r"docker |.* -m (pip|ensurepip|spacy download)": "they need a Docker engine or the network",
}
WITH_A_SERVER = r"curl |(\./run|mlf-workbench) (export_project|import_project|backup|restore) "
A_PROJECT = """
from projects.operations import create_project
create_project("My treebank", User.objects.create_user("anna"))
"""


def blocks(language):
    return [
        pytest.param(text, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, text in enumerate(re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL), 1)
        if (page.stem, language) != ("team-script", "python")
    ]


def commands():
    lines = (line for block in blocks("sh") for line in block.values[0].replace("\\\n", "").splitlines())
    return [command for line in lines if (command := re.sub(r"(^|\s)#.*", "", line).strip())]


def is_on_files(command):
    return command.startswith(tuple(f"./run {name} " for name in FILE_COMMANDS))


@pytest.fixture(scope="module")
def shell(run_program):
    def run(command, folder, environment=()):
        done = run_program(command, environment, shell=True, cwd=folder)
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        return done.stdout

    return run


@pytest.fixture(scope="module")
def folder(tmp_path_factory, shell):
    """Has the files that the manual names, made from the demo's."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "run").symlink_to(RUN)
    shutil.copytree(CORPUS, folder / "workbench/demo/corpus")
    for name in ("new", "gold", "train", "dev", "corpus"):
        shutil.copy(CORPUS / "english.conllu", folder / f"{name}.conllu")
    shutil.copy(CORPUS / "german.mlf", folder / "gold.mlf")
    (folder / "corpus.zip").write_bytes(zipped({"a.conllu": (CORPUS / "english.conllu").read_text()}))
    (folder / "tiger").mkdir()
    shell(f"./run convert {CORPUS / 'german.export'} --to tigerxml -o treebank.xml", folder)
    shell("cp treebank.xml tiger/ && ./run interpret train.conllu -o train.mlf", folder)
    return folder


def test_no_command_goes_unrun_without_a_reason():
    known = "|".join([WITH_A_SERVER, *ELSEWHERE])
    assert [each for each in commands() if not is_on_files(each) and not re.match(known, each)] == []


def test_the_commands_on_files(folder, shell):
    """In the manual's order, since some read what others wrote."""
    on_files = list(filter(is_on_files, commands()))
    assert on_files
    for command in on_files:
        printed = shell(command, folder)
        written = re.search(r"-o (\S+)", command)
        assert (folder / written[1]).stat().st_size if written else printed, command


def test_the_commands_for_a_server(server, new_set_up, folder, shell, tmp_path):
    server.manage("shell", "-c", A_PROJECT)
    served = server.environment | {"TOKEN": server.admin_token(), "no_proxy": "127.0.0.1"}
    for number, printed in enumerate(each for each in commands() if re.match(WITH_A_SERVER, each)):
        command = printed.replace("mlf-workbench", "./run").replace("http://127.0.0.1:8000", server.url)
        if " restore " in command:
            empty = new_set_up() | {"WORKBENCH_DATA": str(tmp_path / str(number))}
            shell(command, folder, empty)
            shell("./run export_project 'My treebank' -o restored.zip", folder, empty)
        else:
            shell(command.replace("curl", "curl --fail"), folder, served)
    names = server.manage("shell", "-v0", "-c", "print(*Project.objects.values_list('name', flat=True))")
    assert names.count("My treebank") == 2


@pytest.mark.parametrize("code", blocks("python"))
def test_a_python_example(code):
    sentences = list(open_file((CORPUS / "english.conllu").read_bytes(), "english.conllu").read())
    gold = [each for each in sentences if each.frames]
    given = {
        "gold_sentences": gold[5:],
        "new_gold_sentences": gold[:5],
        "sentences": gold[:5],
        "sentence": gold[0],
        "token": gold[0].frames[0].arguments[0].token,
    }
    exec(code, names := dict(given))
    assert names.keys() > {*given, "__builtins__"}


@pytest.mark.parametrize("text", blocks("rules"))
def test_an_example_of_rules(text):
    assert rules.parse(rules.render(rules.parse(text))) == rules.parse(text) != rules.RuleSet()


@pytest.mark.parametrize("text", blocks("mlf"))
def test_an_example_of_facts(text):
    read = files.read(text, "example.mlf")
    assert (len(read.mlfs), list(read.problems)) == (1, [])


@pytest.mark.parametrize("text", blocks("question"))
def test_an_example_of_a_question(text):
    assert parse_pattern(text, DEFAULT_INVENTORY)


@pytest.mark.parametrize("text", blocks("json"))
def test_an_example_of_json(text):
    assert json.loads(text)


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere_and_the_readme_to_every_page():
    broken, linked = [], set()
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
            if page == PAGES[0]:
                linked.add(target)
    assert (broken, set(PAGES[1:]) - linked) == ([], set())
