import json
from typing import Any

from django.core.management import CommandError, CommandParser

from srl.engine.evidence import Neighbourhood
from srl.management.role_command import RoleCommand


class Command(RoleCommand):
    help = "Write a line of JSON for each predicate with arguments: its nearest training sub-trees."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("-k", type=int, default=1, metavar="N", help="neighbours each (default: 1)")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["k"] < 1:
            raise CommandError("-k must be at least 1")
        sentences = list(self.read_sentences([options["input"]]))
        self.write_result(map(_line, self.train(options).neighbours(sentences, options["k"])))


def _line(query: Neighbourhood) -> str:
    neighbours = [
        {"distance": distance, "sentence": origin.sentence, "predicate": origin.predicate, "alignment": pairs}
        for _, origin, distance, pairs in query.neighbours
    ]
    record = {
        "sentence": query.origin.sentence,
        "predicate": query.origin.predicate,
        "neighbours": neighbours,
    }
    return json.dumps(record, ensure_ascii=False) + "\n"
