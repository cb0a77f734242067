"""No page or API list asks the database more often for having more rows."""

import re
from collections import Counter

from django.db import connection

from annotator.models import Sentence
from learner.editing.samples import MOST_SENTENCES
from tests.annotator.samples import clause
from tests.growing import copy_everything, copy_sentences
from tests.routes import read, readable_addresses

# A list whose first page is full already cannot grow, but would repeat a query for each row.
MOST_REPEATS = 12


def queries_of(client, address):
    """How often each query is made, once caches and indexes have been filled."""
    read(client, address)
    made = Counter()

    def count(execute, sql, *rest):
        made[re.sub(r"%s(, %s)*|\d+", "?", sql)] += 1
        return execute(sql, *rest)

    with connection.execute_wrapper(count):
        read(client, address)
    return made


def growing(client, addresses, grow):
    """What is wrong with each address whose queries depend on the number of rows."""
    before = {address: queries_of(client, address) for address in addresses}
    grow()
    faults = {}
    for address, few in before.items():
        many = queries_of(client, address)
        if many.total() > few.total() or max(many.values(), default=0) > MOST_REPEATS:
            [(sql, _)] = (many - few or many).most_common(1)
            faults[address] = f"{few.total()} queries, then {many.total()}; {many[sql]} times {sql}"
    return faults


def test_no_route_makes_more_queries_in_a_larger_project(busy_project, admin, as_user, monkeypatch):
    # A rule is tried on a limited sample, which is read in batches.
    monkeypatch.setattr("learner.editing.samples._BATCH", MOST_SENTENCES)

    def grow():
        copy_sentences(1)
        copy_everything(1)

    faults = growing(as_user(admin), readable_addresses(busy_project), grow)
    assert not faults, "\n".join(f"{address}: {fault}" for address, fault in faults.items())


def test_a_query_for_each_row_is_found(project, admin, as_user, import_files, monkeypatch):
    import_files(project, {"small.conllu": clause("only")})
    client, address = as_user(admin), f"/projects/{project.pk}/sentences/"
    assert not growing(client, [address], lambda: copy_sentences(1))
    monkeypatch.setattr(
        "annotator.listing.review_url", lambda each, _: f"/{Sentence.objects.get(pk=each.pk).pk}"
    )
    assert list(growing(client, [address], lambda: copy_sentences(1))) == [address]
