"""Sheets with columns of names: one for each seat, or one with a row for each player."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from parsers.formats.sheets import words
from parsers.formats.sheets.cells import Kind, kind
from parsers.formats.sheets.proposing.evidence import MOST_TRIED, Evidence, Plan, Seen, field_of
from parsers.model.names import likeness
from parsers.sheet_layout import Owner, Role

_NAME_ROLES = (None, Role.PLAYER, Role.PLACE, Role.SEAT)
_BY_POSITION = (None, Role.SCORE, Role.RESULT, Role.CHANGE, Role.PLACE, Role.SEAT, Role.PENALTY)
_MOST_RUNS = 6
_LONGEST_STRIDE = 8  # from one seat's name to the next


def by_seat(evidence: Evidence) -> Iterator[Plan]:
    titled = titled_seats(evidence)
    if titled:
        yield seat_plan(evidence, titled)
    for names in _evenly_spaced(evidence)[:_MOST_RUNS] if len(titled) < 4 else ():
        yield seat_plan(evidence, dict(enumerate(names)))


def by_row(evidence: Evidence) -> Iterator[Plan]:
    columns = evidence.columns.values()
    found = [seen for seen in columns if _may_hold_names(evidence, seen)]
    titled = [seen for seen in found if seen.title.role is Role.PLAYER and seen.title.slot is None]
    surnames = [seen for seen in columns if seen.role is Role.SURNAME and seen.cells]
    untitled = [s for s in found if s.title.role is None and s.share(_is_seat_or_place) < 1]
    for name in ([seen for seen in titled if seen.told] or titled or surnames or untitled)[:4]:
        own = evidence.roles | {seen.at: Role.SURNAME for seen in surnames if seen is not name}
        others = (seen for seen in columns if seen.at not in own and seen is not name)
        yield Plan(own, {None: name}, [field_of({None: seen}) for seen in others])


def titled_seats(evidence: Evidence) -> dict[Owner, Seen]:
    """Columns such as "East" and "Player 2", or "Player" several times over."""
    found = [seen for seen in evidence.columns.values() if _may_hold_names(evidence, seen)]
    by_slot: dict[int, Seen] = {}
    for seen in sorted(found, key=lambda s: (not s.told, s.kind is not Kind.TEXT, not s.role)):
        if seen.title.slot is not None:
            by_slot.setdefault(seen.title.slot, seen)
    if len(by_slot) >= 3:
        return dict(sorted(by_slot.items()))
    players = [seen for seen in found if seen.title.role is Role.PLAYER]
    return dict(enumerate(players)) if len(players) >= 3 else {}


def _may_hold_names(evidence: Evidence, seen: Seen) -> bool:
    role = seen.title.role
    if seen.told or seen.at in evidence.roles:
        return role is Role.PLAYER
    if role in (Role.SEAT, Role.PLACE) and seen.share(_is_seat_or_place) > 0.5:
        return False
    if seen.kind is Kind.NUMBER:  # members may go by their numbers
        fit = seen.share(lambda cell: cell.isdigit() or kind(cell) is Kind.TEXT)
        return seen.title.exact and role in (None, Role.PLAYER) and fit > 0.5
    return role in _NAME_ROLES and (seen.kind is Kind.TEXT or seen.title.exact)


def _is_seat_or_place(cell: str) -> bool:
    return words.title(cell).exact and words.title(cell).slot is not None


def _evenly_spaced(evidence: Evidence) -> list[list[Seen]]:
    """Columns that could be the seats, whatever their titles; first those that share names."""
    texts = {
        at: seen
        for at, seen in evidence.columns.items()
        if at not in evidence.roles
        and seen.kind is Kind.TEXT
        and (seen.role in (*_NAME_ROLES, Role.WINNER, Role.DISCARDER) or " " in seen.title.stem)
        and (not seen.told or seen.role is Role.PLAYER)
        and seen.share(_is_seat_or_place) < 1
    }
    runs = [
        [texts[start + stride * seat] for seat in range(seats)]
        for seats in (4, 3)
        for start in list(texts)[: 3 * MOST_TRIED]
        for stride in range(1, _LONGEST_STRIDE + 1)
        if all(start + stride * seat in texts for seat in range(seats))
    ]

    def shared(run: list[Seen]) -> float:
        counts = Counter(name for seen in run for name in set(seen.cells))
        return sum(any(counts[name] > 1 for name in seen.cells) for seen in run) / len(run)

    return sorted(runs, key=lambda run: (-shared(run), -len(run), -run[0].at))


def seat_plan(evidence: Evidence, names: Mapping[Owner, Seen]) -> Plan:
    """A seat's other columns are told by their titles, or else by where they stand."""
    taken = {*evidence.roles, *(seen.at for seen in names.values())}
    left = {at: seen for at, seen in evidence.columns.items() if at not in taken}
    fields = []
    for find in (_alike_in_title, _titled_by_seat, _alike_in_position):
        for group in find(evidence, names, left):
            fields.append(field_of(group))
            for seen in group.values():
                del left[seen.at]
    return Plan(evidence.roles, names, fields)


_Groups = Iterator[dict[Owner, Seen]]


def _by_slot(names: Mapping[Owner, Seen], columns: Sequence[Seen]) -> dict[Owner, Seen]:
    slots = {seen.title.slot: of for of, seen in names.items() if seen.title.slot is not None}
    return {slots[seen.title.slot]: seen for seen in reversed(columns) if seen.title.slot in slots}


def _alike_in_title(_: Evidence, names: Mapping[Owner, Seen], left: dict[int, Seen]) -> _Groups:
    """Such as "Score 1" to "Score 4", or "Score" four times."""
    alike: dict[str, list[Seen]] = {}
    for seen in left.values():
        if seen.title.stem or seen.title.slot is not None:
            alike.setdefault(seen.title.stem, []).append(seen)
    for columns in alike.values():
        if len(group := _by_slot(names, columns)) == len(columns) >= 3:
            yield group
        elif len(columns) == len(names):
            yield dict(zip(sorted(names, key=lambda of: names[of].at), columns, strict=True))


def _titled_by_seat(_: Evidence, names: Mapping[Owner, Seen], left: dict[int, Seen]) -> _Groups:
    """A form may word its question anew for each seat."""
    while len(group := _by_slot(names, list(left.values()))) >= 3:
        yield group


def _alike_in_position(
    evidence: Evidence, names: Mapping[Owner, Seen], left: dict[int, Seen]
) -> _Groups:
    """Columns at one distance from the names: between them, or else adding up."""
    players = {likeness(cell) for seen in names.values() for cell in seen.cells}
    free = {
        at for at, s in left.items() if s.role in _BY_POSITION and likeness(s.text) not in players
    }
    first, second, *_ = sorted(seen.at for seen in names.values())
    shifts = sorted((at - first for at in free), key=lambda shift: (shift < 0, abs(shift)))
    for shift in shifts[: 3 * MOST_TRIED]:
        places = {of: seen.at + shift for of, seen in names.items()}
        if all(at in free and at in left for at in places.values()):
            rows = (
                [r.cells[at] for at in places.values() if at in r.cells] for r in evidence.sample
            )
            if 0 < shift < second - first or sum(map(evidence.weight, rows)) >= len(
                evidence.sample
            ):
                yield {of: left[at] for of, at in places.items()}
