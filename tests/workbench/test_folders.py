import stat
from concurrent.futures import ThreadPoolExecutor

from workbench.folders import open_data_folder, secret_key


def test_the_default_data_folder_is_the_users_own(monkeypatch, tmp_path):
    monkeypatch.delenv("WORKBENCH_DATA")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert open_data_folder().is_relative_to(tmp_path)


def test_files_are_private_even_in_a_folder_that_is_not(monkeypatch, tmp_path):
    tmp_path.chmod(0o755)
    monkeypatch.setenv("WORKBENCH_DATA", str(tmp_path))
    secret_key(open_data_folder())
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


def test_those_who_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert secret_key(tmp_path) == key


def test_each_folder_has_its_own_key(tmp_path_factory):
    assert secret_key(tmp_path_factory.mktemp("one")) != secret_key(tmp_path_factory.mktemp("other"))
