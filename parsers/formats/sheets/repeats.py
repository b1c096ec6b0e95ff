"""A workbook may have a game on several tabs: hand by hand, as scores, and as results."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import groupby

from msgspec.structs import replace

from parsers.formats.sheets.account import LeftOutError
from parsers.formats.sheets.questions import Place, Question
from parsers.formats.sheets.sheet import Game
from parsers.formats.sheets.sums import gains_of, has_uma
from parsers.house_rules import assumed, sheet_under
from parsers.messages import msg
from parsers.model.record import ASSUMED, Record
from parsers.sheet_layout import Topic


def once_each(games: Sequence[Game]) -> list[Game]:
    """The fullest copy of each game, with what the other copies add."""
    tabs = [list(tab) for _, tab in groupby(games, key=lambda game: id(game.sheet))]
    if len(tabs) < 2:
        return list(games)
    kept: dict[tuple[object, ...], list[int]] = {}
    result: dict[int, Game] = {}
    position = {id(game): at for at, game in enumerate(games)}
    for tab in sorted(tabs, key=lambda tab: -_depth(tab[0].record)):
        with suppress(LeftOutError):
            new, copies = _sorted_out(tab, kept, result)
            for at, copy in copies.items():
                result[at] = result[at]._replace(record=_joined(result[at].record, copy.record))
                copy.sheet.pass_over(copy.lines, repeated=True)
            for game in new:
                kept.setdefault(_key(game.record), []).append(position[id(game)])
                result[position[id(game)]] = game
    return [game for _, game in sorted(result.items())]


def twins(games: Sequence[Game]) -> Iterator[Place]:
    """Games that are the same as an earlier one. They count, but are mostly a row pasted twice."""
    seen = set()
    for game in games:
        record = game.record
        told = record.date, record.players, record.final_scores, record.final_results, record.hands
        if told in seen:
            yield game.sheet.place(game.lines[:1])
        seen.add(told)


def _sorted_out(
    tab: list[Game], kept: dict[tuple[object, ...], list[int]], earlier: dict[int, Game]
) -> tuple[list[Game], dict[int, Game]]:
    """A tab's new games, and its copies by the game that each repeats."""
    new, copies, doubtful = [], {}, []
    for game in tab:
        same = kept.get(_key(game.record), ())
        others = [at for at in same if at not in copies and earlier[at].sheet.tab != game.sheet.tab]
        copy = next((at for at in others if _may_repeat(earlier[at], game)), None)
        if copy is not None:
            copies[copy] = game
        else:
            new.append(game)
            doubtful += [(earlier[at], game) for at in others if not _told_apart(earlier[at], game)]
    if doubtful and (copies or doubtful[0][0].sheet.table.titles != tab[0].sheet.table.titles):
        first, game = doubtful[0]
        text = msg(
            "this game has the day and the players of one on sheet {tab}, but other figures. "
            "The tab may have games of its own, or only sums",
            tab=first.sheet.tab,
        )
        place = game.sheet.place(game.lines[:1])
        game.sheet.account.insist(Question(Topic.TAB, place.tab, text, ("read", "skip"), place))
    return new, copies


def _key(record: Record) -> tuple[object, ...]:
    return record.date and record.date.date(), *sorted(record.players)


def _depth(record: Record) -> int:
    return 2 if record.hands else 1 if record.final_scores else 0


def _told_apart(one: Game, other: Game) -> bool:
    labels = [game.sheet.label(game.lines[0]) for game in (one, other)]
    return len(labels[0]) == len(labels[1]) and labels[0] != labels[1]


def _may_repeat(first: Game, copy: Game) -> bool:
    ours, theirs = first.record, _reseated(copy.record, first.record.players)
    if ours.rules.family != theirs.rules.family:
        return False
    if theirs.hands:
        return ours.hands == theirs.hands and ours.players == copy.record.players
    if ours.hands:  # the referee compares them
        return not _told_apart(first, copy)
    if ours.final_scores and not theirs.final_scores and ours.rules.has_uma:
        results = tuple(Decimal(round(result * 1000)) for result in theirs.final_results or ())
        gains = gains_of(tuple(map(Decimal, ours.final_scores)))
        return ours.final_results == theirs.final_results or (
            not ours.final_results and has_uma(gains, results)
        )
    if ours.final_scores and theirs.final_scores:
        return (
            len({a - b for a, b in zip(ours.final_scores, theirs.final_scores, strict=True)}) == 1
        )
    return ours.final_results == theirs.final_results


def _reseated(record: Record, players: tuple[str, ...]) -> Record:
    order = [record.players.index(player) for player in players]
    fields = ("final_scores", "final_results", "places", "deductions")
    changes = {
        name: tuple(v[at] for at in order) for name in fields if (v := getattr(record, name))
    }
    return replace(record, **changes)


def _joined(record: Record, copy: Record) -> Record:
    copy = _reseated(copy, record.players)
    if record.hands and copy.final_scores and ASSUMED in record.unstated:
        # The sum of the scores tells the rules better than the hands can.
        changed = sheet_under(record, copy.rules)
        record = replace(changed, unstated=record.unstated, remarks=(assumed(copy.rules),))
    results = record.final_results or copy.final_results
    scores = record.final_scores or (None if copy.leftover_sticks else copy.final_scores)
    return replace(
        record,
        final_scores=scores,
        final_results=results,
        results_stand=bool(results and (scores or record.hands)),
        places=record.places or copy.places,
        deductions=record.deductions or (None if record.hands else copy.deductions),
    )
