"""The tables of a report. A frame would keep only a message's English, so its cells are worded."""

from collections.abc import Iterable

import pandas as pd

from analyzer.club import statistics
from analyzer.club.data import ClubData
from analyzer.club.pages.scope import hand_label
from analyzer.club.pages.table import Column, Table
from analyzer.club.rows import GameKind
from analyzer.club.statistics import BREAKDOWNS, FIGURES, Figure, Unit
from analyzer.club.statistics.breakdowns import AMONG
from analyzer.club.statistics.figure import PLACE_NAMES, result_unit
from analyzer.club.statistics.mistakes import GRADE_NAMES
from analyzer.club.statistics.ratings import R_DEFINITION, SKILL_DEFINITION
from analyzer.club.statistics.totals import of_player
from parsers.messages import english, joined, msg, msg_in, msg_n

MAIN_FIGURES = (
    "win_rate",
    "deal_in_rate",
    "riichi_rate",
    "call_rate",
    "tsumo_rate",
    "average_win",
    "average_deal_in",
)
_PLAYER, _DATE = Column("player", msg("Player"), strong=True), Column("date", msg("Date"))
_GRADES = [(english(grade), name) for grade, name in GRADE_NAMES.items()]
_ESTIMATE = {"low": "value_low", "high": "value_high"}


def _count(key: str, heading: str, hint: str = "") -> Column:
    return Column(key, heading, Unit.WHOLE, hint)


def _figure(figure: Figure, kind: GameKind) -> Column:
    return Column(figure.key, figure.name, figure.unit.of(kind), figure.definition, interval=True)


def _share(heading: str, unit: Unit = Unit.RATE) -> Column:
    return Column("value", heading, unit, interval=True)


def result_note(kind: GameKind) -> str:
    if not kind.rules.has_uma:
        return msg("Results are net points.")
    return msg("Results are in thousands of points, with uma and oka.")


def standings(data: ClubData, min_games: int | None = None) -> Table:
    kind, frame = data.kind, statistics.standings(data, min_games).reset_index()
    unit, minimum = result_unit(kind), data.min_games if min_games is None else min_games
    money = [Column("result", msg("Result"), unit, strong=not frame["penalties"].any())]
    if frame["penalties"].any():
        money += [
            Column("penalties", msg("Penalties"), unit),
            Column("total", msg("Total"), unit, strong=True),
        ]
    places = enumerate(PLACE_NAMES[: kind.rules.seats], 1)
    columns = [
        _count("rank", "#"),
        _PLAYER,
        _count("games", msg("Games"), msg("Finished games")),
        *money,
        Column("average_result", msg("Per game"), Unit.SIGNED_TENTHS),
        _figure(FIGURES["average_place"], kind),
        *(_count(f"place_{place}", name) for place, name in places),
        Column("rating", "R", Unit.RATING, R_DEFINITION),
        Column("skill", msg("Skill"), Unit.TENTHS, SKILL_DEFINITION),
    ]
    ranked = msg_n("A rank takes {n:,} game.", "A rank takes {n:,} games.", minimum)
    note = joined([result_note(kind), ranked if minimum > 1 else ""])
    return Table(msg("Standings"), frame, columns, note)


def player_figures(data: ClubData, keys: Iterable[str] = FIGURES) -> Table:
    """Members with hands, and those of the figures that are recorded for any of them."""
    frame = statistics.standings(data).reset_index()
    recorded = [FIGURES[key] for key in keys if key in frame and frame[key].notna().any()]
    if not any(figure.per_game for figure in recorded):
        frame = frame[frame["hands"].notna()]
    columns = [_PLAYER, _count("hands", msg("Hands")), *(_figure(f, data.kind) for f in recorded)]
    return Table(msg("Players"), frame, columns)


def figures(data: ClubData, player: str | None) -> Table:
    """The whole club's average place and the like are left out: they cannot differ."""
    frame = statistics.figure_table(data, player).rename(columns=_ESTIMATE)
    shown = [FIGURES[key] for key in frame.index]
    frame = frame.assign(
        name=[str(figure.name) for figure in shown],
        unit=pd.Series([figure.unit.of(data.kind) for figure in shown], index=frame.index),
        noun=[str(figure.denominator.name) for figure in shown],
        club=statistics.figure_table(data)["value"],
    )
    if player is None:
        frame = frame[[not (f.per_game or f.key == "points_per_hand") for f in shown]]
    columns = [
        Column("name", msg("Figure")),
        Column(
            "value", msg("Player") if player else msg("Club"), "unit", interval=True, strong=True
        ),
        *([Column("club", msg("Club"), "unit")] if player else []),
        *([Column("houou", msg("Houou"), "unit")] if frame["houou"].notna().any() else []),
        _count("of", msg("Out of")),
        Column("noun", ""),
    ]
    return Table(msg("Figures"), frame, columns)


def breakdowns(data: ClubData, player: str | None) -> Table:
    parts = [
        statistics.breakdown(data, key, player)
        .rename(split.label)
        .rename(str)
        .reset_index(names="part")
        .assign(subject=str(AMONG[split.among][0]), by=str(split.name))
        for key, split in BREAKDOWNS.items()
        if data.kind in split.kinds
    ]
    columns = [
        Column("subject", msg_in("heads the hands that are split", "Of")),
        Column("by", msg_in("heads what hands are split by", "By")),
        Column("part", msg("Part")),
    ]
    columns += [_count("count", msg("Count")), _share(msg("Share")), _count("of", msg("Out of"))]
    return Table(msg("Breakdowns"), pd.concat(parts).rename(columns=_ESTIMATE), columns)


def patterns(data: ClubData, player: str | None) -> Table:
    frame = statistics.pattern_counts(data, player).rename(columns=_ESTIMATE)
    columns = [Column("name", msg("Pattern")), _count("count", msg("Wins")), _share(msg("Share"))]
    columns.append(_count("of", msg("Out of")))
    if frame["houou"].notna().any():
        columns.append(Column("houou", msg("Houou"), Unit.RATE))
    return Table(msg("Patterns"), frame, columns)


def best_hands(data: ClubData, player: str | None, count: int) -> Table:
    frame = statistics.best_hands(data, player, count)
    frame = frame.assign(label=[str(hand_label(label)) for label in frame["label"]])
    columns = [
        *([] if player else [_PLAYER]),
        Column("value", msg("Points"), Unit.WHOLE, strong=True),
        _count("han", data.kind.terms.headings["han"]),
        *([Column("patterns", msg("Made of"))] if frame["patterns"].any() else []),
        _DATE,
        Column("label", msg_in("a deal", "Hand")),
    ]
    return Table(msg("Biggest hands"), frame, columns)


def opponents(data: ClubData, players: list[str]) -> Table:
    frame = statistics.head_to_head(data, players).rename(columns=_ESTIMATE)
    columns = [
        *([_PLAYER] if len(players) > 1 else []),
        Column("opponent", msg("Opponent"), strong=True),
        _count("games", msg("Games")),
        _count("above", msg_in("an opponent's place", "Above")),
        _count("level", msg_in("an opponent's place", "Level")),
        _count("below", msg_in("an opponent's place", "Below")),
        _share(msg("Share above")),
        Column(
            "lead",
            msg("Lead"),
            result_unit(data.kind),
            msg("The difference between the two results"),
        ),
        _count("won_from", msg("Won from"), msg("Wins on the opponent's tile")),
        _count("dealt_to", msg("Dealt to"), msg("The opponent's wins on the player's tile")),
    ]
    return Table(msg("Head to head"), frame, columns)


def _mistakes(title: str, frame: pd.DataFrame, first: Column) -> Table:
    columns = [first, _count("of", msg("Hands")), *(_count(*grade) for grade in _GRADES)]
    columns.append(_share(msg("Per 100 hands"), Unit.TENTHS))
    return Table(title, frame.rename(columns=_ESTIMATE), columns)


def mistakes(data: ClubData, player: str | None) -> Table:
    return _mistakes(
        msg("Mistakes"), statistics.mistakes(data, player), Column("name", msg("Kind"))
    )


def mistakes_by_player(data: ClubData) -> Table:
    frame = statistics.mistakes_by_player(data)
    order = statistics.standings(data).index
    frame = frame.loc[order[order.isin(frame.index)]].reset_index(names="player")
    return _mistakes(msg("Player mistakes"), frame, _PLAYER)


def awards(data: ClubData) -> Table:
    rows = [
        (str(award.title), player, str(award.detail))
        for award in statistics.awards(data)
        for player in award.players
    ]
    frame = pd.DataFrame(rows, columns=["award", "player", "for"])
    return Table(
        msg("Awards"),
        frame,
        [
            Column("award", msg("Award")),
            _PLAYER,
            Column("for", msg_in("heads what earned an award", "For")),
        ],
    )


def penalties(data: ClubData, player: str | None) -> Table:
    points = Column("points", msg("Points"), result_unit(data.kind))
    columns = [_DATE, _PLAYER, points, Column("reason", msg("Reason"))]
    return Table(msg("Penalties"), of_player(data.penalties, player), columns)


def games(data: ClubData, player: str | None) -> Table:
    """One row for each seat."""
    seats = statistics.game_list(data, player)
    seats = seats.assign(player=seats["player"].fillna(seats["name"]))
    columns = [_count("game", msg("Game")), _DATE, _count("place", msg("Place")), _PLAYER]
    columns += [
        _count("score", msg("Score")),
        Column("result", msg("Result"), result_unit(data.kind)),
    ]
    return Table(msg("Games"), seats, columns)


def definitions(parts: list[ClubData]) -> Table:
    """Of the figures that any of these games record."""
    recorded = {
        key for data in parts for key in statistics.figure_table(data).query("of > 0").index
    }
    rows = [(figure.name, figure.definition) for key, figure in FIGURES.items() if key in recorded]
    rows += [("R", R_DEFINITION), (msg("Skill"), SKILL_DEFINITION)]
    frame = pd.DataFrame([[*map(str, row)] for row in rows], columns=["name", "definition"])
    columns = [Column("name", msg("Figure"), strong=True), Column("definition", msg("Definition"))]
    return Table(msg("Definitions"), frame, columns)
