import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from tests.annotator.queues.crowd import SENTENCES


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_ten_at_once_give_each_sentence_exactly_its_number_of_people(database, request, tmp_path):
    url = request.getfixturevalue("postgresql").url if database == "postgresql" else ""
    variables = {"WORKBENCH_DATA": str(tmp_path), "DATABASE_URL": url, "REDIS_URL": ""}
    run = subprocess.run(
        [sys.executable, "-m", "tests.annotator.queues.crowd"],
        env=os.environ | variables | {"DJANGO_SETTINGS_MODULE": "workbench.settings"},
        cwd=request.config.rootpath,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    outcome = json.loads(run.stdout)
    assert (outcome["database"], outcome["gold"], outcome["waiting"]) == (database, SENTENCES, 0)
    assert all(len(done) == len(set(done)) for done in outcome["done"])
    wanted = dict.fromkeys(range(1, SENTENCES + 1), 1) | dict.fromkeys(outcome["rounds"], 3)
    assert Counter(number for done in outcome["done"] for number in done) == wanted
