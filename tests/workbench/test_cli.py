import re

import pytest
from django.core.management import get_commands, load_command_class

from annotator.management.file_command import FileCommand
from tests.serving import RUN
from workbench.cli import FILE_COMMANDS


def test_every_file_command_is_listed():
    assert {
        name: app
        for name, app in get_commands().items()
        if isinstance(load_command_class(app, name), FileCommand)
    } == FILE_COMMANDS


@pytest.mark.parametrize("name", FILE_COMMANDS)
def test_a_file_command_starts_without_the_web_stack(name, run_program):
    ended = run_program([RUN, name, "--help"], {"PYTHONPROFILEIMPORTTIME": "1"}, check=True)
    imported = set(re.findall(r"\| +(\w+)", ended.stderr))
    assert "treebank" in imported
    assert not imported & {"celery", "rest_framework", "dj_database_url"}


def test_a_file_command_finds_files_where_it_is_run_and_makes_no_data_folder(tmp_path, run_program):
    (tmp_path / "my trees.mrg").write_text("(S (NP (NNS Dogs)) (VP (VBP bark)))\n")
    command = [RUN, "convert", "my trees.mrg", "--to", "export", "-o", "out"]
    run_program(command, {"WORKBENCH_DATA": str(tmp_path / "data")}, cwd=tmp_path, check=True)
    assert "bark" in (tmp_path / "out").read_text()
    assert not (tmp_path / "data").exists()
