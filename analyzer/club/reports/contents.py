"""What the page says about one kind of game, block by block. A block with nothing is left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from analyzer.club import charts, statistics
from analyzer.club.data import ClubData
from analyzer.club.reports import tables
from analyzer.club.reports.scope import KIND_NAMES, coverage, own_games
from analyzer.club.reports.table import Table
from analyzer.club.rows import GameKind
from analyzer.club.statistics import FIGURES, Award, Unit, written
from analyzer.club.statistics.awards import award_rule
from analyzer.club.statistics.figure import result_unit
from analyzer.engine.words import counted

_LINES, _ROWS, _GRID, _LATEST = 10, 12, 10, 12  # how many players or games there is room for
_FEW_GAMES = 15


class Chart(NamedTuple):
    title: str
    figure: go.Figure
    note: str = ""
    wide: bool = False


class Tile(NamedTuple):
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class Block:
    title: str
    text: str = ""
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()
    awards: Sequence[Award] = ()
    games: Sequence[list[dict[Any, Any]]] = ()  # each game's seats

    @property
    def chart_rows(self) -> list[list[Chart]]:
        """Two to a row, but a wide one alone."""
        rows: list[list[Chart]] = []
        for chart in self.charts:
            if rows and len(rows[-1]) == 1 and not (chart.wide or rows[-1][0].wide):
                rows[-1].append(chart)
            else:
                rows.append([chart])
        return rows


class Section(NamedTuple):
    kind: GameKind
    title: str
    coverage: str
    tiles: list[Tile]
    podium: list[Tile]
    blocks: list[Block]


def section(data: ClubData, player: str | None, only: bool) -> Section:
    """Beside other kinds, one that was played a few times gets no long tail of thin figures."""
    brief = not only and len(own_games(data, player)) < _FEW_GAMES
    own = _club_blocks(data) if player is None else _player_blocks(data, player)
    blocks = [_filled(block) for block in (*own, *_shared_blocks(data, player, brief))]
    return Section(
        data.kind,
        KIND_NAMES[data.kind],
        coverage(data, player) + " A report on this kind alone has more detail." * brief,
        _club_tiles(data) if player is None else _player_tiles(data, player),
        _podium(data) if player is None else [],
        [block for block in blocks if block.tables or block.charts or block.awards or block.games],
    )


def _filled(block: Block) -> Block:
    drawn = [chart for chart in block.charts if chart.figure.data]
    return replace(block, charts=drawn, tables=[t for t in block.tables if len(t.frame)])


def _club_tiles(data: ClubData) -> list[Tile]:
    hands, figures = data.games["hands"].sum(), statistics.figure_table(data)
    tiles = [
        Tile("Games", f"{len(data.games):,}"),
        Tile("Players", f"{len(data.players):,}"),
        Tile("Hands", f"{hands:,}") if hands else Tile("Hands", "–", "not recorded"),
    ]
    if pd.notna(value := figures["value"]["average_win"]):
        tiles.append(Tile("Average win", written(value, Unit.WHOLE.of(data.kind))))
    return tiles


def _podium(data: ClubData) -> list[Tile]:
    table = statistics.standings(data).dropna(subset="rank").head(3).reset_index()
    if len(table) < 3:
        return []
    return [
        Tile(
            str(row["rank"]),
            row["player"],
            f"{written(row['total'], result_unit(data.kind))} in {counted(row['games'], 'game')}",
        )
        for row in table.to_dict("records")
    ]


def _player_tiles(data: ClubData, player: str) -> list[Tile]:
    table = statistics.standings(data)
    row = table.loc[[player]].to_dict("records")[0]
    unranked = "no result" if row["games"] and pd.isna(row["total"]) else "too few games"
    ranked = f"of {table['rank'].count():,}" if pd.notna(row["rank"]) else unranked
    total = written(row["total"], result_unit(data.kind))
    tiles = [
        Tile("Rank", written(row["rank"], Unit.WHOLE), ranked),
        Tile("Total", total, f"in {counted(row['games'], 'game')}"),
        Tile(
            "R", written(row["rating"], Unit.RATING), f"skill {written(row['skill'], Unit.TENTHS)}"
        ),
    ]
    for key in ("average_place", "win_rate", "deal_in_rate"):
        figure, of = FIGURES[key], row[f"{key}_of"]
        detail = f"over {counted(of, 'game' if figure.per_game else 'hand')}"
        value = written(row[key], figure.unit)
        tiles.append(Tile(figure.name, value, detail if of else "not recorded"))
    return tiles


def _race_note(data: ClubData) -> str:
    return f"The sum of game results{', before penalties' if len(data.penalties) else ''}."


def _club_blocks(data: ClubData) -> Iterator[Block]:
    lines, rows = statistics.leaders(data, _LINES), statistics.leaders(data, _ROWS)

    def shown(players: list[str]) -> str:
        few = len(players) < len(data.players)
        return f" Shown: {len(players)} leading regulars." if few else ""

    yield Block("Standings", tables=[tables.standings(data), tables.penalties(data, None)])
    yield Block(
        "The race",
        charts=[
            Chart(
                "Running result", charts.race(data, lines), _race_note(data) + shown(lines), True
            ),
            Chart("Places", charts.places(data, rows), f"Games in each place.{shown(rows)}"),
            Chart("Rating", charts.ratings(data, lines), "Tenhou's R, from 1500."),
        ],
    )
    yield Block(
        "Awards",
        award_rule(data),
        awards=statistics.awards(data),
    )
    yield Block(
        "Attack and defence",
        "Small figures and thin lines are 95% intervals. Where two overlap widely, the "
        "difference may well be luck.",
        tables=[tables.player_figures(data, tables.MAIN_FIGURES)],
        charts=[
            Chart(
                "Win rate against deal-in rate",
                charts.win_against_deal_in(data, rows),
                f"The best place is top left.{shown(rows)}",
                True,
            )
        ],
    )
    grid = statistics.leaders(data, _GRID)
    note = f"Games that the row's player finished above and below the column's.{shown(grid)}"
    yield Block("Head to head", charts=[Chart("", charts.head_to_head(data, grid), note, True)])


def _player_blocks(data: ClubData, player: str) -> Iterator[Block]:
    yield Block(
        "Results",
        tables.result_note(data.kind),
        tables=[tables.penalties(data, player)],
        charts=[
            Chart("Running result", charts.race(data, [player]), _race_note(data)),
            Chart("Rating", charts.ratings(data, [player]), "Tenhou's R, from 1500."),
            Chart("Places", charts.places(data, [player]), wide=True),
        ],
    )
    yield Block("Head to head", tables=[tables.opponents(data, [player])])


def _shared_blocks(data: ClubData, player: str | None, brief: bool) -> Iterator[Block]:
    def splits(among: str | None) -> list[Chart]:
        return [
            Chart(split.name, charts.breakdown(data, split.key, player), split.definition)
            for split in statistics.breakdowns_for(data.kind, among)[: 2 if brief else None]
        ]

    word = "patterns" if data.kind is GameKind.HONG_KONG else "yaku"
    common = Chart(
        f"Commonest {word}", charts.patterns(data, player, 12), "As a share of wins.", True
    )
    more = [] if brief else [*splits("riichi"), *(splits(None) if player else [])]
    yield Block(
        "Winning hands",
        charts=[common, *splits("won"), *more],
        tables=[tables.best_hands(data, player, 5)],
    )
    yield Block("Deal-ins", charts=splits("dealt_in"))
    yield _mistakes(data, player, brief)
    if not brief:
        rates = charts.trend(data, ["win_rate", "deal_in_rate"], player)
        played = Chart("Games played", charts.activity(data, player))
        yield Block("Over time", charts=[played, Chart("Win and deal-in rates", rates)])
        yield _all_figures(data, player)
    yield _latest_games(data, player)


def _mistakes(data: ClubData, player: str | None, brief: bool) -> Block:
    reviewed = own_games(data, player)["game"].isin(data.reviewed["game"]).sum()
    drawn = [Chart("By kind", charts.mistakes(data, player), wide=True)]
    if not brief:
        drawn.append(Chart("Over time", charts.mistake_trend(data, player), wide=True))
    return Block(
        "Mistakes",
        f"From the review of {counted(reviewed, 'game')}. Missed wins and furiten are facts; "
        "lost efficiency, risky discards and doubtful choices are a model's judgement.",
        charts=drawn,
        tables=[] if player else [tables.mistakes_by_player(data)],
    )


def _all_figures(data: ClubData, player: str | None) -> Block:
    table = tables.figures(data, player)
    known = table.frame["of"] > 0
    absent = ", ".join(table.frame.loc[~known, "name"]).lower()
    text = f"Not recorded, or never arose, in these games: {absent}." if absent else ""
    if player is None and known.any():
        text = f"The club's figures count each hand once for every seat. {text}"
    return Block("All the figures", text, tables=[replace(table, frame=table.frame[known])])


def _latest_games(data: ClubData, player: str | None) -> Block:
    seats = tables.games(data, player).frame
    latest = seats[seats["game"].isin(seats["game"].unique()[:_LATEST])]
    games = [game.to_dict("records") for _, game in latest.groupby("game", sort=False)]
    return Block("Latest games" if len(latest) < len(seats) else "Games", games=games)
