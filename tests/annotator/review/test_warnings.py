"""The page warns of what `mlf.validation` does."""

from random import Random

from mlf.facts import Fact, Identifier
from mlf.inventory import DEFAULT_INVENTORY
from mlf.validation import findings

KINDS = ("fact introduces", ", not ", "is related to itself", "already has another")
WARNINGS = """async (cases) => {
  const { factTask } = await import("/static/js/review/model/facts.js");
  const { scheme } = JSON.parse(document.getElementById("review-opening").textContent);
  const task = factTask(scheme, ["a", "b", "c"], {});
  return cases.map((facts) => {
    const items = facts.flatMap((fact) => task.decode([fact]));
    return items.map((item) => task.problem(item, items));
  });
}"""


def random_fact(chance):
    kind = chance.choice(list(DEFAULT_INVENTORY.values()))
    count = bool(kind.host) + len(kind.arguments)
    drawn = [
        Identifier(chance.choice("ier"), chance.randint(1, 3), chance.choice([0, 0, 1])) for _ in range(count)
    ]
    return Fact(kind.name, (drawn[0], *(chance.choice([each, each, each, None]) for each in drawn[1:])))


def sent(fact):
    return {"type": fact.type, "identifiers": [each and str(each) for each in fact.identifiers]}


def kinds(text):
    return [text.count(kind) for kind in KINDS]


def test_the_page_and_the_server_warn_alike(visit, sentences):
    chance = Random(0)
    cases = [list(dict.fromkeys(random_fact(chance) for _ in range(10))) for _ in range(200)]
    shown = visit(sentences[0]).evaluate(WARNINGS, [list(map(sent, facts)) for facts in cases])
    for facts, warnings in zip(cases, shown, strict=True):
        found = findings(facts, DEFAULT_INVENTORY)
        for fact, warning in zip(facts, warnings, strict=True):
            assert kinds(warning) == kinds(" ".join(each.message for each in found if each.fact == fact)), (
                fact
            )
    assert all(kinds(str(shown)))
