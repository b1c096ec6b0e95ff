"""Hands, games and notes in words, each a link to its moment in the replay."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from analyzer.club import statistics
from analyzer.club.kinds import GameKind
from analyzer.club.pages.blocks import Selection
from analyzer.club.pages.scope import day
from analyzer.club.statistics import BREAKDOWNS, Unit, written
from analyzer.club.statistics.figure import result_unit
from analyzer.club.statistics.mistakes import GRADES, note_name
from analyzer.club.statistics.patterns import patterns_of
from analyzer.club.statistics.totals import seat_games
from analyzer.review.results import Note

_PLACE = ["game", "hand", "seat"]


class Line(NamedTuple):
    link: str
    when: str
    where: str = ""
    who: str = ""
    what: str = ""
    detail: str = ""
    amount: str = ""
    place: int | None = None
    grade: str = ""


def lines_of(selection: Selection, rows: pd.DataFrame, amount: str = "net") -> list[Line]:
    """`rows` are a page of what the statistics list: notes, hands or seats of games.

    `amount` is the column whose number ends the line of a hand.
    """
    if rows.empty:
        return []
    if "code" in rows:
        return _notes(selection, rows)
    return _hands(selection, rows, amount) if "hand" in rows else _games(selection, rows)


def _line(selection: Selection, row: dict[Any, Any], **words: Any) -> Line:
    when = day(row["date"]) if row["date"] else "No date"
    who = (
        "" if row["player"] == selection.player and selection.player else row["player"] or "A guest"
    )
    return Line(selection.at.replay(row), when, who=who, **words)


def _records(rows: pd.DataFrame) -> list[dict[Any, Any]]:
    return rows.astype(object).where(rows.notna(), None).to_dict("records")


def _joined(parts: Iterable[object]) -> str:
    return " · ".join(str(part) for part in parts if part)


def _hands(selection: Selection, rows: pd.DataFrame, amount: str) -> list[Line]:
    unit = Unit.SIGNED if amount in ("net", "traded") else Unit.WHOLE
    rows = rows.assign(
        made_of=patterns_of(selection.data, rows),
        how=BREAKDOWNS["ending"].sort(rows),
        distance=BREAKDOWNS["deal_in_shanten"].sort(rows),
        against=BREAKDOWNS["deal_in_winner"].sort(rows),
    )
    return [
        _line(
            selection,
            row,
            where=_joined([row["label"], row["honba"] and f"{row['honba']} honba"]),
            what=_joined([row["how"], row["won"] and _size(row, selection.data.kind)]),
            detail=_joined(_details(row)),
            amount="" if row[amount] is None else written(row[amount], unit),
        )
        for row in _records(rows)
    ]


def _size(row: dict[Any, Any], kind: GameKind) -> str:
    if kind is GameKind.HONG_KONG:
        return "" if row["han"] is None else f"{row['han']} fan"
    if row["limit_name"]:
        return str(row["limit_name"]).title()
    return " ".join(f"{row[unit]} {unit}" for unit in ("han", "fu") if row[unit])


def _details(row: dict[Any, Any]) -> list[object]:
    turn = row["turn"] and f"Turn {row['turn']}"
    if row["won"]:
        return [turn, row["made_of"]]
    riichi = f"Riichi on turn {row['riichi_turn']}" if row["riichi_turn"] else "Riichi"
    own = riichi if row["riichi"] else row["called"] and "Open hand"
    if row["dealt_in"]:
        return [turn, own, row["distance"], row["against"] and f"Winner: {row['against'].lower()}"]
    return [own, row["tenpai"] is not None and ("Tenpai" if row["tenpai"] else "Not tenpai")]


def _games(selection: Selection, rows: pd.DataFrame) -> list[Line]:
    seats, kind = seat_games(selection.data), selection.data.kind
    seats = seats[seats["game"].isin(rows["game"])].sort_values("place", kind="stable")
    at_table: dict[int, list[dict[Any, Any]]] = {}
    for seat in _records(seats):
        at_table.setdefault(seat["game"], []).append(seat)
    lines = []
    for row in _records(rows):
        table = at_table[row["game"]]
        own = next(seat for seat in table if seat["seat"] == row["seat"])
        others = (_with_result(seat, kind) for seat in table if seat is not own)
        points = own["result"] if kind is GameKind.HONG_KONG else own["score"]
        what = "" if points is None else f"{written(points, Unit.STAKES).lstrip('+')} points"
        lines.append(
            _line(
                selection,
                row,
                place=own["place"],
                what=what if own["place"] else "Unfinished",
                detail=f"With {', '.join(others)}",
                amount="" if own["result"] is None else written(own["result"], result_unit(kind)),
            )
        )
    return lines


def _with_result(seat: dict[Any, Any], kind: GameKind) -> str:
    name = seat["player"] or seat["name"] or "a guest"
    return (
        name if seat["result"] is None else f"{name} {written(seat['result'], result_unit(kind))}"
    )


def _notes(selection: Selection, rows: pd.DataFrame) -> list[Line]:
    hands = selection.data.hands
    labels = hands.loc[hands["game"].isin(rows["game"]), [*_PLACE, "label"]]
    rows = rows.merge(labels, on=_PLACE, how="left")
    found = rows["note"] if "note" in rows else _stored(selection, rows)
    return [
        _line(
            selection,
            row,
            where=row["label"] or "",
            what=note_name(row["code"]),
            detail=note.message if note else "",
            grade=row["grade"],
        )
        for row, note in zip(_records(rows), found, strict=True)
    ]


def _stored(selection: Selection, rows: pd.DataFrame) -> list[Note | None]:
    """The tables of statistics keep no more of a note than its place, kind and grade."""

    @cache
    def of_game(game: int) -> dict[tuple[object, ...], Note]:
        review = selection.data.stored_review(game)
        notes = review.notes if review else ()
        return {(note.hand, note.event, note.seat, note.code.value): note for note in notes}

    places = rows[["game", "hand", "event", "seat", "code"]].to_numpy().tolist()
    return [of_game(game).get(tuple(place)) for game, *place in places]


def worst_mistakes(selection: Selection, count: int) -> list[Line]:
    """The gravest first, and within a grade the heaviest."""
    notes = statistics.notes_behind(selection.data, player=selection.player)
    if notes.empty:
        return []
    notes = notes.assign(rank=notes["grade"].astype(object).map(GRADES.index))
    notes = notes[notes["rank"] >= notes["rank"].nlargest(count).min()]
    found = _stored(selection, notes)
    notes = notes.assign(
        note=pd.Series(found, index=notes.index, dtype=object),
        weight=[note.weight if note else 0 for note in found],
    )
    return _notes(selection, notes.nlargest(count, ["rank", "weight"]))
