"""The columns of a sheet that has a row for each hand's outcome."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from parsers.formats.sheets import words
from parsers.formats.sheets.cells import Kind, name, number, seats_named
from parsers.formats.sheets.grids import Row
from parsers.formats.sheets.proposing.evidence import Evidence, Field, Plan, Seen
from parsers.formats.sheets.proposing.seats import seat_plan, titled_seats
from parsers.formats.sheets.sums import Figures, are_gains, figures_in, unit_of_gains
from parsers.model.names import likeness
from parsers.sheet_layout import Column, Owner, Role

OF_A_HAND = frozenset({Role.OUTCOME, Role.DISCARDER, Role.HAN, Role.FU, Role.FAN})
NAMING = (Role.DISCARDER, Role.WINNER, Role.RIICHI, Role.TENPAI, Role.OFFENDER, Role.LIABLE)
VALUES = (Role.HAN, Role.FAN, Role.POINTS)
_FU = {20, 25, *range(30, 120, 10)}


def hand_columns(evidence: Evidence) -> list[Column] | None:
    """None if the rows are not the outcomes of hands, or tell only what each player gained."""
    names = titled_seats(evidence)
    plan = seat_plan(evidence, names) if names else Plan(evidence.roles, {}, [])
    players = list(dict.fromkeys(name(cell) for seen in names.values() for cell in seen.cells))
    taken = {
        *plan.roles,
        *(s.at for f in (names, *(f.columns for f in plan.fields)) for s in f.values()),
    }
    left = [seen for seen in evidence.columns.values() if seen.at not in taken]
    known = set(map(likeness, players))
    members: dict[Owner, Seen] = {
        s.text: s for s in left if likeness(s.text) in known and (s.member or not s.role)
    }
    left = [seen for seen in left if seen.text not in members]
    fields = [*plan.fields, *([Field(words.Title(), members)] if members else [])]
    roles = _by_title(left)
    if not OF_A_HAND & {*roles.values()}:
        return None
    untitled = [s for s in left if s.at not in roles and s.cells and s.role is not Role.IGNORE]
    roles |= _by_cells(evidence.sample, players, untitled, roles)
    has = set(roles.values())
    if not names:  # Hong Kong payments need no seats
        figures = [seen for seen in untitled if seen.kind is Kind.NUMBER]
        sound = {Role.WINNER, Role.FAN} <= has and len(figures) < 3
    else:
        is_whole = has & {Role.OUTCOME, Role.DISCARDER} and has & {*VALUES}
        sound = bool(has & {Role.WINNER, Role.UNKNOWN}) and bool(is_whole or not fields)
    if not sound:
        return None
    rest = {s.at: Role.IGNORE if s.title.role is Role.IGNORE else Role.UNUSED for s in left}
    changes = next((field for field in fields if _holds_changes(evidence.sample, field)), None)
    columns = evidence.columns_of(
        plan._replace(roles={**plan.roles, **rest, **roles}),
        [(field, Role.CHANGE if field is changes else Role.UNUSED) for field in fields],
    )
    gains = _figures(evidence.sample, changes) if changes else []
    unit = unit_of_gains(gains, by_hand=True) if gains else None
    return [replace(c, unit=unit) if c.role is Role.CHANGE else c for c in columns]


def _by_title(columns: Sequence[Seen]) -> dict[int, Role]:
    """Of two columns for one role, the second is asked about, unless the first was told."""
    firsts: dict[Role, Seen] = {}
    roles: dict[int, Role] = {}
    for seen in sorted(columns, key=lambda seen: (not seen.told, not seen.title.exact)):
        role = _meaning(seen)
        if role not in (*OF_A_HAND, *NAMING, *VALUES):
            roles |= {seen.at: role} if seen.told and role else {}
        elif firsts.setdefault(role, seen) is seen:
            roles[seen.at] = role
        elif seen.title.exact and seen.cells and not firsts[role].told:
            roles[seen.at] = Role.UNKNOWN
    return roles


def _meaning(seen: Seen) -> Role | None:
    role = Role.POINTS if seen.role is Role.SCORE else seen.title.role
    if seen.told:
        return role
    has_outcomes = seen.share(lambda cell: words.plain(cell) in words.OUTCOMES) > 0.5
    if (has_outcomes and role not in NAMING) or (
        role is Role.RESULT and seen.kind is not Kind.NUMBER
    ):
        return Role.OUTCOME
    # "Winner's tiles" and "Riichi count" name nobody.
    return None if role in NAMING and seen.kind is Kind.NUMBER and not seen.role else role


def _by_cells(
    rows: Sequence[Row], players: Sequence[str], columns: Sequence[Seen], roles: Mapping[int, Role]
) -> dict[int, Role]:
    """A column that names players says who pays or is paid, so it is never just passed over."""
    at_of = {role: at for at, role in roles.items()}

    def pays(row: Row, column: int) -> bool:
        outcome, winner, named = (
            row.cells.get(at, "")
            for at in (at_of.get(Role.OUTCOME, -1), at_of.get(Role.WINNER, -1), column)
        )
        how = words.OUTCOMES.get(words.plain(outcome))
        if len(seats_named(named, players) or ()) != 1:
            return how != "ron"
        return how in (None, "ron") and winner not in ("", named)

    texts = (seen for seen in columns if seen.kind is Kind.TEXT and players)
    naming = [seen.at for seen in texts if seen.share(lambda c: seats_named(c, players)) > 0.4]
    found = dict.fromkeys(naming, Role.UNKNOWN)
    payers = [at for at in naming if all(pays(row, at) for row in rows)]
    if len(payers) == 1 and Role.DISCARDER not in at_of:
        found[payers[0]] = Role.DISCARDER
    elif len(naming) == 1 and Role.WINNER not in at_of and Role.DISCARDER in at_of:
        found[naming[0]] = Role.WINNER
    for seen in columns:
        if seen.kind is not Kind.NUMBER or seen.title.role not in (None, Role.PENALTY):
            continue
        lacks_fu = Role.HAN in at_of and Role.FU not in (*at_of, *found.values())
        if lacks_fu and seen.share(lambda cell: number(cell) in _FU) == 1:
            found[seen.at] = Role.FU
        elif (seen.title.role or not at_of.keys() & VALUES) and seen.share(number):
            found[seen.at] = Role.UNKNOWN
    return found


def _figures(rows: Sequence[Row], field: Field) -> list[Figures]:
    typed = ([row.cells.get(seen.at, "") for seen in field.columns.values()] for row in rows)
    return list(filter(any, map(figures_in, typed)))


def _holds_changes(rows: Sequence[Row], field: Field) -> bool:
    if field.told or field.title.role not in (Role.CHANGE, None):
        return field.title.role is Role.CHANGE
    figures = _figures(rows, field)
    return sum(map(are_gains, figures)) * 2 > len(figures)
