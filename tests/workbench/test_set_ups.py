import pytest
from django.db import connection


@pytest.mark.django_db
def test_the_tests_run_on_the_database_that_was_asked_for(on_services):
    assert connection.vendor == ("postgresql" if on_services else "sqlite")
