"""What there is to go by in proposing a layout: each column's title and cells, and trial sums."""

import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from parsers.formats.sheets import words
from parsers.formats.sheets.account import Account
from parsers.formats.sheets.cells import Kind, is_blank, kind, lacks_year, number
from parsers.formats.sheets.days import some_moment
from parsers.formats.sheets.entries import Entries, figures, tables
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.sections import Section
from parsers.formats.sheets.sheet import Sheet
from parsers.formats.sheets.sums import Figures, Sum, figures_in, sum_of
from parsers.formats.sheets.words import Title
from parsers.sheet_layout import Column, Owner, Role, Table, Topic, letter

WHEN = (Role.DATE, Role.TIME, Role.TIMESTAMP, Role.YEAR, Role.MONTH)
WHICH = (Role.GAME, Role.TABLE, Role.HAND)
MOST_TRIED = 12  # columns, for one role
_DAYS = re.compile(r"4\d{4}([.,]\d+)?")
_DAY = datetime.timedelta(days=1)
_SAMPLE = 200  # rows, games, and cells of a column
_CELLS_TO_TRY = 4000
_CELLS_TO_GROUP = 100_000  # a sheet that is sorted by player shows no game in its first rows


class Seen(NamedTuple):
    """A column. Where the user or a stored layout has `told` its role, that is its title's."""

    at: int
    text: str
    title: Title
    kind: Kind
    cells: list[str]
    told: bool = False
    member: bool = False  # it is told to be a member's

    @property
    def role(self) -> Role | None:
        """Only if the title says nothing else, since a name may hold any word."""
        return self.title.role if self.title.exact else None

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.cells) / max(len(self.cells), 1)


class Field(NamedTuple):
    """One figure of every player: a column for each seat or member, or one for all."""

    title: Title
    columns: Mapping[Owner, Seen]
    told: bool = False


def field_of(columns: Mapping[Owner, Seen], title: Title | None = None) -> Field:
    """What is told of one of its columns holds for all."""
    for seen in columns.values():
        if seen.told and seen.role is not Role.MEMBER:
            return Field(seen.title, columns, told=True)
    roles = [seen.title.role for seen in columns.values()]
    usual = max((seen.title for seen in columns.values()), key=lambda one: roles.count(one.role))
    return Field(title or usual, columns)


class Plan(NamedTuple):
    """Where the players are, and which columns are theirs."""

    roles: Mapping[int, Role]  # of columns that are nobody's
    names: Mapping[Owner, Seen]
    fields: list[Field]


class Trial(NamedTuple):
    """The first games, read by a plan with one field for the scores."""

    plan: Plan
    main: Field
    sheet: Sheet
    games: list[Entries]
    scores: list[Figures]
    sums: list[Sum]

    @property
    def fit(self) -> int:
        return sum(one.weight * len(game) for one, game in zip(self.sums, self.games, strict=True))

    @property
    def share(self) -> float:
        """Of the players' figures, in games that add up."""
        return self.fit / 2 / max(sum(map(len, self.games)), 1)

    @property
    def adds_up(self) -> bool:
        return self.share >= 1 / 3

    @property
    def usual_sum(self) -> Sum:
        if Sum.START in self.sums or Sum.ZERO in self.sums:
            return max((Sum.START, Sum.ZERO), key=self.sums.count)
        return Sum.START if sum(map(sum, self.scores)) > 0 else Sum.ZERO


class Evidence:
    def __init__(self, section: Section, account: Account) -> None:
        self.section, self.account = section, account
        titles = frozenset(section.titles.values())
        self.stored = next((t for t in account.layout.tables if t.suits(titles)), None)
        rows = [
            row
            for row in section.rows
            if row.number not in section.repeats
            and len(row.cells) > 1
            and words.role_of(next(iter(row.cells.values()))) is not Role.TOTAL
        ]
        self.sample = _first(rows, _CELLS_TO_TRY)[:_SAMPLE]
        typed: dict[int, list[str]] = {at: [] for at in section.titles}
        for row in rows:
            for at, cell in row.cells.items():
                if len(found := typed.setdefault(at, [])) < _SAMPLE and not is_blank(cell):
                    found.append(cell)
        stored = list(self.stored.columns if self.stored else ())
        self.columns = {at: self._seen(at, typed[at], stored) for at in sorted(typed)}
        self.roles = self._when_and_which()

    def weight(self, cells: Sequence[str]) -> int:
        """How well the numbers pass for one game's."""
        return sum_of(figures_in(cells, self.account.starts), self.account.starts).weight

    def columns_of(self, plan: Plan, roles: Iterable[tuple[Field, Role]]) -> list[Column]:
        found = {at: Column(at, self.columns[at].text, role) for at, role in plan.roles.items()}
        for owned, role in ((plan.names, Role.PLAYER), *((f.columns, r) for f, r in roles)):
            found |= {seen.at: Column(seen.at, seen.text, role, of) for of, seen in owned.items()}
        return list(found.values())

    def trial(self, plan: Plan, main: Field) -> Trial:
        losses = [(field, Role.MINUS) for field in plan.fields if field.title.role is Role.MINUS]
        table = Table(columns=tuple(self.columns_of(plan, [*losses, (main, Role.SCORE)])))
        names = plan.names[None].cells if None in plan.names else []
        is_sorted = sum(one == other for one, other in pairwise(names)) * 2 > len(names)
        rows = _first(self.section.rows, _CELLS_TO_GROUP if is_sorted else _CELLS_TO_TRY)
        sheet = Sheet(self.section._replace(rows=rows), table, self.account)
        games = tables(sheet)[:_SAMPLE]
        scores = [figures(sheet, game, Role.SCORE) for game in games]
        sums = [sum_of(one, self.account.starts) for one in scores]
        for at, game in enumerate(games if None in plan.names else ()):
            if len({entry.player for entry in game} - {""}) < len(game):
                sums[at] = Sum.WRONG  # these are no names
        return Trial(plan, main, sheet, games, scores, sums)

    def _seen(self, at: int, cells: list[str], stored: list[Column]) -> Seen:
        text, kinds = self.section.titles.get(at, ""), Counter(map(kind, cells))
        usual = max((Kind.NUMBER, Kind.DATE, Kind.TIME, Kind.TEXT), key=kinds.__getitem__)
        seen = Seen(at, text, words.title(text), usual if cells else Kind.BLANK, cells)
        before = next((c for c in stored if c.title == text and (text or c.index == at)), None)
        if before:
            stored.remove(before)  # the next of this title has its own
        if said := words.told_title(self._answer(at, text) or ""):
            role, slot, member = said.role or Role.PLAYER, said.slot, said.role is Role.MEMBER
        elif before and before.role not in (Role.UNUSED, Role.UNKNOWN):
            role, member = before.role, isinstance(before.of, str)
            slot = before.of if isinstance(before.of, int) and seen.title.slot is None else None
        else:
            return seen
        title = seen.title._replace(role=role, exact=True)
        title = title if slot is None else title._replace(wind=slot)
        return seen._replace(title=title, told=True, member=member)

    def _answer(self, at: int, text: str) -> str | None:
        """A column is named by its title, or by its letter where that is no title."""
        names = [text] if letter(at) in self.section.titles.values() else [letter(at), text]
        answers = (self.account.answer(Topic.COLUMN, name) for name in names if name)
        return next(filter(None, answers), None)

    def _are_rivals(self, one: Seen, other: Seen) -> bool:
        """Whether two columns of dates disagree, and no title says which is the day of play."""
        rows = ([some_moment(row.cells.get(s.at, "")) for s in (one, other)] for row in self.sample)
        apart = any(first and second and abs(first - second) >= _DAY for first, second in rows)
        return apart and _merit_as_date(one) == _merit_as_date(other)

    def _when_and_which(self) -> dict[int, Role]:
        columns = self.columns.values()
        roles = {s.at: s.role for s in columns if s.told and s.role and s.role in (*WHEN, *WHICH)}
        dates = sorted((s for s in columns if not s.told and _holds_dates(s)), key=_merit_as_date)
        for seen in dates:
            sent = Role.TIMESTAMP if seen.title.role is Role.TIMESTAMP else Role.UNUSED
            roles[seen.at] = next(r for r in (Role.DATE, sent, Role.UNUSED) if _is_free(r, roles))
        if dates[1:] and roles[dates[0].at] is Role.DATE and self._are_rivals(*dates[:2]):
            roles[dates[1].at] = Role.UNKNOWN
        for seen in columns:
            if seen.told or seen.at in roles:
                continue
            if seen.kind is Kind.TIME and seen.title.role in (Role.TIME, Role.DATE, None):
                roles[seen.at] = Role.TIME if _is_free(Role.TIME, roles) else Role.UNUSED
            elif _holds_hands(seen):
                roles[seen.at] = Role.HAND
            elif seen.role in (Role.YEAR, Role.MONTH, *WHICH) and seen.title.slot is None:
                roles[seen.at] = seen.role
        return roles


def _first(rows: Sequence[Row], cells: int) -> list[Row]:
    sizes = takewhile(lambda size: size <= cells, accumulate(len(row.cells) for row in rows))
    return list(rows[: len(list(sizes))])


def _is_free(role: Role, roles: Mapping[int, Role]) -> bool:
    return role is Role.UNUSED or role not in roles.values()


def _holds_dates(seen: Seen) -> bool:
    role = seen.title.role
    if seen.kind is Kind.DATE:  # 1-2 may be the second game of the first table
        is_label = role in WHICH and seen.share(lacks_year) > 0
        return not is_label and role not in (Role.IGNORE, Role.MONTH)
    # A spreadsheet's count of days. Scores of that size are whole hundreds.
    if role in (None, *WHEN) and seen.share(_DAYS.fullmatch) == 1:
        return seen.role is Role.DATE or seen.share(lambda cell: (number(cell) or 0) % 100) > 0.5
    # A program's count of seconds, or dates that cannot be read.
    weekdays = seen.kind is Kind.TEXT and seen.share(str.isalpha) > 0.5
    titled = seen.role in (Role.DATE, Role.TIMESTAMP) and seen.title.slot is None
    return titled and not weekdays and seen.kind is not Kind.TIME


def _merit_as_date(seen: Seen) -> tuple[bool, bool, bool]:
    """The best first. A form notes when it was sent, which may be days after the game."""
    role = seen.title.role
    return seen.kind is not Kind.DATE, role is Role.TIMESTAMP, role is not Role.DATE


def _holds_hands(seen: Seen) -> bool:
    """Such as "East 1" and "東2局". Untitled, E1 could be a table."""
    if seen.kind is not Kind.TEXT or seen.title.role not in (None, Role.SEAT, Role.GAME):
        return False
    labels = {(title.wind, title.ordinal) for title in map(words.title, seen.cells[:12])}
    titled = seen.title.role is not None or any(len(cell) > 2 for cell in seen.cells[:12])
    return (0, 0) in labels and (titled or {(0, 1), (0, 2)} <= labels)
