"""The review page's part of the API for flags."""

from annotator.discussions.api import SentenceFlagsView as FlagsView
from annotator.discussions.serializers import OpenFlagSerializer as FlagSerializer

__all__ = ["FlagSerializer", "FlagsView"]
