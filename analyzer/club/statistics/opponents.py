"""Head to head."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analyzer.club.data import ClubData
from analyzer.club.statistics import intervals
from analyzer.club.statistics.evidence import listed, own_hands
from analyzer.club.statistics.totals import seat_games

_PAIR = ["player", "opponent"]


def _meetings(data: ClubData, players: Sequence[str]) -> pd.DataFrame:
    """One row for each of these players, each game, and each other member at its table."""
    seats = seat_games(data)[["game", "seat", "player", "place", "result"]].dropna(subset="player")
    others = seats.rename(columns={"player": "opponent"})
    pairs = seats[seats["player"].isin(players)].merge(others, on="game", suffixes=("", "_other"))
    return pairs[pairs["seat"] != pairs["seat_other"]]


def head_to_head(data: ClubData, players: Sequence[str]) -> pd.DataFrame:
    """Each of these players against each member they met, the most frequent opponent first.

    `games` are finished ones: `above`, `level` and `below` add up to it. `value`, `low` and `high`
    are the share of them finished above, a level one counting half. `lead` is the difference in
    results. `won_from` and `dealt_to` count wins on each other's tiles.
    """
    pairs, hands = _meetings(data, players), data.hands
    ahead = (pairs["place_other"] - pairs["place"]).to_numpy(float, na_value=np.nan)
    rons = (
        hands.loc[hands["ending"] == "ron", ["game", "seat", "source"]].astype(int).value_counts()
    )
    has_hands = pairs["game"].isin(data.games.loc[data.games["hands"] > 0, "game"]).to_numpy()

    def wins_on(winner: str, source: str) -> np.ndarray:
        places = pd.MultiIndex.from_frame(pairs[["game", winner, source]])
        return np.where(has_hands, rons.reindex(places, fill_value=0), np.nan)

    table = (
        pairs[_PAIR]
        .assign(
            games=~np.isnan(ahead),
            above=ahead > 0,
            level=ahead == 0,
            below=ahead < 0,
            lead=pairs["result"] - pairs["result_other"],
            won_from=wins_on("seat", "seat_other"),
            dealt_to=wins_on("seat_other", "seat"),
        )
        .groupby(_PAIR, as_index=False)
        .sum(min_count=1)
    )
    shares = intervals.share(table["above"] + table["level"] / 2, table["games"])._asdict()
    table = table.assign(**shares)
    return table.sort_values("games", ascending=False, kind="stable", ignore_index=True)


def shared_games(data: ClubData, player: str, opponent: str) -> pd.DataFrame:
    """The games behind one row of `head_to_head`."""
    pairs = _meetings(data, [player])
    return listed(data, pairs[pairs["opponent"] == opponent])


def wins_from(data: ClubData, player: str, opponent: str) -> pd.DataFrame:
    """The hands behind `won_from`."""
    pairs, hands = _meetings(data, [player]), own_hands(data, player)
    sources = pairs.loc[pairs["opponent"] == opponent, ["game", "seat_other"]]
    rons = hands[hands["ending"] == "ron"]
    return listed(data, rons.merge(sources.rename(columns={"seat_other": "source"})))
