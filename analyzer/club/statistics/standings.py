"""The table of members."""

import math

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData, remembered
from analyzer.club.statistics.catalogue import figures_for
from analyzer.club.statistics.ratings import rating_history
from analyzer.club.statistics.totals import estimate, seat_games, seat_totals

COUNTS = ("wins", "deal_ins", "riichi", "calls", "draws", "tsumo_wins")


def standings(data: ClubData, min_games: int | None = None) -> pd.DataFrame:
    """One row a member, indexed by name, best `total` (result and penalties) first.

    Members with fewer finished games than the minimum, which is the club's unless given, come
    last and have no `rank`. Each figure comes as `key`, `key_low`, `key_high` and `key_of`.
    """
    table = _members(data)
    minimum = data.min_games if min_games is None else min_games
    total = table["total"].where(table["games"] >= max(minimum, 1))
    rank = total.rank(method="min", ascending=False).astype("Int64")
    return pd.concat([rank.rename("rank"), table], axis=1).iloc[
        np.argsort(rank.isna().to_numpy(), kind="stable")
    ]


def regular_games(data: ClubData) -> int:
    """How many games make rates worth comparing: the club's minimum, or a fifth of the most."""
    most = max(_played(_members(data)), default=0)
    return max(data.min_games or math.ceil(most / 5), 3)


def regulars(data: ClubData) -> pd.DataFrame:
    table = standings(data)
    return table[_played(table) >= regular_games(data)]


def leaders(data: ClubData, count: int) -> list[str]:
    """Whom a chart shows, in standing order: the best regulars, then their busiest opponents."""
    played = _played(standings(data))
    chosen = regulars(data).index[:count]
    others = played[played > 0].drop(chosen)
    if 0 < len(chosen) < count:  # strangers in one old log would stretch the chart over years
        games = data.seats.loc[data.seats["player"].isin(chosen), "game"]
        others = others[others.index.isin(data.seats.loc[data.seats["game"].isin(games), "player"])]
    others = others.nlargest(count - len(chosen))
    return list(played.index[played.index.isin([*chosen, *others.index])])


def _played(table: pd.DataFrame) -> "pd.Series[int]":
    return table["games"] + table["unfinished_games"]


@remembered
def _members(data: ClubData) -> pd.DataFrame:
    kind = data.kind
    sums = seat_totals(data).groupby(seat_games(data)["player"].to_numpy()).sum()
    penalties = data.penalties.groupby("player")["points"].sum()
    names = pd.Index(sorted({*sums.index, *penalties.index}), dtype=object, name="player")
    sums, penalties = sums.reindex(names, fill_value=0), penalties.reindex(names, fill_value=0.0)
    result = sums["results"].where(sums["results_of"] > 0).round(3) + 0.0
    latest = rating_history(data).drop_duplicates("player", keep="last").set_index("player")
    columns = {
        "games": sums["places_of"].astype(int),
        "unfinished_games": sums["unfinished_games"].astype(int),
        "result": result,
        "penalties": penalties,
        "total": (result.fillna(0) + penalties).where(result.notna() | (penalties != 0)).round(3),
        **{f"place_{n}": sums[f"place_{n}"].astype(int) for n in range(1, kind.rules.seats + 1)},
        "rating": latest["rating"].reindex(names),
        "skill": latest["skill"].reindex(names),
        "hands": _recorded(sums["wins_of"], sums["wins_of"]),
        "chombos": _recorded(sums["chombos"], sums["wins_of"] + sums["chombos"]),
        **{name: _recorded(sums[name], sums[f"{name}_of"]) for name in COUNTS},
        "tsumo_wins": _recorded(sums["tsumo_wins"], sums["wins_of"]),
    }
    figures: dict[str, object] = {}
    for figure in figures_for(kind):
        value, low, high = estimate(figure, sums, kind)
        key, of = figure.key, sums[f"{figure.tally}_of"].to_numpy(int)
        figures |= {key: value, f"{key}_low": low, f"{key}_high": high, f"{key}_of": of}
    table = pd.DataFrame(columns | figures, index=names)
    return table.sort_values(["total", "average_place"], ascending=[False, True], kind="stable")


def _recorded(count: "pd.Series[float]", of: "pd.Series[float]") -> "pd.Series[int]":
    return count.where(of > 0).astype("Int64")
