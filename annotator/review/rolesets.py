"""The part of a project's frames files that one sentence needs."""

from collections.abc import Iterable

from rest_framework import serializers

from annotator.models import Roleset
from projects.models import Project
from treebank.frames import Frame
from treebank.rolesets import lemma_of
from treebank.sentence import Sentence


def rolesets_for(project: Project, sentence: Sentence, frames: Iterable[Frame]) -> list[Roleset]:
    """Every sense of the sentence's words, and of the verbs that these frames' senses belong to."""
    lemmas = {token.lemma_or_form.lower() for token in sentence.tokens}
    lemmas |= {lemma_of(frame.sense) for frame in frames}
    return list(Roleset.objects.filter(project=project, lemma__in=lemmas).order_by("sense"))


class RolesetSerializer(serializers.Serializer[Roleset]):
    lemma = serializers.CharField(help_text="A word that evokes it.")
    sense = serializers.CharField()
    meaning = serializers.CharField()
    roles = serializers.DictField(child=serializers.CharField(), help_text="What each role means.")
