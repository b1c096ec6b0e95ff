"""Whether two records are of one game, may be, or are not."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from difflib import SequenceMatcher
from enum import IntEnum

from analyzer.club.store.identity import UNKNOWN, HandMarks, Identity
from parsers.model.record import Depth

Person = Callable[[str], str]
"""Gives one value for all the names and spellings of a member."""

_TELLING_VALUES = 3  # fewer different scores than this, as in 48, -16, -16, -16, recur by chance
_TELLING_HANDS = 3
_SHARED_HANDS = 0.6


class Likeness(IntEnum):
    NONE = 0
    DOUBT = 1  # only the organiser can tell
    MENDED = 2  # the same game, put right


class Kinship(IntEnum):
    """How a file stands to the one that a stored game came from, whose row it no longer has."""

    STRANGER = 0
    SUSPECT = 1  # another of its rows looks like one of that file's
    RELATED = 2  # it has that file's name, or a few of its games
    SAME_SHEET = 3  # it has most of that file's games
    SAME_ROW = 4  # and this game stands where that one stood
    SAME_BYTES = 5  # that very row, read in another way


def signatures(game: Identity, person: Person) -> Iterator[Hashable]:
    """Two games that are not both logs, and share one of these, tell the same but for the time."""
    people = tuple(map(person, game.players))
    for kind, figures in game.figures.items():
        yield game.day, kind, *sorted(zip(people, figures, strict=True))
    if not game.is_log:
        yield game.day, people, game.hands or (game.nets or game.results, game.detail)


def is_same(one: Identity, other: Identity, person: Person) -> bool:
    if one.is_log and other.is_log:
        if one.detail or other.detail:
            return one.detail == other.detail
        shorter, longer = sorted((one.hands, other.hands), key=len)
        return _holds(longer, shorter)
    if not set(signatures(one, person)).isdisjoint(signatures(other, person)):
        return not _at_other_times(one, other)
    seats = _equal_seats(one, other, person)
    return len(seats) == len(one.players) and _is_telling(one) and _on_one_day(one, other)


def likeness(new: Identity, old: Identity, person: Person, kinship: Kinship) -> Likeness:
    """For two records that are not the same."""
    if kinship is Kinship.SAME_BYTES:
        return Likeness.MENDED
    if len(new.players) != len(old.players):
        return Likeness.NONE
    if new.is_log and old.is_log:
        return _of_logs(new, old, person, kinship)
    by_hands = _of_hands(new, old, person, kinship) if new.hands and old.hands else Likeness.NONE
    return max(by_hands, _of_totals(new, old, person, kinship))


def is_part(part: Identity, whole: Identity, person: Person) -> bool:
    """Whether a sheet's game is only some hands, in a run, of another."""
    return (
        part.depth is whole.depth is Depth.HANDS
        and [*map(person, part.players)] == [*map(person, whole.players)]
        and _holds(whole.hands, part.hands)
    )


def _of_logs(new: Identity, old: Identity, person: Person, kinship: Kinship) -> Likeness:
    """A typed log whose writer has put a hand or two right. The same wall alone proves nothing."""
    shared = len({hand for hand in new.hands if all(hand)} & set(old.hands))
    changed = max(len(new.hands), len(old.hands)) - shared
    if _strangers(new, old, person) or not 0 < changed <= min(shared, 2):
        return Likeness.NONE
    return Likeness.MENDED if kinship >= Kinship.RELATED else Likeness.DOUBT


def _of_hands(new: Identity, old: Identity, person: Person, kinship: Kinship) -> Likeness:
    strangers = _strangers(new, old, person)
    one_sitting = new.day == old.day and not strangers and not _at_other_times(new, old)
    if one_sitting and new.hands[: len(old.hands)] == old.hands:
        return Likeness.MENDED
    related = kinship >= Kinship.RELATED
    sure = related or (one_sitting and new.findings < old.findings)
    if one_sitting and is_part(new, old, person):
        # It may be a mended copy, or a cut-off one.
        return Likeness.MENDED if sure and new.hands[0] == old.hands[0] else Likeness.DOUBT
    blocks = SequenceMatcher(None, new.hands, old.hands, autojunk=False).get_matching_blocks()
    shared = sum(block.size for block in blocks)
    if shared < _SHARED_HANDS * max(len(new.hands), len(old.hands)):
        return Likeness.NONE
    if shared < _TELLING_HANDS and not (sure and one_sitting):
        return Likeness.DOUBT if one_sitting and shared > 1 else Likeness.NONE
    if one_sitting or (related and (new.day == old.day or not strangers)):
        return Likeness.MENDED
    return Likeness.DOUBT


def _of_totals(new: Identity, old: Identity, person: Person, kinship: Kinship) -> Likeness:
    strangers, seats = _strangers(new, old, person), _equal_seats(new, old, person)
    one_day, related = _on_one_day(new, old), kinship >= Kinship.RELATED
    if echoes(new, old, person):
        telling = _is_telling(new) if one_day else new.is_rare or len(set(seats)) == len(seats)
        if kinship is Kinship.SAME_ROW or (telling and kinship is Kinship.SAME_SHEET):
            return Likeness.MENDED
        if related and telling and strangers <= len(new.players) // 2:
            return Likeness.MENDED
        by_nickname = strangers < len(new.players) or new.is_log or old.is_log
        if kinship or new.is_rare or (_is_telling(new) and one_day and by_nickname):
            return Likeness.DOUBT
    # A sum has to hold, so one wrong score shows in two seats. Of three players it leaves one
    # equal score, which chance gives too often to go by alone.
    kept = len(set(seats))
    dated = None not in (new.day, old.day) or new.day == old.day
    one_sitting = one_day and not strangers and not _at_other_times(new, old)
    if one_sitting and kept >= (len(new.players) // 2 if dated else 2):
        sure = kinship >= Kinship.SAME_SHEET or (related and kept > 1)
        return Likeness.MENDED if sure else Likeness.DOUBT
    if related and ((one_sitting and dated) or (kept > 1 and strangers <= 1)):
        return Likeness.DOUBT
    in_its_place = kinship is Kinship.SAME_ROW and one_day and strangers <= 1
    return Likeness.DOUBT if in_its_place else Likeness.NONE


def echoes(new: Identity, old: Identity, person: Person) -> bool:
    """Whether the same figures stand under other names on that day, or on another day."""
    figures = new.figures
    if not any(sorted(figures.get(kind, ())) == sorted(each) for kind, each in old.figures.items()):
        return False
    if len(_equal_seats(new, old, person)) == len(new.players):
        return True
    # Without a date, equal figures among strangers would be sought through all of a club's games.
    dated = None not in (new.day, old.day) or new.day == old.day
    return _on_one_day(new, old) and (dated or _strangers(new, old, person) <= 1)


def _strangers(new: Identity, old: Identity, person: Person) -> int:
    return (Counter(map(person, new.players)) - Counter(map(person, old.players))).total()


def _equal_seats(one: Identity, other: Identity, person: Person) -> list[int]:
    """The figures that the same person has in both."""
    found: list[list[int]] = [[]]
    for kind, figures in one.figures.items():
        ours = Counter(zip(map(person, one.players), figures, strict=True))
        theirs = Counter(zip(map(person, other.players), other.figures.get(kind, ()), strict=False))
        found.append([figure for _, figure in (ours & theirs).elements()])
    return max(found, key=len)


def _is_telling(game: Identity) -> bool:
    return len(set(game.nets or game.results)) >= _TELLING_VALUES


def _on_one_day(one: Identity, other: Identity) -> bool:
    """A log may have no date, or that of its server's time zone."""
    if not (one.is_log or other.is_log):
        return one.day == other.day
    return one.day is None or other.day is None or abs((one.day - other.day).days) <= 1


def _at_other_times(one: Identity, other: Identity) -> bool:
    """A log's time is its start, where a sheet may have the end."""
    timed = one.time and other.time and not (one.is_log or other.is_log)
    return bool(timed and one.time != other.time)


def _holds(longer: tuple[HandMarks, ...], shorter: tuple[HandMarks, ...]) -> bool:
    starts = range(len(longer) - len(shorter) + 1)
    return any(_begins(longer[start:], shorter) for start in starts)


def _begins(longer: tuple[HandMarks, ...], shorter: tuple[HandMarks, ...]) -> bool:
    agreed = [
        ours == theirs
        for hands in zip(longer, shorter, strict=False)
        for ours, theirs in zip(*hands, strict=True)
        if ours != UNKNOWN and theirs != UNKNOWN
    ]
    return bool(agreed) and all(agreed)
