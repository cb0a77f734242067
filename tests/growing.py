"""Making a `busy_project` larger by copying its rows inside the database, which takes little time."""

from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Count, Max, OuterRef, Subquery

from annotator.models import Corpus, PackedColumn, Sentence
from projects.models import Invitation
from workbench.transfer.tables import lies_within, tables

_ONCE_A_PROJECT = ("annotator.Scheme", "annotator.Roleset")
_SUFFIX = "{0} || '-' || copy"
_NEW_NAMES = {
    "auth.User.username": _SUFFIX,
    "projects.Invitation.digest": "substr({0}, 9) || copy",
    "annotator.Corpus.name": _SUFFIX,
    "annotator.Release.name": _SUFFIX,
    "annotator.RuleSet.number": "{0} + 1000 * copy",
    "srl.RoleModel.number": "{0} + 1000 * copy",
}
_NEW_NUMBERS = {
    "annotator.Sentence.name": _SUFFIX,
    "annotator.Sentence.number": (
        "{0} + copy * (SELECT sentence_count FROM annotator_corpus corpus WHERE corpus.id = corpus_id)"
    ),
}


def copy_sentences(times):
    """Each corpus gets its sentences so many times more, with all the work that was done on them."""
    _copy([each for each in tables() if each is Sentence or lies_within(each, Sentence)], times, _NEW_NUMBERS)
    sentences = Sentence.objects.filter(corpus=OuterRef("pk")).values("corpus")
    Corpus.objects.update(sentence_count=Subquery(sentences.annotate(count=Count("pk")).values("count")))
    PackedColumn.objects.all().delete()


def copy_everything(times):
    """More members, corpora, jobs, rule sets, releases and all else, in the same project."""
    own = [each for each in tables() if each._meta.label not in _ONCE_A_PROJECT]
    _copy([User, Invitation, *own], times, _NEW_NAMES)


def _copy(models, times, changed):
    """The nth copy of a row has its key plus n strides, and refers to the nth copies of other rows."""
    strides = {model: model._base_manager.aggregate(last=Max("pk", default=0))["last"] for model in models}
    quote = connection.ops.quote_name

    def value(field):
        column = quote(field.column)
        if stride := strides.get(field.model if field.primary_key else field.related_model):
            return f"{column} + copy * {stride}"
        return changed.get(str(field), "{0}").format(column)

    with connection.cursor() as cursor:
        for model in models:
            fields, table = model._meta.concrete_fields, quote(model._meta.db_table)
            cursor.execute(f"""
                WITH RECURSIVE copies(copy) AS
                    (SELECT 1 UNION SELECT copy + 1 FROM copies WHERE copy < {times:d})
                INSERT INTO {table} ({", ".join(quote(field.column) for field in fields)})
                SELECT {", ".join(map(value, fields))} FROM copies CROSS JOIN {table} ORDER BY copy, id
            """)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
