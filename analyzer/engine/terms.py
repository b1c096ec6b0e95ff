"""The words that the players of a rule family use."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from parsers.model.events import MeldKind


class Terms(NamedTuple):
    han: str  # these three stand within a sentence
    ready: str
    melds: Mapping[MeldKind, str]
    away: Callable[[int], str]  # a hand that is so many tiles from ready
    labels: Mapping[str, str]  # for buttons and headings; also by `MeldKind` and `Circumstance`
    pattern_names: Mapping[str, str]
    pattern_count: Callable[[int], str]  # so many different ones
    top_limit: str  # the `limit` of the largest hands
    headings: Mapping[str, str]  # of a club's pages
