"""A sentence with its tree and its neighbours, as the API gives them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotator.models import Corpus, Sentence
from annotator.review.state import Review
from treebank import sentence as treebank
from treebank.tree import SecondaryEdge


class TokenSerializer(serializers.Serializer[treebank.Token]):
    form = serializers.CharField()
    lemma = serializers.CharField()
    tag = serializers.CharField()
    upos = serializers.CharField()
    morph = serializers.CharField()

    def to_representation(self, instance: treebank.Token) -> dict[str, Any]:
        return instance._asdict()


class NodeSerializer(serializers.Serializer[Any]):
    """Tokens are the nodes 1 to n, and phrases follow. The parent 0 is the virtual root."""

    id = serializers.IntegerField()
    parent = serializers.IntegerField()  # type: ignore[assignment]
    edge = serializers.CharField()
    category = serializers.CharField()


class SecondaryEdgeSerializer(serializers.Serializer[SecondaryEdge]):
    parent = serializers.IntegerField()  # type: ignore[assignment]
    child = serializers.IntegerField()
    label = serializers.CharField()  # type: ignore[assignment]


class TreeSerializer(serializers.Serializer[treebank.Sentence]):
    nodes = serializers.SerializerMethodField()
    secondary = SecondaryEdgeSerializer(source="tree.secondary", many=True)

    @extend_schema_field(NodeSerializer(many=True))
    def get_nodes(self, parsed: treebank.Sentence) -> list[dict[str, Any]]:
        tree = parsed.tree
        return [
            {
                "id": node,
                "parent": tree.parents[node],
                "edge": tree.edges[node],
                "category": parsed.category(node),
            }
            for node in range(1, len(tree.parents))
        ]


class AdjacentSentenceSerializer(serializers.Serializer[Sentence]):
    id = serializers.IntegerField()
    text = serializers.CharField(source="__str__")


class ReviewedSentenceSerializer(serializers.Serializer[Review]):
    id = serializers.IntegerField(source="sentence.pk")
    number = serializers.IntegerField(source="sentence.number", help_text="Its place in the corpus, from 1.")
    name = serializers.CharField(source="sentence.name", help_text="Its id in its file.")
    tokens = TokenSerializer(source="parsed.tokens", many=True)
    tree = TreeSerializer(source="parsed")
    before = AdjacentSentenceSerializer(allow_null=True)
    after = AdjacentSentenceSerializer(allow_null=True)


class ReviewedCorpusSerializer(serializers.Serializer[Corpus]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    sentence_count = serializers.IntegerField()
