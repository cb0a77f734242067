r"""MLFs for other tools, written a sentence at a time.

>>> from mlf.files import read
>>> gold = read("% id = s1\n% tokens = nicht schlafen\nevt(schlafen,e-2,[]).\nnot(e-2).", "gold.mlf")
>>> print("".join(write(gold.mlfs, gold.inventory, "fol")).strip())
# s1: 'nicht schlafen'
exists e2.(evt(w_schlafen,e2) & -holds(e2))
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from mlf import files
from mlf.exports import logic, prolog, records
from mlf.files import Mlf
from mlf.inventory import Inventory
from treebank.formats.ids import UniqueIds


class Format(NamedTuple):
    title: str
    extension: str
    write: Callable[[Iterable[Mlf], Inventory], Iterator[str]]


FORMATS: Mapping[str, Format] = {
    "mlf": Format("MLF", ".mlf", files.write),
    "jsonl": Format("JSON Lines", ".jsonl", records.write_json_lines),
    "prolog": Format("Prolog", ".pl", prolog.write),
    "fol": Format("First-order logic", ".fol", logic.write),
    "csv": Format("CSV", ".csv", records.write_csv),
}


def write(mlfs: Iterable[Mlf], inventory: Inventory, format: str) -> Iterator[str]:
    """The pieces of one file. An id that an earlier sentence has taken is renamed."""
    ids = UniqueIds()
    return FORMATS[format].write((replace(mlf, id=ids.claim(mlf.id)) for mlf in mlfs), inventory)
