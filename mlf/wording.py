"""Facts and roles for people who do not read the notation.

>>> from mlf.inventory import DEFAULT_INVENTORY
>>> forms = ("Tapes", "were", "played")
>>> fact_in_words("evt", (3, 0, 1), forms, DEFAULT_INVENTORY)
'evt “played” (subject unsaid, object “Tapes”)'
>>> fact_in_words("holds", (3,), forms, DEFAULT_INVENTORY)
'holds (event “played”)'
>>> role_in_words(3, 1, "ARG1", forms)
'“Tapes” is ARG1 of “played”'

A word that the sentence has twice is told apart by its number.

>>> word_at(3, ("dog", "bites", "dog"))
'“dog” (word 3)'
"""

from collections.abc import Sequence

from mlf.inventory import Inventory


def word_at(token: int, forms: Sequence[str]) -> str:
    if not token:
        return "unsaid"
    form = forms[token - 1]
    return f"“{form}” (word {token})" if forms.count(form) > 1 else f"“{form}”"


def fact_in_words(name: str, tokens: Sequence[int], forms: Sequence[str], inventory: Inventory) -> str:
    fact_type, words = inventory[name], [word_at(token, forms) for token in tokens]
    opening = f"{fact_type.label} {words.pop(0)}" if fact_type.host else fact_type.label
    places = [*fact_type.arguments, *["further argument"] * len(words)]
    arguments = ", ".join(f"{place} {word}" for place, word in zip(places, words, strict=False))
    return f"{opening} ({arguments})" if arguments else opening


def role_in_words(predicate: int, token: int, role: str, forms: Sequence[str]) -> str:
    return f"{word_at(token, forms)} is {role} of {word_at(predicate, forms)}"
