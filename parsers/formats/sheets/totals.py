"""Sheets that give only final scores, in three layouts."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from parsers.errors import ReadError
from parsers.formats.sheets import cells
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.headers import SEATS, SLOTS, Header, Layout, plain_word, who_played
from parsers.formats.sheets.scores import final_scores, readings, stated_results
from parsers.formats.sheets.sheet import Sheet
from parsers.model.record import ASSUMED, Record
from parsers.model.rules import RiichiRules, Rules
from parsers.model.rules.house import assumed
from parsers.model.rules.presets import SANMA_SUFFIX, preset
from parsers.model.words import quote

# Without rules, the scores' sum picks among these; the first stands where none fits.
_DEFAULTS = {4: ("ema", "tenhou", "hkos"), 3: ("tenhou" + SANMA_SUFFIX, "ema" + SANMA_SUFFIX)}
_SAMPLE = 50  # games
_TIE = "Equal scores were ranked in the order of the sheet, taken as the order of the seats."


class Entry(NamedTuple):
    player: str
    score: str
    row: Row


class Game(NamedTuple):
    rows: list[Row]
    entries: list[Entry]


def read(sheet: Sheet) -> Iterator[Record | ReadError]:
    games = [game for game in _games(sheet) if game.entries]
    rules_for = cache(partial(_best_fit, sheet, games))
    for game in games:
        try:
            yield _fault_of_row(sheet, game) or _record(sheet, game, rules_for)
        except ReadError as error:
            yield sheet.fault(error, game.rows)


def _games(sheet: Sheet) -> Iterator[Game]:
    header = sheet.header
    if header.layout is Layout.ROW_PER_PLAYER:
        for rows in _rows_of_games(sheet):
            seated = sorted(rows, key=lambda r: SEATS.get(plain_word(header.cell(r, "seat")), 0))
            yield Game(rows, _filled([_entry(header, row, "") for row in seated]))
        return
    for row in sheet.filled_down("date"):
        if header.layout is Layout.ROW_PER_GAME:
            entries = _filled([_entry(header, row, f" {slot}") for slot in SLOTS])
        else:
            played = who_played(row, header.members)
            entries = [Entry(header.row.cells[c], row.cells[c], row) for c in played]
        yield Game([row], entries)


def _entry(header: Header, row: Row, slot: str) -> Entry:
    kind = "result" if _gives_results(header) else "score"
    return Entry(header.cell(row, f"player{slot}"), header.cell(row, kind + slot), row)


def _filled(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not all(map(cells.is_blank, entry[:2]))]


def _gives_results(header: Header) -> bool:
    kinds = {meaning.partition(" ")[0] for meaning in header.columns}
    return "result" in kinds and "score" not in kinds


def _rows_of_games(sheet: Sheet) -> Iterator[list[Row]]:
    """Rows belong together by date, game and table, however the sheet is sorted."""
    header = sheet.header
    groups: dict[tuple[object, ...], list[Row]] = {}
    for row in sheet.filled_down("date", "game", "table", "time"):
        try:
            date: object = sheet.date(row)
        except ReadError:
            date = header.cell(row, "date")
        groups.setdefault((date, sheet.label(row)), []).append(row)
    for rows in groups.values():
        yield from _tables(sheet, rows) if len(rows) > 4 else [rows]


def _tables(sheet: Sheet, rows: list[Row]) -> list[list[Row]]:
    """Several games under one label. Their sums part them, from either end up to a mistake."""
    first = list(_sound_tables(sheet, rows))
    rest = rows[sum(map(len, first)) :]
    last = [table[::-1] for table in _sound_tables(sheet, rest[::-1])][::-1]
    rest = rest[: len(rest) - sum(map(len, last))]
    size = next((n for n in _sizes(sheet) if len(rest) % n == 0), len(rest))
    return [*first, *(rest[start : start + size] for start in range(0, len(rest), size)), *last]


def _sizes(sheet: Sheet) -> tuple[int, int]:
    return (3, 4) if sheet.options.rules and sheet.options.rules.rules.seats == 3 else (4, 3)


def _sound_tables(sheet: Sheet, rows: list[Row]) -> Iterator[list[Row]]:
    start = 0
    while table := next(
        (
            rows[start : start + n]
            for n in _sizes(sheet)
            if _is_game(sheet, rows[start : start + n])
        ),
        None,
    ):
        yield table
        start += len(table)


def _is_game(sheet: Sheet, rows: list[Row]) -> bool:
    entries = [_entry(sheet.header, row, "") for row in rows]
    with suppress(ReadError):
        cells.check_players([entry.player for entry in entries])
        return any(_adds_up(sheet, entries, rules) for rules in _choices(sheet, len(rows))[0])
    return False


def _adds_up(sheet: Sheet, entries: list[Entry], rules: Rules) -> bool:
    with suppress(ReadError):
        final_scores([entry.score for entry in entries], rules, _uma_included(sheet))
        return True
    return False


def _choices(sheet: Sheet, seats: int) -> tuple[list[Rules], bool]:
    """The rules that a game may be under, and whether anybody stated them."""
    stated = sheet.stated_rules(seats, None if seats == 4 else False)  # only riichi has three
    return stated or [preset(name) for name in _DEFAULTS[seats]], bool(stated)


def _best_fit(sheet: Sheet, games: list[Game], seats: int) -> tuple[Rules, bool]:
    """Of the `_choices`, the rules under which most of the sheet's games add up."""
    choices, stated = _choices(sheet, seats)
    fits: Counter[Rules] = Counter()
    for _, entries in [game for game in games if len(game.entries) == seats][:_SAMPLE]:
        with suppress(ReadError):
            # Gains and losses add up under any rules, so they are no ground for a guess.
            if stated or any(map(sum, readings([entry.score for entry in entries]))):
                fits.update(rules for rules in choices if _adds_up(sheet, entries, rules))
    return max(choices, key=lambda rules: fits[rules]), stated


def _uma_included(sheet: Sheet) -> bool | None:
    told = sheet.options.uma_included
    return True if told is None and _gives_results(sheet.header) else told


def _fault_of_row(sheet: Sheet, game: Game) -> ReadError | None:
    """A fault that lies in one row is named by that row, not by all of its game's."""
    for player, score, row in game.entries:
        try:
            sheet.check_width(row)
            if not player:
                raise ReadError(f"the score {quote(score)} has no player")
            if cells.is_blank(score):
                raise ReadError(f"{quote(player)} has no score")
            if not cells.is_number(score):
                raise ReadError(f"the score {quote(score)} is not a number")
        except ReadError as error:
            return sheet.fault(error, [row])
    return None


def _record(sheet: Sheet, game: Game, rules_for: Callable[[int], tuple[Rules, bool]]) -> Record:
    players = tuple(sheet.player(entry.player) for entry in game.entries)
    cells.check_players(players)
    date, (rules, stated) = sheet.date(game.rows[0]), rules_for(len(players))
    typed = [entry.score for entry in game.entries]
    scores = final_scores(typed, rules, _uma_included(sheet))
    by_seat = isinstance(rules, RiichiRules) and rules.ties == "seat"
    remarks = [] if stated else [assumed(rules)]
    remarks += [_TIE] if by_seat and scores and len(set(scores)) < len(scores) else []
    return Record(
        rules=rules,
        players=players,
        finished=True,
        final_scores=scores,
        final_results=None if scores else stated_results(typed),
        date=date,
        unstated=() if stated else (ASSUMED,),
        remarks=tuple(remarks),
        rows=(game.rows[0].number,),
        tab=sheet.name,
    )
