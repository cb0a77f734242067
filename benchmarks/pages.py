"""Time the overview and the sentence list on a corpus of 100,000 sentences, without a browser.

python -m benchmarks.pages TREEBANK FOLDER
"""

import argparse
from functools import partial
from pathlib import Path
from timeit import repeat

from benchmarks.large_corpus import USER, large_corpus

LISTS = ("", "page=2000", "status=waiting", "word=house", "sort=longest", "sort=changed", "sort=confidence")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("folder", type=Path, help="the data folder, built on first use")
    options = parser.parse_args()
    home = f"/projects/{large_corpus(options.folder, options.treebank).project_id}/"

    from django.contrib.auth.models import User
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=USER))
    for path in (home, *(f"{home}sentences/?{query}" for query in LISTS)):
        if (status := client.get(path).status_code) != 200:
            raise SystemExit(f"{path} answered {status}")
        print(f"{min(repeat(partial(client.get, path), number=1, repeat=3)) * 1e3:6.0f} ms  {path}")


if __name__ == "__main__":
    main()
