"""The paper pad: a row for each hand, with what each player gained, or has after it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal

from parsers.errors import ReadError
from parsers.formats.sheets import cells, words
from parsers.formats.sheets.account import LeftOutError
from parsers.formats.sheets.body import Line
from parsers.formats.sheets.endings import Ending, ending
from parsers.formats.sheets.entries import Entries, figures, is_scored, tables
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.sheet import Sheet
from parsers.formats.sheets.splits import days_of_play, doubted
from parsers.formats.sheets.sums import LEAST_START, Figures, are_gains, sticks_short
from parsers.messages import msg
from parsers.sheet_layout import Role, Shape, Topic

_MOST_HANDS = 30  # in a game of riichi
_FIRST_HANDS = ((0, 0), (0, 1))


def is_hong_kong(sheet: Sheet) -> bool:
    """By what the user said, by the club's rules, or by the size of the figures."""
    told, families = sheet.account.answer(Topic.FIGURES), sheet.account.families
    if len(families) == 1 and (sheet.account.options.rules or not told):
        return True in families
    if told:
        return told == "hong-kong"
    rows = (figures(sheet, entries, sheet.main) for entries in tables(sheet))
    if scores := next((row for row in rows if any(row) and not are_gains(row)), None):
        return sum(scores) / 4 in {start for start in sheet.account.starts if start < LEAST_START}
    if sheet.unit(sheet.main) == 1:
        return False
    text = msg(
        "the sheet has each hand's gains and losses, which could be riichi or Hong Kong points"
    )
    question = Question(
        Topic.FIGURES, "", text, ("gains", "hong-kong"), sheet.place(sheet.lines[:1])
    )
    return sheet.account.insist(question) == "hong-kong"


def endings(sheet: Sheet, hong_kong: bool) -> Iterator[Ending]:
    played = (hand for hand in tables(sheet) if any(is_scored(sheet, entry) for entry in hand))
    hands = {hand[0].line.number: hand for hand in played}
    games = _games(sheet, list(hands.values()), hong_kong)
    # With no uma at stake, it matters little where a Hong Kong game ends.
    held = (
        set()
        if hong_kong
        else doubted(sheet, games, lambda at: _present(sheet, hands[at.number]), True)
    )
    before = None
    for lines in games:
        with suppress(LeftOutError):
            sheet.check_wanted(lines)
            if not hong_kong and len(lines) > _MOST_HANDS:
                text = msg(
                    "one game has {count} hands. A column titled Game would part them",
                    count=len(lines),
                )
                sheet.doubt(lines[0], text)
            rows = [ending(sheet, hands[line.number], blanks=True) for line in lines]
            players = _seated(sheet, rows, hong_kong)
            if sheet.table.shape is Shape.RUNNING:
                values, before = _last(sheet, rows, players, before, hong_kong), rows[-1]
            else:
                values = _summed(sheet, rows, players, hong_kong)
            if len(set(values)) == 1 == len(rows):  # nothing was played
                sheet.pass_over(lines)
            elif lines[0].number not in held:
                sticks = rows[-1].sticks if sheet.table.shape is Shape.RUNNING else None
                every = [line for row in rows for line in row.lines]
                doubtful = all(row.reads_two_ways for row in rows)
                yield Ending(every, players, {sheet.main: values}, sticks, reads_two_ways=doubtful)


def _present(sheet: Sheet, hand: Entries) -> frozenset[str]:
    """Beside more than four members, a 0 says nothing of who played."""
    values = zip(hand, figures(sheet, hand, sheet.main), strict=True)
    return frozenset(entry.player for entry, value in values if value or len(hand) <= 4)


def _games(sheet: Sheet, hands: Sequence[Entries], hong_kong: bool) -> list[list[Line]]:
    """A game ends where its date, label or players change, or its hands are counted anew."""
    games: list[list[Line]] = []
    playing: dict[object, tuple[list[Line], set[str]]] = {}
    current: tuple[list[Line], set[str]] = ([], set())
    days = days_of_play(sheet, [hand[0].line for hand in hands], lambda _: ())
    for hand, day in zip(hands, days, strict=True):
        line, present = hand[0].line, _present(sheet, hand)
        key = (day, sheet.label(line))
        if not (current[0] and sheet.told(line) == "join"):
            current = playing.get(key, ([], set()))
            # In a numbered game of riichi, a fifth player is a slip.
            swapped = len(current[1] | present) > 4 and (hong_kong or not sheet.has(Role.GAME))
            if not current[0] or swapped or _starts_anew(sheet, hand, current[0][-1]):
                current = ([], set())
                games.append(current[0])
        playing[key] = current
        current[0].append(line)
        current[1].update(present)
    return games


def _starts_anew(sheet: Sheet, hand: Entries, above: Line) -> bool:
    line, values = hand[0].line, figures(sheet, hand, sheet.main)
    before, now = (_count(sheet.cell(one, Role.HAND)) for one in (above, line))
    if line.members != above.members:
        return True
    if sheet.has(Role.GAME):
        return False
    if before and now:
        return now < before and now in _FIRST_HANDS
    level = len(values) > 2 and len(set(values)) == 1
    is_start = level and (values[0] != 0 or sheet.table.shape is Shape.RUNNING)
    moved = any(cells.number(sheet.cell(above, sheet.main, e.of)) != values[0] for e in hand)
    return (is_start and moved) or (line.opens and not sheet.has(Role.HAND))


def _count(label: str) -> tuple[int, int] | None:
    """Of "7" or "South 2", in a form that grows through a game."""
    if (number := cells.number(label)) is not None:
        return 0, int(number)
    title = words.title(label)
    return None if title.ordinal is None else (title.wind or 0, title.ordinal + 1)


def _seated(sheet: Sheet, rows: Sequence[Ending], hong_kong: bool) -> tuple[str, ...]:
    """Who neither paid nor was paid may be left blank all game."""
    named = {
        player: None
        for row in rows
        for player, value in zip(row.players, row.figures[sheet.main], strict=True)
        if value or len(row.players) <= 4
    }
    members = [name for name in rows[0].lines[0].members.values() if name]
    of_three = len(named) == 3 and not hong_kong and all(len(row.players) == 3 for row in rows)
    players = [name for name in members if name in named or (len(members) == 4 and not of_three)]
    players = players or list(named)
    if len(players) < 4 and not (hong_kong or of_three):
        with sheet.blaming([line for row in rows for line in row.lines]):
            raise ReadError(
                msg("not every player has a figure. Write 0 for one who gained nothing")
            )
    return (*players, *[cells.NOBODY] * (4 - len(players) if hong_kong else 0))


def _by_player(sheet: Sheet, row: Ending) -> dict[str, Decimal]:
    return dict(zip(row.players, row.figures[sheet.main], strict=True))


def _summed(
    sheet: Sheet, rows: Sequence[Ending], players: Sequence[str], hong_kong: bool
) -> Figures:
    sums, start = (Decimal(0),) * len(players), Decimal(0)
    for row in rows:
        values = tuple(_by_player(sheet, row).get(player, Decimal(0)) for player in players)
        ahead = {value - total for value, total in zip(values, sums, strict=True)}
        if len(ahead) == 1 and not are_gains(values) and any(values):
            start = start if hong_kong else ahead.pop()  # the scores so far, or at the start
            continue
        sums = tuple(total + value for value, total in zip(values, sums, strict=True))
        if sum(sums) and (hong_kong or not sticks_short(sums, 0, sheet.unit(sheet.main) or 1)):
            with sheet.blaming(row.lines):
                wrong = msg(
                    "the gains and losses add up to {total:+,.10g}, not 0", total=float(sum(values))
                )
                raise ReadError(msg("{wrong}. Its game is left out", wrong=wrong))
    return tuple(start + total for total in sums)


def _last(
    sheet: Sheet,
    rows: Sequence[Ending],
    players: tuple[str, ...],
    before: Ending | None,
    hong_kong: bool,
) -> Figures:
    """A score that did not change may be left blank."""
    scores = {player: score for row in rows for player, score in _by_player(sheet, row).items()}
    first, start = rows[0].figures[sheet.main], dict.fromkeys(players, Decimal(0))
    if hong_kong and len(set(first)) == 1:
        start = _by_player(sheet, rows[0])  # whatever they started with
    elif before and before.players == rows[0].players and not sum(first):
        # The figures may run on from the game before: then only that gives this hand one winner.
        step = [now - then for then, now in zip(before.figures[sheet.main], first, strict=True)]
        if sum(gain > 0 for gain in step) == 1 < sum(gain > 0 for gain in first):
            start = _by_player(sheet, before)
    return tuple(scores.get(p, Decimal(0)) - start.get(p, Decimal(0)) for p in players)
