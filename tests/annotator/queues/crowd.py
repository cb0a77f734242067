"""Ten people work through a corpus at once, on the database that the environment names.

It is a program of its own, so that each has a connection and commits, as on a server.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import django
from django.core.management import call_command

PEOPLE, SENTENCES = 10, 40


def main():
    django.setup()
    call_command("migrate", verbosity=0)
    from django.contrib.auth.models import User
    from django.core.files.base import ContentFile
    from django.db import connection

    from annotator.importing.uploads import start_import
    from annotator.models import Gold, Round
    from annotator.queues.assignments import assignments_in
    from annotator.rounds import set_plan
    from jobs.running import claim
    from projects.models import Project
    from tests.annotator.queues.asking import Person, give
    from tests.annotator.samples import clauses

    project = Project.objects.create(name="Crowd")
    claim(start_import(project, [ContentFile(clauses(SENTENCES).encode(), "a.conllu")]).pk).perform()
    corpus = project.corpora.get()
    people = [Person(User.objects.create_user(f"p{number}"), corpus) for number in range(PEOPLE)]
    for each in people:
        project.memberships.create(user=each.user, role="annotator")
    set_plan(corpus, "mlf", double_share=40, annotators=3, order="informative")
    together = Barrier(PEOPLE, timeout=120)

    def work(person):
        together.wait()
        done, shown = [], person.next()
        together.wait()
        if person is people[0]:
            give(range(1, SENTENCES + 1), *people)
        together.wait()
        while shown:
            ahead = person.next(after=shown)
            person.save(shown)
            done.append(shown)
            shown = ahead or person.next()
        connection.close()
        return done

    with ThreadPoolExecutor(PEOPLE) as pool:
        done = list(pool.map(work, people))
    outcome = {
        "done": done,
        "rounds": list(Round.objects.values_list("sentence__number", flat=True)),
        "gold": Gold.objects.count(),
        "waiting": sum(each.waiting for each in assignments_in(project)),
        "database": connection.vendor,
    }
    print(json.dumps(outcome))


if __name__ == "__main__":
    main()
