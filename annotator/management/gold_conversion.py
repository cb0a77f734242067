"""The part of `convert` that writes gold for other tools."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from django.core.management import CommandError

from annotator.management.mlf_command import MlfCommand
from mlf import exports, files
from mlf.inventory import FactType
from treebank import formats, role_records


class GoldConversion(MlfCommand):
    def convert_gold(self, paths: Sequence[Path], to: str) -> Iterator[str]:
        """The MLFs of `.mlf` files, or the roles of treebank files."""
        if to in role_records.FORMATS and not self._holds_mlfs(paths[0]):
            return role_records.write(self.read_sentences(paths), to)
        declared: dict[str, FactType] = {}
        mlfs: list[files.Mlf] = []
        for path in paths:
            file = self.read_mlfs(path)
            for name, fact_type in file.inventory.items():
                if declared.setdefault(name, fact_type) != fact_type:
                    raise CommandError(f"{path}: the type {name} is declared differently in an earlier file")
            mlfs += file.mlfs
        return exports.write(mlfs, declared, to)

    def _holds_mlfs(self, path: Path) -> bool:
        if path.is_fifo():
            raise CommandError(f"{path}: a pipe cannot be read twice to tell MLFs from roles; name a file")
        return any(files.is_mlf(data) for _, data in formats.unpack(self.read_bytes(path), str(path)))
