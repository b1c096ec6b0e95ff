"""Wins and deal-ins split into parts. The parts always add up: one of them is "Not recorded"."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.rows import GameKind
from analyzer.club.statistics import intervals
from analyzer.club.statistics.evidence import is_true, listed, own_hands

UNKNOWN = "Not recorded"
_RIICHI = (GameKind.RIICHI, GameKind.SANMA)

Sorter = Callable[[pd.DataFrame], pd.Categorical]


@dataclass(frozen=True)
class Breakdown:
    key: str
    name: str
    among: str | None  # the column of hands that it splits: "won", "dealt_in", "riichi", or all
    definition: str
    sort: Sorter
    kinds: tuple[GameKind, ...] = tuple(GameKind)
    scale: bool = False  # its parts are steps, so an empty one between others is still shown


def _labelled(codes: np.ndarray, labels: Iterable[object]) -> pd.Categorical:
    """A code of -1 is no label."""
    names = list(labels)
    return pd.Categorical(names, categories=names).take(codes, allow_fill=True)


def _named(column: str, labels: Mapping[object, str]) -> Sorter:
    def sort(hands: pd.DataFrame) -> pd.Categorical:
        keys = pd.Index(list(labels), dtype=object)
        codes = keys.get_indexer(pd.Index(hands[column].astype(object)))
        return _labelled(codes, labels.values())

    return sort


def _banded(column: str, bands: Mapping[int, str]) -> Sorter:
    """Each label holds from its number up to the next one."""

    def sort(hands: pd.DataFrame) -> pd.Categorical:
        values = hands[column].to_numpy(float, na_value=-np.inf)
        codes = np.searchsorted(list(bands), values, side="right") - 1
        return _labelled(codes, bands.values())

    return sort


def _size(hands: pd.DataFrame) -> pd.Categorical:
    limits = ("mangan", "haneman", "baiman", "sanbaiman", "yakuman")
    labels = {str(han): f"{han} han" for han in range(1, 5)} | {key: key.title() for key in limits}
    size = hands["limit_name"].astype(object).fillna(hands["han"].astype("string").astype(object))
    return _named("size", dict(labels.items()))(size.to_frame("size"))


_STATES: dict[object, str] = {
    "riichi": "Riichi",
    "open": "Open",
    "closed": "Closed",
    "no-riichi": "No riichi",
}
_TURNS = {0: "1–3", 4: "4–6", 7: "7–9", 10: "10–12", 13: "13–15", 16: "16+"}

# fmt: off
_ALL = (
    Breakdown("deal_in_state", "Own hand", "dealt_in",
              "The state of the discarder's hand.", _named("state", _STATES)),
    Breakdown("deal_in_winner", "Winner's hand", "dealt_in",
              "The state of the winner's hand; of two winners, the next in turn.",
              _named("winner_state", _STATES)),
    Breakdown("deal_in_shanten", "Own shanten", "dealt_in",
              "How far the discarder was from ready after the discard.",
              _banded("shanten", {0: "Ready", 1: "1 away", 2: "2 away", 3: "3+ away"}), scale=True),
    Breakdown("deal_in_suji", "Suji", "dealt_in",
              "Whether the winner's discards ruled out the two-sided waits on the tile.",
              _named("suji", {"honour": "Honour", "suji": "Suji", "half-suji": "Half suji",
                              "no-suji": "No suji"}), _RIICHI),
    Breakdown("deal_in_turn", "Turn", "dealt_in", "The number of the discarder's own discard.",
              _banded("turn", _TURNS), scale=True),
    Breakdown("deal_in_tile", "Tile", "dealt_in", "The class of the tile that dealt in.",
              _named("tile_class", {"honour": "Honour", "1-9": "1 or 9", "2-8": "2 or 8",
                                    "3-7": "3 or 7", "4-5-6": "4, 5 or 6"}), scale=True),
    Breakdown("win_size", "Hand value", "won", "Han with dora, or the limit that the hand reached.",
              _size, _RIICHI, scale=True),
    Breakdown("win_fan", "Hand value", "won", "The winning hand's fan.",
              _banded("han", {fan: f"{fan} fan" for fan in range(13)} | {13: "13+ fan"}),
              (GameKind.HONG_KONG,), scale=True),
    Breakdown("win_turn", "Winning turn", "won", "The winner's own discards plus one.",
              _banded("turn", _TURNS), scale=True),
    Breakdown("win_state", "Winning hand", "won", "The state of the winner's hand.",
              _named("state", _STATES)),
    Breakdown("riichi_order", "First or chasing", "riichi",
              "Whether another player was in riichi already.",
              _named("first_riichi", {True: "First", False: "Chasing"}), _RIICHI),
    Breakdown("ending", "How hands ended", None, "What the end of each hand was for the player.",
              _named("ending", {"tsumo": "Won by self-draw", "ron": "Won on a discard",
                                "deal-in": "Dealt in", "paid-tsumo": "Paid a self-draw",
                                "liable": "Paid as liable", "bystander": "Another dealt in",
                                "draw": "Draw", "abort": "Abortive draw",
                                "nagashi": "Nagashi mangan"})),
)
# fmt: on

BREAKDOWNS = {split.key: split for split in _ALL}


def breakdowns_for(kind: GameKind, among: str | None) -> list[Breakdown]:
    return [split for split in _ALL if kind in split.kinds and split.among == among]


def _sorted(data: ClubData, key: str, player: str | None) -> tuple[pd.DataFrame, pd.Categorical]:
    split, hands = BREAKDOWNS[key], own_hands(data, player)
    if split.among:
        hands = hands[is_true(hands[split.among])]
    return hands, split.sort(hands).add_categories([UNKNOWN]).fillna(UNKNOWN)


def breakdown(data: ClubData, key: str, player: str | None = None) -> pd.DataFrame:
    """By label: count, and value, low and high as a share `of` those where it is recorded."""
    counts = _sorted(data, key, player)[1].value_counts()
    counts.index = counts.index.astype(object)
    recorded = counts.index != UNKNOWN
    shown = counts > 0
    if BREAKDOWNS[key].scale:
        steps = shown & recorded
        shown |= steps.cummax() & steps[::-1].cummax()[::-1]
    of = np.where(recorded, counts[recorded].sum(), 0)
    shares = intervals.share(counts, of)._asdict()
    return pd.DataFrame({"count": counts, "of": of, **shares})[shown]


def hands_in_part(data: ClubData, key: str, label: str, player: str | None = None) -> pd.DataFrame:
    hands, labels = _sorted(data, key, player)
    return listed(data, hands[np.asarray(labels == label)])
