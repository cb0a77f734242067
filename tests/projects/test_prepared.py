from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from projects.models import Membership, Project
from projects.prepared import first, prepared


@prepared
def members(project, role):
    return Membership.objects.select_related("user").filter(project=project, role=role)


def test_it_gives_what_the_query_set_would(project, admin, curator, django_assert_num_queries):
    for user in (admin, curator, admin):
        with django_assert_num_queries(1):
            [found] = members(project, user.username)
            assert (found.user, found.user.date_joined, found.user.is_active) == (
                user,
                user.date_joined,
                True,
            )
    assert members(project.pk + 1, "admin") == []


def test_it_is_built_once_and_read_afresh(project):
    built = []

    @prepared
    def names(key):
        built.append(key)
        return Project.objects.filter(pk=key).values_list("name", flat=True)

    assert names(project.pk) == ["Treebank"]
    Project.objects.update(name="Renamed")
    assert (names(project.pk), len(built)) == (["Renamed"], 1)


@pytest.mark.parametrize("key", [2**63, -(2**63) - 1, 10**40])
def test_no_row_has_a_key_too_large_for_the_database(admin, key):
    assert first(members(key, "admin")) is None


def test_text_stays_text(project, admin):
    assert members(project, "' OR '%s' = '%s") == []


def test_threads_do_not_get_each_others_rows(transactional_db, project, admin, curator):
    def roles_found(role):
        try:
            return {each.role for _ in range(50) for each in members(project, role)}
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(roles_found, ["admin", "curator"])) == [{"admin"}, {"curator"}]
