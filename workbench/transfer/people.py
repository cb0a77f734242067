"""The accounts of the people in a file. The same name on two servers need not be the same person."""

from collections.abc import Sequence
from itertools import chain, count

from django.contrib.auth.models import User
from django.db import transaction

from workbench.models import Arrival
from workbench.transfer.manifest import Person


@transaction.atomic
def admit(arrival: Arrival, people: Sequence[Person]) -> dict[Person, User]:
    """A new account has no password, so nobody can use it until an admin issues a reset link."""
    namesakes = User.objects.in_bulk([each.username for each in people], field_name="username")
    accounts = {
        each: namesakes[each.username]
        for each in people
        if arrival.match_accounts and each.username in namesakes
    }
    taken = {name.casefold() for name in User.objects.values_list("username", flat=True)}
    # Those whose names are free come first, so that nobody else is given one of these.
    for person in sorted(people, key=lambda each: each.username.casefold() in taken):
        if person not in accounts:
            accounts[person] = User.objects.create_user(_free_name(person.username, taken))
            arrival.accounts.append(accounts[person].pk)
    arrival.save()
    return accounts


def _free_name(wanted: str, taken: set[str]) -> str:
    wanted = User.normalize_username(wanted)[:150]
    names = chain([wanted], (f"{wanted[:140]}-{number}" for number in count(2)))
    name = next(each for each in names if each.casefold() not in taken)
    taken.add(name.casefold())
    return name
