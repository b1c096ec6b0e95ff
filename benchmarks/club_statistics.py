"""The overall rates of real Houou games, and what a page of statistics costs as a club grows.

    python benchmarks/club_statistics.py FOLDER [--copies N]

FOLDER holds Tenhou XML logs. The larger club is N copies of its games, with N times the players.
Each page starts from loaded tables with nothing worked out. Times are CPU time on one core.
"""

import argparse
import gzip
import time
from collections.abc import Callable
from pathlib import Path

import pandas as pd

import analyzer
import parsers
from analyzer.club import charts, statistics
from analyzer.club.data import ClubData
from analyzer.club.statistics import FIGURES, written

HOUOU_EAST_SOUTH = b'<GO type="169"'


def standings_page(data: ClubData) -> None:
    players = statistics.leaders(data, 10)
    for draw in (charts.race, charts.ratings, charts.places, charts.win_against_deal_in):
        draw(data, players)


def hands_page(data: ClubData) -> None:
    for split in statistics.breakdowns_for(data.kind, "dealt_in"):
        charts.breakdown(data, split.key)
    charts.patterns(data)
    statistics.hands_behind(data, "deal_in_rate")


def player_page(data: ClubData) -> None:
    player = data.players[0]
    statistics.figure_table(data, player)
    statistics.head_to_head(data, [player])
    charts.ratings(data, [player])
    charts.patterns(data, player)
    charts.trend(data, ["win_rate", "deal_in_rate"], player)


def copied(data: ClubData, copies: int) -> ClubData:
    def repeat(table: pd.DataFrame) -> pd.DataFrame:
        parts = [table.assign(game=table["game"] + n * len(data.games)) for n in range(copies)]
        return pd.concat(parts, ignore_index=True)

    seats = repeat(data.seats)
    seats["player"] += (seats["game"] // len(data.games)).astype(str).astype(object)
    larger = ClubData.of(repeat(data.games), seats, lambda table: repeat(data.load(table)))
    larger.load("hands"), larger.load("patterns")
    return larger


def seconds(page: Callable[[ClubData], None], data: ClubData) -> float:
    fresh = ClubData.of(data.games, data.seats, data.load)
    fresh.load("hands"), fresh.load("patterns")
    started = time.process_time()
    page(fresh.select("riichi"))
    return time.process_time() - started


def show_rates(data: ClubData, houou: list[bool]) -> None:
    games = data.games[[houou[game] for game in data.games["game"]]]
    own = ClubData.of(games, data.seats[data.seats["game"].isin(games["game"])], data.load)
    print(f"{len(games):,} four-player East-South Houou games, {games['hands'].sum():,} hands")
    for key, row in statistics.figure_table(own).dropna(subset="houou").iterrows():
        figure = FIGURES[str(key)]
        value, low, high, published = (
            written(row[column], figure.unit) for column in ("value", "low", "high", "houou")
        )
        print(f"  {figure.name:<18}{value:>7} ({low} to {high}), published {published}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("--copies", type=int, default=8)
    given = options.parse_args()
    files = (path.read_bytes() for path in sorted(given.folder.iterdir()))
    logs = [gzip.decompress(file) if file.startswith(b"\x1f\x8b") else file for file in files]
    data = ClubData.from_replays(analyzer.replay(parsers.read_bytes(log)[0]) for log in logs)
    show_rates(data, [HOUOU_EAST_SOUTH in log for log in logs])
    larger = copied(data, given.copies)
    seconds(standings_page, data)  # plotly loads its parts on first use
    for page in (standings_page, hands_page, player_page):
        small, large = seconds(page, data), seconds(page, larger)
        print(
            f"{page.__name__}: {small:.2f} s at {len(data.games):,} games, "
            f"{large:.2f} s at {len(larger.games):,} ({large / small:.1f} times)"
        )


if __name__ == "__main__":
    main()
