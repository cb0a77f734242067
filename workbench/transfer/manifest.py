"""`project.json`: what the file is, who is in it, and after which migrations its tables were written."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from annotator.releases import layout
from annotator.releases.packages import Package
from workbench.transfer.tables import CARRIED
from workbench.versions import present_version, unknown_migration

FORMAT = "mlf-workbench-project"
VERSION = 1
MANIFEST = "project.json"
MOST_PEOPLE = 10_000

Key = Annotated[int, Meta(gt=0, le=2**31 - 1)]


class Person(Struct, frozen=True):
    id: Key
    username: Annotated[str, Meta(pattern=r"\A[\w.@+-]{1,150}\Z")]


class Manifest(Struct):
    """`migrations` has the last of each app, and `tables` the number of rows by model."""

    format: str
    version: int
    id: Key
    name: layout.Name
    exported_at: datetime
    migrations: dict[str, str]
    people: Annotated[list[Person], Meta(max_length=MOST_PEOPLE)]
    tables: dict[str, int]


def present_migrations() -> dict[str, str]:
    apps = {label.partition(".")[0] for label in CARRIED}
    return {app: name for app, name in present_version().items() if app in apps}


def read_manifest(package: Package) -> Manifest:
    if layout.CARD in package.members:
        raise package.fault("this is a release, not a whole project: upload it in a project, under Corpora")
    if MANIFEST not in package.members:
        raise package.fault(f"this is not an exported project: it has no {MANIFEST}")
    layout.check_format(package, MANIFEST, FORMAT, VERSION)
    manifest = package.json(MANIFEST, Manifest)
    if later := unknown_migration(manifest.migrations.items()):
        cause = f"it was exported by a later version of the workbench, after the migration {later}"
        raise package.fault(f"{cause}. Update this one", MANIFEST)
    people = manifest.people
    if not len(people) == len({each.id for each in people}) == len({each.username for each in people}):
        raise package.fault("two people have one id or name", MANIFEST)
    return manifest
