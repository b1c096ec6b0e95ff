"""Sheets that give only final scores, in three layouts."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from parsers.errors import ReadError
from parsers.formats.sheets import cells
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.headers import SEATS, Header, Layout, cell_at, plain_word
from parsers.formats.sheets.scores import final_scores, readings
from parsers.formats.sheets.sheet import ASSUMED, Sheet, assumed
from parsers.model.record import Record
from parsers.model.rules import RiichiRules, Rules
from parsers.model.rules.presets import SANMA_SUFFIX, preset
from parsers.model.words import quote

# Without rules, the scores' sum picks among these; the first stands where none fits.
_DEFAULTS = {4: ("ema", "tenhou", "hkos"), 3: ("tenhou" + SANMA_SUFFIX, "ema" + SANMA_SUFFIX)}
_SAMPLE = 50  # games
_TIE = "Equal scores were ranked in the order of the sheet, taken as the order of the seats."


class Entry(NamedTuple):
    player: str
    score: str


class Game(NamedTuple):
    rows: list[Row]
    entries: list[Entry]


def read(sheet: Sheet) -> Iterator[Record | ReadError]:
    games = [game for game in _games(sheet) if game.entries]
    rules_for = cache(partial(_best_fit, sheet, games))
    for game in games:
        try:
            yield _record(sheet, game, rules_for)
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
            entries = _filled([_entry(header, row, f" {slot}") for slot in range(4)])
        else:
            entries = [Entry(header.row.cells[c], cell_at(row, c)) for c in header.members]
            entries = [entry for entry in entries if not cells.is_blank(entry.score)]
        yield Game([row], entries)


def _entry(header: Header, row: Row, slot: str) -> Entry:
    kind = "result" if _gives_results(header) else "score"
    return Entry(header.cell(row, f"player{slot}"), header.cell(row, kind + slot))


def _filled(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not all(map(cells.is_blank, entry))]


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
    seats = sheet.options.rules.rules.seats if sheet.options.rules else 4
    for rows in groups.values():
        # Several games under one label are taken a table at a time. Their sums will tell.
        size = next((n for n in (seats, 4, 3) if len(rows) % n == 0), len(rows))
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _best_fit(sheet: Sheet, games: list[Game], seats: int) -> tuple[Rules, bool]:
    """The rules under which most of the sheet's games add up, and whether anybody stated them."""
    uma_included = _uma_included(sheet)
    stated = sheet.stated_rules(seats, None if seats == 4 else False)  # only riichi has three
    choices = stated or [preset(name) for name in _DEFAULTS[seats]]
    fits: Counter[Rules] = Counter()
    for game in [game for game in games if len(game.entries) == seats][:_SAMPLE]:
        typed = [entry.score for entry in game.entries]
        for rules in choices:
            with suppress(ReadError):
                # Gains and losses add up under any rules, so they are no ground for a guess.
                if stated or any(map(sum, readings(typed))):
                    final_scores(typed, rules, uma_included)
                    fits[rules] += 1
    return max(choices, key=lambda rules: fits[rules]), bool(stated)


def _uma_included(sheet: Sheet) -> bool | None:
    told = sheet.options.uma_included
    return True if told is None and _gives_results(sheet.header) else told


def _record(sheet: Sheet, game: Game, rules_for: Callable[[int], tuple[Rules, bool]]) -> Record:
    for row in game.rows:
        sheet.check_width(row)
    for player, score in game.entries:
        if not player:
            raise ReadError(f"the score {quote(score)} has no player")
        if cells.is_blank(score):
            raise ReadError(f"{quote(player)} has no score")
    players = tuple(sheet.player(entry.player) for entry in game.entries)
    cells.check_players(players)
    date, (rules, stated) = sheet.date(game.rows[0]), rules_for(len(players))
    scores = final_scores([entry.score for entry in game.entries], rules, _uma_included(sheet))
    by_seat = isinstance(rules, RiichiRules) and rules.ties == "seat"
    remarks = [] if stated else [assumed(rules)]
    remarks += [_TIE] if by_seat and len(set(scores)) < len(scores) else []
    return Record(
        rules=rules,
        players=players,
        finished=True,
        final_scores=scores,
        date=date,
        unstated=() if stated else (ASSUMED,),
        remarks=tuple(remarks),
        rows=(game.rows[0].number,),
    )
