"""Which tables a file has, how each is laid out, and which of them hold no games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parsers.formats.sheets.account import Account
from parsers.formats.sheets.cells import Kind, kind
from parsers.formats.sheets.grids import Grid, Row
from parsers.formats.sheets.proposing.proposal import propose
from parsers.formats.sheets.questions import PassedOver, Place, Problem, Question
from parsers.formats.sheets.sections import Section, Titles, sections
from parsers.formats.sheets.sheet import Sheet
from parsers.formats.sheets.sums import are_gains, figures_in
from parsers.messages import msg
from parsers.model.record import Record
from parsers.model.spelling import quote
from parsers.sheet_layout import Role, Table, Topic

NO_HEADER = msg(
    "No row is the header of a score sheet, such as Date, Game, Player, Score, and no columns "
    "add up as the scores of a game do. A sheet of riichi hands needs East, South, West, "
    "North and Winner"
)
_UNDATED = msg("these rows have no dates, unlike the others. They may be games, or only sums")


class Part(NamedTuple):
    section: Section
    table: Table | None  # None if it is no score sheet
    fit: int = 0  # how much of it adds up


def parts_of(grids: Sequence[Grid], account: Account) -> list[Part]:
    """Each grid that is to be read, as it stands, or turned if its games run across."""
    wanted = [grid for grid in grids if _is_wanted(grid, account)]
    by_grid: dict[int, list[Part]] = {}
    for part in _proposed([section for grid in wanted for section in sections(grid)], account):
        by_grid.setdefault(id(part.section.grid), []).append(part)
    return [part for parts in by_grid.values() for part in _turned(parts, account) or parts]


def _is_wanted(grid: Grid, account: Account) -> bool:
    answer = account.answer(Topic.TAB, grid.name)
    return answer == "read" if answer else not grid.hidden


def _turned(upright: Sequence[Part], account: Account) -> list[Part] | None:
    for part in upright:
        labelled = part.table and {c.role for c in part.table.columns} & {Role.DATE, Role.GAME}
        if part.table and (labelled or not _lists_each_once(part)):
            return None
    turned = list(_proposed(sections(upright[0].section.grid.turned()), account))
    sheets = [
        Sheet(p.section, p.table, account) for p in turned if p.table and not _lists_each_once(p)
    ]
    # Turned, standings would pass for one game. Then only a date says that they are one.
    has_games = any(len(sheet.lines) > 1 or sheet.is_dated for sheet in sheets)
    better = sum(part.fit for part in turned) >= max(sum(part.fit for part in upright), 1)
    return turned if has_games and better else None


def _proposed(found: Sequence[Section], account: Account) -> Iterator[Part]:
    """Tabs with one header are proposed together: a month may be too little to go by."""
    keys = [tuple(section.titles.items()) or id(section) for section in found]
    alike: dict[object, list[Section]] = {}
    for key, section in zip(keys, found, strict=True):
        alike.setdefault(key, []).append(section)
    proposals = {key: propose(_pooled(group), account) for key, group in alike.items()}
    for key, section in zip(keys, found, strict=True):
        yield Part(section, *(proposals[key] or (None, 0)))


def _pooled(group: Sequence[Section]) -> Section:
    rows: list[Row] = []
    repeats: dict[int, Titles] = {}
    for section in group:
        shift = rows[-1].number + 1 if rows else 0
        rows += [Row(number + shift, cells) for number, cells in section.rows]
        repeats |= {number + shift: titles for number, titles in section.repeats.items()}
    return group[0]._replace(rows=rows, repeats=repeats)


def _lists_each_once(part: Part) -> bool:
    """As standings do, or a list of members."""
    columns = part.table.columns if part.table else ()
    names = [c.index for c in columns if c.role is Role.PLAYER and c.of is None]
    typed = [row.cells[at] for row in part.section.rows for at in names if at in row.cells]
    return bool(names) and len(set(typed)) == len(typed)


def sheets_of(parts: Sequence[Part], account: Account) -> list[Sheet]:
    """The tables that hold games. Standings add up too, but they have no dates."""
    found = [(part, Sheet(part.section, part.table, account)) for part in parts if part.table]
    sheets = [sheet for part, sheet in found if not _are_standings(part, sheet)]
    sheets = sheets or [sheet for _, sheet in found]
    dated = [sheet for sheet in sheets if sheet.is_dated]
    tabs, headers = {sheet.tab for sheet in dated}, {sheet.table.titles for sheet in dated}

    def waits(sheet: Sheet) -> bool:
        if not dated or sheet.is_dated or sheet.table.titles in headers or not sheet.lines:
            return False
        if sheet.tab in tabs:
            return bool([line for line in sheet.lines if sheet.holds_back(line, _UNDATED)])
        place = Place(sheet.tab)
        return not account.ask(Question(Topic.TAB, sheet.tab, _UNDATED, ("read", "skip"), place))

    return [sheet for sheet in sheets if not waits(sheet)]


def _are_standings(part: Part, sheet: Sheet) -> bool:
    if not _lists_each_once(part) or sheet.account.answer(Topic.TAB, sheet.tab) == "read":
        return False
    if sheet.has(Role.GAME) or sheet.has(Role.HAND) or sheet.is_dated:
        return not part.fit and len(sheet.lines) > 4
    # Scores that add up to the starting points are a game's, whatever the tab is for.
    return not part.fit or are_gains(
        figures_in([sheet.cell(line, sheet.main) for line in sheet.lines])
    )


def account_for_the_rest(
    grids: Sequence[Grid],
    parts: Sequence[Part],
    sheets: Sequence[Sheet],
    games: Sequence[Record],
    account: Account,
) -> None:
    """Every filled row, column and tab that gave no game is listed, or asked about."""
    players = {player for game in games for player in game.players}
    read, tabs = {id(sheet.section) for sheet in sheets}, {sheet.tab for sheet in sheets}
    asked = {(one.place.tab, one.place.rows) for one in account.questions if one.text == _UNDATED}
    for section in (part.section for part in parts if id(part.section) not in read):
        tab, rows = section.grid.name, (*section.header, *section.rows)
        place = Place(tab, tuple(row.number for row in rows), section.grid.across)
        cause = msg(
            "these rows may hold games, but they cannot be read. {no_header}", no_header=NO_HEADER
        )
        if {(tab, ()), (tab, place.rows[-1:])} & asked:
            continue
        if not _may_hold_games(section, players):
            account.passed_over.append(PassedOver(place if tab in tabs else Place(tab)))
        elif tab in tabs or account.answer(Topic.TAB, tab):
            account.problems.append(Problem(place, cause))
        else:
            account.ask(Question(Topic.TAB, tab, cause, ("skip",), Place(tab)))
    for sheet in sheets:
        account.passed_over += sheet.passed_over()
    for grid in grids:
        if account.answer(Topic.TAB, grid.name) == "skip":
            account.passed_over.append(PassedOver(Place(grid.name)))
        elif grid.hidden and grid.rows:
            text = msg("the tab {name} is hidden, so it was not read", name=quote(grid.name))
            assumed = "skip" if sheets else None
            account.ask(Question(Topic.TAB, grid.name, text, ("read", "skip"), assumed=assumed))


def _may_hold_games(section: Section, players: set[str]) -> bool:
    """Whether rows that cannot be read have figures, and other tabs' players over and over."""
    cells = [cell for row in section.rows for cell in row.cells.values()]
    kinds, named = Counter(map(kind, cells)), Counter(cell for cell in cells if cell in players)
    heading = len(players & {*section.titles.values()}) >= 3
    on_a_day: Counter[str] = Counter()
    for row in section.rows:
        days = (cell for cell in row.cells.values() if kind(cell) is Kind.DATE)
        on_a_day.update(dict.fromkeys(days, len(players & {*row.cells.values()}) + 3 * heading))
    # A table of who beat whom has each name twice, and no date.
    often = max(named.values(), default=0) + heading >= 3
    return kinds[Kind.NUMBER] >= 3 and (often or max(on_a_day.values(), default=0) >= 3)
