import json
import os
import subprocess
import sys
from collections import Counter

from tests.annotator.queues.crowd import SENTENCES
from tests.serving import ROOT


def test_ten_at_once_give_each_sentence_exactly_its_number_of_people(new_set_up, on_services, tmp_path):
    database = "postgresql" if on_services else "sqlite"
    run = subprocess.run(
        [sys.executable, "-m", "tests.annotator.queues.crowd"],
        env=os.environ | new_set_up() | {"WORKBENCH_DATA": str(tmp_path)},
        cwd=ROOT,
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
