from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.inserting import insert
from annotator.models import Annotation, Revision
from tests.annotator.samples import clause

WORDS = st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")) | st.just("%s '?"))


def test_rows_read_back_under_their_keys_with_shared_values_and_defaults(project, admin, import_files):
    sentence = import_files(project, {"a.conllu": clause("1")}).sentences.get()
    annotation = Annotation.objects.create(sentence=sentence, task="mlf", annotator=admin)

    @settings(suppress_health_check=[HealthCheck.too_slow])
    @given(st.lists(st.fixed_dictionaries({"content": WORDS, "covers": st.none() | WORDS}), max_size=4))
    def check(rows):
        keys = insert(Revision, rows, annotation_id=annotation.pk, kept=3)
        assert [Revision.objects.values("content", "covers").get(pk=key) for key in keys] == rows
        stored = annotation.revisions.filter(pk__in=keys, kept=3, added=None, created_at__isnull=False)
        assert stored.filter(covers__isnull=True).count() == sum(row["covers"] is None for row in rows)

    check()
