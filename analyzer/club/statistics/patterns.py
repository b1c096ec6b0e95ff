"""How often each yaku or fan pattern is part of a win."""

import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.rows import GameKind
from analyzer.club.statistics import intervals
from analyzer.club.statistics.evidence import is_true, listed, own_hands
from analyzer.club.statistics.figure import COMMA
from analyzer.club.statistics.totals import of_player
from parsers.messages import joined, msg_in
from parsers.model.patterns import DORA

# Shares of wins, from the same count as the catalogue's Houou values.
_HOUOU = {
    "riichi": 0.389,
    "menzen_tsumo": 0.242,
    "tanyao": 0.227,
    "pinfu": 0.197,
    "ippatsu": 0.073,
    "honitsu": 0.043,
    "iipeikou": 0.038,
    "sanshoku_doujun": 0.038,
    "chiitoitsu": 0.027,
    "toitoi": 0.016,
    "ittsu": 0.015,
}


def pattern_name(pattern: str, kind: GameKind) -> str:
    return kind.terms.pattern_names.get(pattern) or pattern.replace("_", " ").capitalize()


def scoring_patterns(data: ClubData, player: str | None) -> pd.DataFrame:
    return _scoring(of_player(data.patterns, player))


def _scoring(patterns: pd.DataFrame) -> pd.DataFrame:
    """Some records list ura dora even where there were none."""
    return patterns[(patterns["han"] > 0) | ~patterns["pattern"].isin(DORA)]


def pattern_counts(data: ClubData, player: str | None = None) -> pd.DataFrame:
    """By pattern, the commonest first: name, count, and its share `of` the itemised wins."""
    kind = data.kind
    counts = scoring_patterns(data, player)["pattern"].value_counts()
    counts = counts[counts > 0]
    keys = pd.Index(counts.index.astype(object), name="pattern")
    of = int(is_true(own_hands(data, player)["itemised"]).sum())
    published = _HOUOU if kind is GameKind.RIICHI else {}
    columns = {
        "name": [str(pattern_name(key, kind)) for key in keys],
        "dora": keys.isin(list(DORA)),
        "count": counts.to_numpy(),
        "of": of,
        **intervals.share(counts, of)._asdict(),
        "houou": [published.get(key, float("nan")) for key in keys],
    }
    return pd.DataFrame(columns, index=keys)


def hands_with_pattern(data: ClubData, pattern: str, player: str | None = None) -> pd.DataFrame:
    patterns, place = scoring_patterns(data, player), ["game", "hand", "seat"]
    hands = own_hands(data, player)
    wins = hands[hands["won"]].merge(patterns.loc[patterns["pattern"] == pattern, place], on=place)
    return listed(data, wins)


def patterns_of(data: ClubData, hands: pd.DataFrame) -> list[str]:
    """For each of a few hands, the names of its patterns, with the number of each kind of dora."""
    place = ["game", "hand", "seat"]
    patterns = _scoring(data.patterns[data.patterns["game"].isin(hands["game"])])
    names: dict[tuple[int, ...], list[str]] = {}
    for *where, pattern, han in patterns[[*place, "pattern", "han"]].itertuples(index=False):
        name = pattern_name(pattern, data.kind)
        if pattern in DORA:
            name = msg_in("a kind of dora, and how many", "{dora} {count}", dora=name, count=han)
        names.setdefault(tuple(where), []).append(name)
    places = hands[place].itertuples(index=False, name=None)
    return [joined(names.get(where, ()), COMMA) for where in places]
