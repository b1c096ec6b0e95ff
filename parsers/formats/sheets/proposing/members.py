"""Sheets with a column for each member, or several, as in "Aiko score" and "Aiko result"."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from parsers.formats.sheets import words
from parsers.formats.sheets.cells import Kind, is_blank, number
from parsers.formats.sheets.proposing.evidence import (
    MOST_TRIED,
    WHICH,
    Evidence,
    Field,
    Plan,
    Seen,
    field_of,
)
from parsers.formats.sheets.words import Title
from parsers.sheet_layout import Owner, Role, letter

# Titles that people are called by too.
_ALSO_NAMES = (None, Role.HAN, Role.FAN, Role.FU, Role.PLAYER)
_NEVER_NAMES = (Role.STICKS, Role.PENALTY, Role.UMA)
_LONGEST_TITLE = 60


def by_member(evidence: Evidence) -> Iterator[Plan]:
    if not evidence.section.titles:
        return
    columns = [s for s in evidence.columns.values() if s.member or s.at not in evidence.roles]
    figures = _by_figure(columns)
    taken = {seen.at for owned in figures.values() for seen in owned.values()}
    plain = [
        seen
        for seen in columns
        if seen.at not in taken
        and (seen.member or (seen.kind in (Kind.NUMBER, Kind.BLANK) and not seen.told))
    ]
    fields = [field_of(owned, words.title(figure)) for figure, owned in figures.items()]
    if fields := [*_plain_fields(evidence, plain), *fields]:
        yield Plan(evidence.roles, {}, fields)


def _by_figure(columns: Sequence[Seen]) -> dict[str, dict[Owner, Seen]]:
    """The columns whose titles are a member's name and a word that other members have too."""
    splits = {seen.at: list(_splits(seen.text)) for seen in columns}
    counts = Counter(figure for found in splits.values() for _, figure in set(found))
    titles = {seen.text for seen in columns}
    seats = {n for found in splits.values() for n, f in found if words.role_of(f) is Role.PLAYER}

    def is_sound(split: tuple[str, str]) -> bool:
        name, figure = split
        role = words.role_of(figure)
        if name in seats or name.isdigit() or (name[1:] and words.wind_of(name) is not None):
            return False
        if role:
            return counts[figure] >= 3 or name in titles
        # Members may share a surname, so a word that we do not know needs another beside it.
        return counts[figure] >= 3 and 2 <= counts[name] < counts[figure]

    def merit(split: tuple[str, str]) -> tuple[int, bool, int]:
        return counts[split[1]], bool(words.role_of(split[1])), len(split[1])

    fields: dict[str, dict[Owner, Seen]] = {}
    for seen in columns:
        if sound := list(filter(is_sound, splits[seen.at])):
            name, figure = max(sound, key=merit)
            fields.setdefault(figure, {})[name] = seen
    return fields


def _splits(title: str) -> Iterator[tuple[str, str]]:
    """Each way to read a title as a name and a word, in either order."""
    for cut in range(1, len(title) if len(title) <= _LONGEST_TITLE else 0):
        halves = title[:cut], title[cut:]
        spaced = not (halves[0][-1] + halves[1][0]).isalnum()
        for name, figure in (halves, halves[::-1]):
            name, figure = words.member_in(name), figure.strip(words.JOINERS)
            unspaced = not figure.isascii() and words.role_of(figure)
            if name and figure and (spaced or unspaced):
                yield name, figure


def _plain_fields(evidence: Evidence, columns: Sequence[Seen]) -> list[Field]:
    """The names may come again for another figure, or each stand over several columns."""
    blocks: list[dict[Owner, Seen]] = [{}]
    for seen in columns:
        name = seen.text or letter(seen.at)
        if all(name in block for block in blocks):
            blocks.append({})
        next(block for block in blocks if name not in block)[name] = seen
    needed = _needed(evidence, [s for s in blocks[0].values() if s.role not in _NEVER_NAMES])
    members = {name: seen for name, seen in blocks[0].items() if seen.at in needed}
    if len(members) < 3 or not _are_names([seen.text for seen in members.values()]):
        return []
    untitled = {seen.at: seen for seen in columns if not seen.text and seen.at not in needed}
    for shift in (1, 2):
        beside = {name: untitled.get(seen.at + shift) for name, seen in members.items()}
        blocks.append({name: seen for name, seen in beside.items() if seen})
    again = [block for block in blocks[1:] if len(block.keys() & members.keys()) >= 3]
    return [field_of(block, Title()) for block in (members, *again)]


def _are_names(titles: Sequence[str]) -> bool:
    """Seats are no members, and neither are scores by number or the games of a turned sheet."""
    meanings = [title for title in map(words.title, titles) if title.exact]
    labels = [one for one in meanings if one.wind is not None or one.role in (*WHICH, Role.SCORE)]
    is_label = len(labels) >= 3 and any(len(title) > 1 for title in titles)
    return not is_label and sum(not title[:1].strip("0123456789") for title in titles) * 2 < len(
        titles
    )


def _needed(evidence: Evidence, columns: Sequence[Seen]) -> set[int]:
    """The columns that make the rows add up. A title decides only where no sum does."""
    tried = {seen.at for seen in columns if not _counts(seen.cells)}
    likely = {s.at for s in columns if s.at in tried and s.text and s.role in _ALSO_NAMES}
    votes: Counter[int] = Counter()
    for row in evidence.sample:
        filled = {at: cell for at, cell in row.cells.items() if at in tried and number(cell)}
        if group := _adding_up(evidence, filled, [at for at in filled if at in likely]):
            votes.update({at: 2 if at in group else -1 for at in filled})
    voted = {at for at, count in votes.items() if count > 0}
    sizes = [
        sum(at in voted for at, c in r.cells.items() if not is_blank(c)) for r in evidence.sample
    ]

    def is_member(seen: Seen) -> bool:
        if seen.member or seen.at in votes:
            return seen.member or seen.at in voted
        # A check is 0 in every row.
        is_zero = bool(seen.cells) and not any(map(number, seen.cells))
        is_check = (
            is_zero
            and len(voted) >= 4
            and (min(sizes, default=0) >= 4 or 3 < len(seen.cells) >= len(sizes))
        )
        return seen.at in likely and not is_check

    return {seen.at for seen in columns if is_member(seen)}


def _counts(cells: Sequence[str]) -> bool:
    """Such as 1, 2, 2, 3, 1."""
    numbers = [number(cell) or 0 for cell in cells]
    steps = (now in (1, then, then + 1) for then, now in pairwise(numbers))
    return len(cells) >= 3 and min(numbers) == 1 and all(steps)


def _adding_up(evidence: Evidence, cells: Mapping[int, str], likely: list[int]) -> Sequence[int]:
    """The cells of a row that are one game's figures, if that is clear."""

    def weight(group: Sequence[int]) -> int:
        numbers = [number(cells[at]) or 0 for at in group]
        # Gains that cancel out add nothing to a number that happens to be the starting points.
        is_lucky = len(group) > 1 and sum(numbers) > 0 and sum(numbers) in numbers
        return 0 if is_lucky else evidence.weight([cells[at] for at in group])

    def adds_up(group: Sequence[int]) -> bool:
        return weight(group) == 2

    if len(likely) >= 4 and adds_up(likely):
        return likely
    for size in (4, 3, 2) if len(cells) <= MOST_TRIED else ():
        if size < 4 and weight(likely):
            return likely  # three players, or a stick is on the table
        if groups := list(filter(adds_up, combinations(cells, size))):
            # A column such as "Best" repeats one of the scores.
            alike = len({tuple(sorted(cells[at] for at in group)) for group in groups}) == 1
            titled = [group for group in groups if set(group) <= set(likely)]
            return (titled or groups)[0] if alike or len(titled) == 1 else ()
    return ()
