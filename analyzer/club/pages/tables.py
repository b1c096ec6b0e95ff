"""The tables of a report."""

from collections.abc import Iterable

import pandas as pd

from analyzer.club import statistics
from analyzer.club.data import ClubData
from analyzer.club.pages.table import Column, Table
from analyzer.club.rows import GameKind
from analyzer.club.statistics import BREAKDOWNS, FIGURES, Figure, Unit
from analyzer.club.statistics.figure import PLACE_NAMES, result_unit
from analyzer.club.statistics.mistakes import GRADES
from analyzer.club.statistics.ratings import R_DEFINITION, SKILL_DEFINITION
from analyzer.club.statistics.totals import of_player, seat_count
from analyzer.engine.prose import counted

MAIN_FIGURES = (
    "win_rate",
    "deal_in_rate",
    "riichi_rate",
    "call_rate",
    "tsumo_rate",
    "average_win",
    "average_deal_in",
)
_PLAYER, _DATE = Column("player", "Player", strong=True), Column("date", "Date")
_ESTIMATE = {"low": "value_low", "high": "value_high"}


def _count(key: str, heading: str, hint: str = "") -> Column:
    return Column(key, heading, Unit.WHOLE, hint)


def _figure(figure: Figure, kind: GameKind) -> Column:
    return Column(figure.key, figure.name, figure.unit.of(kind), figure.definition, interval=True)


def _share(heading: str, unit: Unit = Unit.RATE) -> Column:
    return Column("value", heading, unit, interval=True)


def result_note(kind: GameKind) -> str:
    if kind is GameKind.HONG_KONG:
        return "Results are net points."
    return "Results are in thousands of points, with uma and oka."


def standings(data: ClubData, min_games: int | None = None) -> Table:
    kind, frame = data.kind, statistics.standings(data, min_games).reset_index()
    unit, minimum = result_unit(kind), data.min_games if min_games is None else min_games
    money = [Column("result", "Result", unit, strong=not frame["penalties"].any())]
    if frame["penalties"].any():
        money += [
            Column("penalties", "Penalties", unit),
            Column("total", "Total", unit, strong=True),
        ]
    places = enumerate(PLACE_NAMES[: seat_count(kind)], 1)
    columns = [
        _count("rank", "#"),
        _PLAYER,
        _count("games", "Games", "Finished games"),
        *money,
        Column("average_result", "Per game", Unit.SIGNED_TENTHS),
        _figure(FIGURES["average_place"], kind),
        *(_count(f"place_{place}", name) for place, name in places),
        Column("rating", "R", Unit.RATING, R_DEFINITION),
        Column("skill", "Skill", Unit.TENTHS, SKILL_DEFINITION),
    ]
    ranked = f" A rank takes {counted(minimum, 'game')}." if minimum > 1 else ""
    return Table("Standings", frame, columns, result_note(kind) + ranked)


def player_figures(data: ClubData, keys: Iterable[str] = FIGURES) -> Table:
    """Members with hands, and those of the figures that are recorded for any of them."""
    frame = statistics.standings(data).reset_index()
    recorded = [FIGURES[key] for key in keys if key in frame and frame[key].notna().any()]
    if not any(figure.per_game for figure in recorded):
        frame = frame[frame["hands"].notna()]
    columns = [_PLAYER, _count("hands", "Hands"), *(_figure(f, data.kind) for f in recorded)]
    return Table("Players", frame, columns)


def figures(data: ClubData, player: str | None) -> Table:
    """The whole club's average place and the like are left out: they cannot differ."""
    frame = statistics.figure_table(data, player).rename(columns=_ESTIMATE)
    shown = [FIGURES[key] for key in frame.index]
    frame = frame.assign(
        name=[figure.name for figure in shown],
        group=[figure.group for figure in shown],
        unit=pd.Series([figure.unit.of(data.kind) for figure in shown], index=frame.index),
        noun=[figure.denominator for figure in shown],
        club=statistics.figure_table(data)["value"],
    )
    if player is None:
        frame = frame[[not (f.per_game or f.key == "points_per_hand") for f in shown]]
    columns = [
        Column("name", "Figure"),
        Column("value", "Player" if player else "Club", "unit", interval=True, strong=True),
        *([Column("club", "Club", "unit")] if player else []),
        *([Column("houou", "Houou", "unit")] if frame["houou"].notna().any() else []),
        _count("of", "Out of"),
        Column("noun", ""),
    ]
    return Table("Figures", frame, columns, group="group")


def breakdowns(data: ClubData, player: str | None) -> Table:
    subjects = {"dealt_in": "Deal-ins", "won": "Wins", "riichi": "Riichi", None: "Hands"}
    parts = [
        statistics.breakdown(data, key, player)
        .reset_index(names="part")
        .assign(subject=subjects[split.among], by=split.name)
        for key, split in BREAKDOWNS.items()
        if data.kind in split.kinds
    ]
    columns = [Column("subject", "Of"), Column("by", "By"), Column("part", "Part")]
    columns += [_count("count", "Count"), _share("Share"), _count("of", "Out of")]
    return Table("Breakdowns", pd.concat(parts).rename(columns=_ESTIMATE), columns)


def patterns(data: ClubData, player: str | None) -> Table:
    frame = statistics.pattern_counts(data, player).rename(columns=_ESTIMATE)
    columns = [Column("name", "Pattern"), _count("count", "Wins"), _share("Share")]
    columns.append(_count("of", "Out of"))
    if frame["houou"].notna().any():
        columns.append(Column("houou", "Houou", Unit.RATE))
    return Table("Patterns", frame, columns)


def best_hands(data: ClubData, player: str | None, count: int) -> Table:
    frame = statistics.best_hands(data, player, count)
    columns = [
        *([] if player else [_PLAYER]),
        Column("value", "Points", Unit.WHOLE, strong=True),
        _count("han", "Fan" if data.kind is GameKind.HONG_KONG else "Han"),
        *([Column("patterns", "Made of")] if frame["patterns"].any() else []),
        _DATE,
        Column("label", "Hand"),
    ]
    return Table("Biggest hands", frame, columns)


def opponents(data: ClubData, players: list[str]) -> Table:
    frame = statistics.head_to_head(data, players).rename(columns=_ESTIMATE)
    columns = [
        *([_PLAYER] if len(players) > 1 else []),
        Column("opponent", "Opponent", strong=True),
        _count("games", "Games"),
        _count("above", "Above"),
        _count("level", "Level"),
        _count("below", "Below"),
        _share("Share above"),
        Column("lead", "Lead", result_unit(data.kind), "The difference between the two results"),
        _count("won_from", "Won from", "Wins on the opponent's tile"),
        _count("dealt_to", "Dealt to", "The opponent's wins on the player's tile"),
    ]
    return Table("Head to head", frame, columns)


def _mistakes(title: str, frame: pd.DataFrame, first: Column) -> Table:
    columns = [first, _count("of", "Hands"), *(_count(grade, grade.title()) for grade in GRADES)]
    columns.append(_share("Per 100 hands", Unit.TENTHS))
    return Table(title, frame.rename(columns=_ESTIMATE), columns)


def mistakes(data: ClubData, player: str | None) -> Table:
    return _mistakes("Mistakes", statistics.mistakes(data, player), Column("name", "Kind"))


def mistakes_by_player(data: ClubData) -> Table:
    frame = statistics.mistakes_by_player(data)
    order = statistics.standings(data).index
    frame = frame.loc[order[order.isin(frame.index)]].reset_index(names="player")
    return _mistakes("Player mistakes", frame, _PLAYER)


def awards(data: ClubData) -> Table:
    rows = [
        (award.title, player, f"{award.value} {award.detail}")
        for award in statistics.awards(data)
        for player in award.players
    ]
    frame = pd.DataFrame(rows, columns=["award", "player", "for"])
    return Table("Awards", frame, [Column("award", "Award"), _PLAYER, Column("for", "For")])


def penalties(data: ClubData, player: str | None) -> Table:
    points = Column("points", "Points", result_unit(data.kind))
    columns = [_DATE, _PLAYER, points, Column("reason", "Reason")]
    return Table("Penalties", of_player(data.penalties, player), columns)


def games(data: ClubData, player: str | None) -> Table:
    """One row for each seat."""
    seats = statistics.game_list(data, player)
    seats = seats.assign(player=seats["player"].fillna(seats["name"]))
    columns = [_count("game", "Game"), _DATE, _count("place", "Place"), _PLAYER]
    columns += [_count("score", "Score"), Column("result", "Result", result_unit(data.kind))]
    return Table("Games", seats, columns)


def definitions(parts: list[ClubData]) -> Table:
    """Of the figures that any of these games record."""
    recorded = {
        key for data in parts for key in statistics.figure_table(data).query("of > 0").index
    }
    rows = [(figure.name, figure.definition) for key, figure in FIGURES.items() if key in recorded]
    rows += [("R", R_DEFINITION), ("Skill", SKILL_DEFINITION)]
    frame = pd.DataFrame(rows, columns=["name", "definition"])
    columns = [Column("name", "Figure", strong=True), Column("definition", "Definition")]
    return Table("Definitions", frame, columns)
