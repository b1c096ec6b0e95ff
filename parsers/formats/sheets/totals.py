"""Records of the games that a sheet tells by their ends."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache, partial
from itertools import permutations

from parsers.errors import ReadError
from parsers.formats.sheets import cells, pads
from parsers.formats.sheets.account import LeftOutError
from parsers.formats.sheets.endings import Ending, ending
from parsers.formats.sheets.entries import is_scored, lines_of, tables
from parsers.formats.sheets.points import Points, net_points, riichi_points
from parsers.formats.sheets.sheet import Game, Sheet
from parsers.formats.sheets.sums import UNITS, sticks_short
from parsers.house_rules import RuleChoice, assumed
from parsers.messages import msg
from parsers.model.record import ASSUMED, Record
from parsers.model.rules import RiichiRules, Rules
from parsers.sheet_layout import Role, Shape, Topic

# Without rules, the scores' sum picks among these; the first stands where none fits.
_DEFAULTS = {4: ("ema", "tenhou", "hkos"), 3: ("tenhou", "ema")}
_SAMPLE = 200  # games
_QUARTER = Decimal("0.25")
_TIE = msg("Equal scores were ranked in the order of the sheet, taken as the order of the seats.")


def read(sheet: Sheet) -> Iterator[Game]:
    endings = []
    hong_kong: bool | None = sheet.account.answer(Topic.FIGURES) == "hong-kong" or None
    if sheet.table.shape is Shape.GAMES:
        endings = list(_of_games(sheet))
    else:
        with suppress(LeftOutError):
            hong_kong = pads.is_hong_kong(sheet)
            endings = list(pads.endings(sheet, bool(hong_kong)))
    rules_for = cache(partial(_best_fit, sheet, endings, hong_kong))
    for end in endings:
        with suppress(LeftOutError), sheet.blaming(end.lines):
            cells.check_players(end.players)
            yield Game(_record(sheet, end, *rules_for(len(end.players))), sheet, end.lines)


def _of_games(sheet: Sheet) -> Iterator[Ending]:
    for entries in tables(sheet):
        lines = lines_of(entries)
        with suppress(LeftOutError):
            sheet.check_wanted(lines)
            scored = any(is_scored(sheet, entry) for entry in entries)
            end = ending(sheet, entries) if scored else None
            if end and any(map(any, end.figures.values())):
                yield end
            else:  # it was filled in ahead, and never played
                sheet.pass_over(lines)


def _best_fit(
    sheet: Sheet, endings: Sequence[Ending], hong_kong: bool | None, seats: int
) -> tuple[Rules, bool]:
    """The rules under which most of the sheet's games add up, and whether anybody stated them."""
    if seats == 3 and (
        hong_kong or (sheet.account.options.rules and True in sheet.account.families)
    ):
        raise ReadError(msg("a Hong Kong game has four players, but this one has 3"))
    hong_kong = hong_kong if seats == 4 else False
    stated = sheet.stated_rules(seats, hong_kong)
    likely = ["hkos"] if hong_kong else [*filter(None, [sheet.section.grid.preset])]
    choices = stated or [RuleChoice(name).for_seats(seats) for name in likely or _DEFAULTS[seats]]
    games = [end.figures[sheet.main] for end in endings if len(end.players) == seats][:_SAMPLE]

    def fits(rules: Rules) -> int:
        due = rules.start_points * seats
        if not rules.has_riichi:
            return sum(sum(game) == due for game in games)
        return sum(sticks_short(g, due, unit) in (0, 1, 2, 3) for g in games for unit in UNITS)

    best = max(choices, key=fits)
    if fits(best) or not stated:
        return best, bool(stated)
    # Gains and losses add up under any of the club's rules. Tenths and uma are riichi's.
    has_uma = sheet.main is Role.RESULT or sheet.account.answer(Topic.FIGURES)
    riichi = has_uma or any(value % _QUARTER for game in games for value in game)
    return next((r for r in stated if r.has_uma == bool(riichi)), best), True


def _record(sheet: Sheet, end: Ending, rules: Rules, stated: bool) -> Record:
    if isinstance(rules, RiichiRules):
        points, scale, by_seat = riichi_points(sheet, end, rules), 1000, rules.ties == "seat"
    else:
        points, scale, by_seat = net_points(sheet, end, rules), 1, False
    scores, results, deductions, sticks = points
    tied = len(set(points.earned)) < len(end.players)
    _check_order(sheet, end, points)
    places = end.places or _places_by_result(points) or (end.order if by_seat else None)
    guessed = scores and tied and by_seat and not (places or end.seated)
    return Record(
        rules=rules,
        players=end.players,
        finished=True,
        final_scores=tuple(map(int, scores)) if scores else None,
        final_results=tuple(float(r / scale) + 0.0 for r in results) if results else None,
        results_stand=bool(scores and results),
        places=places if tied else None,
        deductions=tuple(map(round, deductions)) if any(deductions) else None,
        leftover_sticks=sticks,
        date=sheet.date(end.lines[0]),
        unstated=() if stated else (ASSUMED,),
        remarks=(*([] if stated else [assumed(rules)]), *([_TIE] if guessed else [])),
        rows=(end.lines[0].number,),
        tab=sheet.tab,
    )


def _places_by_result(points: Points) -> tuple[int, ...] | None:
    if not (points.scores and points.results):
        return None
    earned = points._replace(scores=None).earned
    return tuple(1 + sum(other > own for other in earned) for own in earned)


def _check_order(sheet: Sheet, end: Ending, points: Points) -> None:
    """Where places and scores disagree, two names or two numbers may have changed places."""
    earned = points.earned
    above = [(a, b) for a, b in permutations(range(len(earned)), 2) if earned[a] > earned[b]]
    if any(points.deductions):
        return
    if end.places and any(end.places[a] >= end.places[b] for a, b in above):
        sheet.doubt(end.lines[0], msg("the places are not in the order of the scores"))
    if points.results and any(points.results[a] < points.results[b] for a, b in above):
        sheet.doubt(end.lines[0], msg("the results are not in the order of the scores"))
