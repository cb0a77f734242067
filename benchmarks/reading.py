"""Reading treebanks, side by side with the `conllu` package and NLTK.

    ./run benchmark reading train.conllu train.mrg

Each reader goes from the file on disk through all its sentences. The best of five CPU times is printed.
"""

import argparse
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import conllu
import nltk
from nltk.corpus.reader import BracketParseCorpusReader

from treebank import formats

RUNS = 5

Reader = Callable[[Path], Iterable[object]]


def read_with_workbench(path: Path) -> Iterable[object]:
    return formats.open_file(path.read_bytes(), path.name).read()


def read_with_conllu(path: Path) -> Iterable[object]:
    with path.open(encoding="utf-8") as file:
        yield from conllu.parse_incr(file)


def read_with_nltk(path: Path) -> Iterable[object]:
    nltk.data.path.append(str(path.parent))
    yield from BracketParseCorpusReader(str(path.parent), [path.name]).parsed_sents()


PEERS: dict[str, tuple[str, Reader]] = {
    "conllu": ("conllu.parse_incr", read_with_conllu),
    "brackets": ("BracketParseCorpusReader", read_with_nltk),
}


def measure(read: Reader, path: Path) -> tuple[float, int]:
    start = time.process_time()
    count = sum(1 for _ in read(path))
    return time.process_time() - start, count


def compare(path: Path) -> None:
    seconds, count = min(measure(read_with_workbench, path) for _ in range(RUNS))
    print(f"{path.name}: {count:,} sentences in {seconds:.3f} s")
    if peer := PEERS.get(formats.open_file(path.read_bytes(), path.name).format):
        name, read = peer
        peer_seconds, count = min(measure(read, path) for _ in range(RUNS))
        ratio = peer_seconds / seconds
        print(f"  {name}: {count:,} sentences in {peer_seconds:.3f} s, {ratio:.1f} times as long")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    for file in parser.parse_args().files:
        compare(file.resolve())
