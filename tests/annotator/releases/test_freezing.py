import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest
from django.db import connection

from annotator.models import StoredFile
from annotator.releases import stored_files
from annotator.releases.contents import CorpusFolder
from annotator.releases.freezing import start_release
from annotator.rounds import set_plan
from annotator.scheme.editing import change_role, change_type
from mlf import files as mlf_files
from mlf import rules
from mlf.joining import join
from tests.annotator.releases.making import BARK, DOGS, FILES, bytes_of, files_in, save
from tests.annotator.teamwork import queries_of
from treebank import formats
from treebank.errors import WorkbenchError


def test_sha256sum_accepts_the_unpacked_files(sentences, freeze, tmp_path):
    files = files_in(bytes_of(freeze()))
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    checked = subprocess.run(["sha256sum", "-c", "SHA256SUMS"], cwd=tmp_path, capture_output=True, check=True)
    assert checked.stdout.count(b": OK\n") == len(files) - 1


def test_the_ordinary_files_fit_together_though_ids_repeat(sentences, freeze):
    files = files_in(bytes_of(freeze()))
    trees = list(formats.open_file(files["corpora/animals/trees.conllu"], "trees").read())
    gold = mlf_files.read(files["corpora/animals/gold.mlf"].decode(), "gold")
    pairs, problems = join(trees, gold.mlfs)
    assert not problems + gold.problems
    assert [(tree.id, len(mlf.facts)) for tree, mlf in pairs] == [
        ("s1", 2),
        ("s2", 0),
        ("s1-2", 1),
        ("s2-2", 2),
    ]
    assert trees[0].frames[0].sense == "bark.01"
    assert [json.loads(line)["id"] for line in files["corpora/animals/roles.jsonl"].splitlines()] == [
        "s1",
        "s2",
    ]
    assert f"s1-2,{sentences[3].split}" in files["corpora/animals/split.csv"].decode()
    assert [bool(rules.parse(data.decode()).rules) for name, data in files.items() if "rules/" in name] == [
        True
    ]


def test_the_card_counts_origins_and_agreement(project, sentences, freeze, annotator, curator, import_files):
    import_files(
        project, {"c.conllu": FILES["a.conllu"], "c.mlf": "% id = s1\n% tokens = Dogs bark\nnot(e-2).\n"}
    )
    set_plan(sentences[0].corpus, "mlf", double_share=100)
    for person in (annotator, curator):
        save(sentences[2], "mlf", person, DOGS)
    release = freeze(licence="CC BY 4.0", credit="<script> *Us*")
    files = files_in(bytes_of(release))
    assert json.loads(files["card.json"]) == release.card
    mlf, roles = release.card["gold"]
    assert (mlf["sentences"], mlf["made_by_people"], mlf["accepted"], mlf["imported"]) == (6, 5, 0, 1)
    assert mlf["labels"] == {"object": 4, "evt": 3, "not": 1}
    assert [(each["sentences"], each["measures"]) for each in mlf["agreement"]] == [(1, {"f1": 1})]
    assert (roles["sentences"], roles["items"], roles["agreement"]) == (2, 1, [])
    for text in ("CC BY 4.0", r"\<script\> \*Us\*", "| shown | 1 | 1.000 |", "| Imported | 1 |"):
        assert text in files["README.md"].decode()


def test_the_card_claims_no_agreement_from_other_corpora(
    project, sentences, freeze, annotator, curator, import_files
):
    other = import_files(project, {"c.conllu": FILES["a.conllu"]}, name="Other")
    set_plan(other, "mlf", double_share=100)
    for person in (annotator, curator):
        save(other.sentences.first(), "mlf", person, DOGS)
    card = freeze(corpora=[sentences[0].corpus]).card
    assert [each["agreement"] for each in card["gold"]] == [[], []]


def test_unsettled_work_is_left_out(sentences, freeze, annotator):
    set_plan(sentences[0].corpus, "roles", double_share=100)
    save(sentences[2], "roles", annotator, [[2, "secret.01", []]])
    release = freeze(unannotated=True)
    assert release.card["sentences"] == 5
    assert not any(b"secret" in data for data in files_in(bytes_of(release)).values())


def test_nothing_alters_the_bytes(project, sentences, freeze, annotator, admin, as_user, monkeypatch):
    monkeypatch.setattr(stored_files, "PIECE_BYTES", 1000)
    release = freeze()

    def download():
        return b"".join(as_user(admin).get(f"/api{release.get_absolute_url()}file/").streaming_content)

    before = download()
    save(sentences[0], "mlf", annotator, [])
    change_type(project, "evt", "event")
    change_role(project, "ARG0", "Agent")
    project.name = "Renamed"
    project.save()
    project.imports.all().delete()
    assert download() == before
    assert sha256(before).hexdigest() == release.file.sha256


def test_saves_go_on_meanwhile_and_stay_out(transactional_db, sentences, freeze, annotator, monkeypatch):
    def save_elsewhere():
        save(sentences[2], "roles", annotator, BARK)
        connection.close()

    def read_after_a_save(folder, read=CorpusFolder._read):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(save_elsewhere).result()
        return read(folder)

    monkeypatch.setattr(CorpusFolder, "_read", read_after_a_save)
    assert [each["sentences"] for each in freeze().card["gold"]] == [4, 2]
    assert sentences[2].gold.exists()


def test_a_name_is_used_once_and_gold_is_needed(project, sentences, freeze, elsewhere):
    freeze()
    with pytest.raises(WorkbenchError, match="Choose another name"):
        start_release(project, name="1.0")
    with pytest.raises(WorkbenchError, match="no gold"):
        start_release(elsewhere, name="1.0")


def test_only_unwanted_files_are_cleared_away(project, sentences, freeze, monkeypatch):
    release = freeze()
    StoredFile.objects.create(project=project, size=0)
    stored_files.discard_unwanted()
    assert StoredFile.objects.count() == 2
    monkeypatch.setattr(stored_files, "GRACE", -stored_files.GRACE)
    for _ in range(2):
        stored_files.discard_unwanted()
    assert StoredFile.objects.get() == release.file


def test_the_api_freezes_chosen_corpora(
    project, sentences, admin, as_user, run_jobs, import_files, annotator
):
    other = import_files(project, FILES, name="Other")
    save(other.sentences.get(number=1), "roles", annotator, BARK)
    client, url = as_user(admin), f"/api/projects/{project.pk}/releases/"
    assert client.post(url, {"name": "1.0", "corpora": []}).status_code == 400
    assert client.post(url, {"name": "1.0", "corpora": [other.pk]}).status_code == 202
    run_jobs()
    [release] = client.get(url).json()["results"]
    assert [each["name"] for each in release["card"]["corpora"]] == ["Other"]
    assert client.get(release["download"])["Content-Disposition"] == 'attachment; filename="treebank-1-0.zip"'
    assert client.delete(f"/api{release['page']}").status_code == 405


def test_queries_do_not_grow_with_the_releases(project, sentences, freeze, admin, as_user):
    first, client = freeze(), as_user(admin)
    urls = [
        f"/projects/{project.pk}/releases/",
        f"/api/projects/{project.pk}/releases/",
        first.get_absolute_url(),
    ]
    few = [queries_of(client, url) for url in urls]
    freeze("2"), freeze("3")
    assert [queries_of(client, url) for url in urls] == few
