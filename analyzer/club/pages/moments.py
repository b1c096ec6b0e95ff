"""Hands, games and notes in words, each a link to its moment in the replay."""

from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from analyzer.club import statistics
from analyzer.club.kinds import GameKind
from analyzer.club.pages.blocks import Selection
from analyzer.club.pages.scope import hand_label
from analyzer.club.statistics import BREAKDOWNS, Unit, written
from analyzer.club.statistics.breakdowns import LIMIT_NAMES
from analyzer.club.statistics.figure import COMMA, result_unit
from analyzer.club.statistics.mistakes import GRADE_NAMES, GRADES
from analyzer.club.statistics.patterns import patterns_of
from analyzer.club.statistics.totals import seat_games
from analyzer.engine.prose import say_size
from analyzer.review.names import NOTE_NAMES
from analyzer.review.results import Note
from parsers.messages import day, joined, msg

_PLACE = ["game", "hand", "seat"]
_WINNERS = {
    "riichi": msg("Winner: riichi"),
    "open": msg("Winner: open"),
    "closed": msg("Winner: closed"),
    "no-riichi": msg("Winner: no riichi"),
}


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

    @property
    def grade_name(self) -> str:
        return GRADE_NAMES[self.grade]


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
    when = day(row["date"]) if row["date"] else msg("No date")
    who = (
        ""
        if row["player"] == selection.player and selection.player
        else row["player"] or msg("A guest")
    )
    return Line(selection.at.replay(row), when, who=who, **words)


def _records(rows: pd.DataFrame) -> list[dict[Any, Any]]:
    return rows.astype(object).where(rows.notna(), None).to_dict("records")


def _joined(*parts: str | None) -> str:
    return joined(parts, " · ")


def _hands(selection: Selection, rows: pd.DataFrame, amount: str) -> list[Line]:
    unit = Unit.SIGNED if amount in ("net", "traded") else Unit.WHOLE
    rows = rows.assign(
        made_of=[*map(str, patterns_of(selection.data, rows))],
        how=BREAKDOWNS["ending"].sort(rows),
        distance=BREAKDOWNS["deal_in_shanten"].sort(rows),
    )
    return [
        _line(
            selection,
            row,
            where=_joined(
                hand_label(row["label"]), row["honba"] and msg("{honba} honba", honba=row["honba"])
            ),
            what=_joined(
                BREAKDOWNS["ending"].label(row["how"]),
                row["won"] and _size(row, selection.data.kind),
            ),
            detail=_details(row),
            amount="" if row[amount] is None else written(row[amount], unit),
        )
        for row in _records(rows)
    ]


def _size(row: dict[Any, Any], kind: GameKind) -> str:
    if row["limit_name"] in LIMIT_NAMES:
        return LIMIT_NAMES[row["limit_name"]]
    return "" if row["han"] is None else say_size(row["han"], row["fu"], kind.terms)


def _details(row: dict[Any, Any]) -> str:
    turn = row["turn"] and msg("Turn {turn}", turn=row["turn"])
    if row["won"]:
        return _joined(turn, row["made_of"])
    declared = row["riichi_turn"]
    riichi = msg("Riichi on turn {turn}", turn=declared) if declared else msg("Riichi")
    own = riichi if row["riichi"] else row["called"] and msg("Open hand")
    if row["dealt_in"]:
        distance = BREAKDOWNS["deal_in_shanten"].label(row["distance"])
        return _joined(turn, own, distance, _WINNERS.get(row["winner_state"]))
    ready = msg("Tenpai") if row["tenpai"] else msg("Not tenpai")
    return _joined(own, None if row["tenpai"] is None else ready)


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
        points = own["score" if kind.rules.has_uma else "result"]
        amount = written(points, Unit.STAKES).lstrip("+")
        what = "" if points is None else msg("{points} points", points=amount)
        lines.append(
            _line(
                selection,
                row,
                place=own["place"],
                what=what if own["place"] else msg("Unfinished"),
                detail=msg("With {players}", players=joined(others, COMMA)),
                amount="" if own["result"] is None else written(own["result"], result_unit(kind)),
            )
        )
    return lines


def _with_result(seat: dict[Any, Any], kind: GameKind) -> str:
    name = seat["player"] or seat["name"] or msg("a guest")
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
            where=hand_label(row["label"] or ""),
            what=NOTE_NAMES[row["code"]],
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
