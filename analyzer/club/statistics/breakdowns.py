"""Wins and deal-ins split into parts. The parts always add up: one of them is "Not recorded"."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.kinds import WITH_RIICHI
from analyzer.club.rows import GameKind
from analyzer.club.statistics import intervals
from analyzer.club.statistics.catalogue import DEAL_INS, DECLARED, HANDS, WINS
from analyzer.club.statistics.evidence import is_true, listed, own_hands
from analyzer.club.statistics.figure import Denominator
from analyzer.engine.prose import LIMITS
from parsers.messages import capitalised, english, msg, msg_in

UNKNOWN = msg("Not recorded")
LIMIT_NAMES = {key: capitalised(name) for key, name in LIMITS.items() if key != "limit"}
AMONG: dict[str | None, tuple[str, Denominator]] = {
    "dealt_in": (msg("Deal-ins"), DEAL_INS),
    "won": (msg("Wins"), WINS),
    "riichi": (msg("Riichi hands"), DECLARED),
    None: (msg("Hands"), HANDS),
}
"""The hands that a breakdown splits, by their column: as a title, and as a count."""


class Parts(NamedTuple):
    labels: list[str]
    codes: Callable[[pd.DataFrame], np.ndarray]  # each hand's place in `labels`, or -1


@dataclass(frozen=True)
class Breakdown:
    key: str
    name: str
    among: str | None  # a key of AMONG
    definition: str
    parts: Parts
    kinds: tuple[GameKind, ...] = tuple(GameKind)
    scale: bool = False  # its parts are steps, so an empty one between others is still shown

    def sort(self, hands: pd.DataFrame) -> "pd.Categorical[str]":
        """Each hand's part. Tables and links name a part by the English of its label."""
        names = [*map(english, self.parts.labels)]
        codes = self.parts.codes(hands)
        return pd.Categorical(names, categories=names).take(codes, allow_fill=True)

    def label(self, part: str) -> str:
        return next((label for label in (*self.parts.labels, UNKNOWN) if label == part), part)


def _named(column: str, labels: Mapping[object, str]) -> Parts:
    keys = pd.Index(list(labels), dtype=object)
    return Parts(
        [*labels.values()], lambda hands: keys.get_indexer(pd.Index(hands[column].astype(object)))
    )


def _banded(column: str, bands: Mapping[int, str]) -> Parts:
    """Each label holds from its number up to the next one."""

    def codes(hands: pd.DataFrame) -> np.ndarray:
        values = hands[column].to_numpy(float, na_value=-np.inf)
        return np.searchsorted(list(bands), values, side="right") - 1

    return Parts([*bands.values()], codes)


def _sizes() -> Parts:
    small = {str(han): msg("{han} han", han=han) for han in range(1, 5)}
    sizes = _named("size", dict([*small.items(), *LIMIT_NAMES.items()]))

    def codes(hands: pd.DataFrame) -> np.ndarray:
        han = hands["han"].astype("string").astype(object)
        return sizes.codes(hands["limit_name"].astype(object).fillna(han).to_frame("size"))

    return Parts(sizes.labels, codes)


_STATES: dict[object, str] = {
    "riichi": msg("Riichi"),
    "open": msg_in("a hand", "Open"),
    "closed": msg_in("a hand", "Closed"),
    "no-riichi": msg("No riichi"),
}
_TURNS = {0: "1–3", 4: "4–6", 7: "7–9", 10: "10–12", 13: "13–15", 16: "16+"}
_FANS = {fan: msg("{fan} fan", fan=fan) for fan in range(13)} | {13: msg("13+ fan")}

# fmt: off
_ALL = (
    Breakdown("deal_in_state", msg("Own hand"), "dealt_in",
              msg("The state of the discarder's hand."), _named("state", _STATES)),
    Breakdown("deal_in_winner", msg("Winner's hand"), "dealt_in",
              msg("The state of the winner's hand; of two winners, the next in turn."),
              _named("winner_state", _STATES)),
    Breakdown("deal_in_shanten", msg("Own shanten"), "dealt_in",
              msg("How far the discarder was from ready after the discard."),
              _banded("shanten", {0: msg_in("a hand", "Ready"), 1: msg("1 away"), 2: msg("2 away"),
                                  3: msg("3+ away")}), scale=True),
    Breakdown("deal_in_suji", msg("Suji"), "dealt_in",
              msg("Whether the winner's discards ruled out the two-sided waits on the tile."),
              _named("suji", {"honour": msg("Honour"), "suji": msg("Suji"),
                              "half-suji": msg("Half suji"), "no-suji": msg("No suji")}),
              WITH_RIICHI),
    Breakdown("deal_in_turn", msg("Turn"), "dealt_in",
              msg("The number of the discarder's own discard."),
              _banded("turn", _TURNS), scale=True),
    Breakdown("deal_in_tile", msg("Tile"), "dealt_in", msg("The class of the tile that dealt in."),
              _named("tile_class", {"honour": msg("Honour"), "1-9": msg("1 or 9"),
                                    "2-8": msg("2 or 8"), "3-7": msg("3 or 7"),
                                    "4-5-6": msg("4, 5 or 6")}), scale=True),
    Breakdown("win_size", msg("Hand value"), "won",
              msg("Han with dora, or the limit that the hand reached."),
              _sizes(), WITH_RIICHI, scale=True),
    Breakdown("win_fan", msg("Hand value"), "won", msg("The winning hand's fan."),
              _banded("han", _FANS), (GameKind.HONG_KONG,), scale=True),
    Breakdown("win_turn", msg("Winning turn"), "won", msg("The winner's own discards plus one."),
              _banded("turn", _TURNS), scale=True),
    Breakdown("win_state", msg("Winning hand"), "won", msg("The state of the winner's hand."),
              _named("state", _STATES)),
    Breakdown("riichi_order", msg("First or chasing"), "riichi",
              msg("Whether another player was in riichi already."),
              _named("first_riichi", {True: msg_in("a riichi", "First"),
                                      False: msg_in("a riichi", "Chasing")}), WITH_RIICHI),
    Breakdown("ending", msg("How hands ended"), None,
              msg("What the end of each hand was for the player."),
              _named("ending", {"tsumo": msg("Won by self-draw"), "ron": msg("Won on a discard"),
                                "deal-in": msg("Dealt in"), "paid-tsumo": msg("Paid a self-draw"),
                                "liable": msg("Paid as liable"),
                                "bystander": msg("Another dealt in"),
                                "draw": msg_in("a hand's end", "Draw"),
                                "abort": msg("Abortive draw"), "nagashi": msg("Nagashi mangan")})),
)
# fmt: on

BREAKDOWNS = {split.key: split for split in _ALL}


def breakdowns_for(kind: GameKind, among: str | None) -> list[Breakdown]:
    return [split for split in _ALL if kind in split.kinds and split.among == among]


def _sorted(
    data: ClubData, key: str, player: str | None
) -> tuple[pd.DataFrame, "pd.Categorical[str]"]:
    split, hands = BREAKDOWNS[key], own_hands(data, player)
    if split.among:
        hands = hands[is_true(hands[split.among])]
    return hands, split.sort(hands).add_categories([english(UNKNOWN)]).fillna(english(UNKNOWN))


def breakdown(data: ClubData, key: str, player: str | None = None) -> pd.DataFrame:
    """By part: count, and value, low and high as a share `of` those where it is recorded."""
    counts = _sorted(data, key, player)[1].value_counts()
    counts.index = counts.index.astype(object)
    recorded = counts.index != english(UNKNOWN)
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
