"""The course of a riichi game: repeats, honba, when it ends, and the final standing."""

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.results import Outcome, Standing, shared_places
from analyzer.engine.state import Position
from analyzer.riichi.draws import EXHAUSTIVE_DRAWS
from parsers.model.events import Points
from parsers.model.rules import Length, RiichiRules


def after_hand(
    rules: RiichiRules, start: Position, outcome: Outcome, scores: Points, sticks: int
) -> tuple[Position, bool]:
    bust = rules.bankruptcy and min(scores) < 0
    if outcome.offenders:
        return replace(start, scores=scores), bust
    if outcome.wins:
        repeats = rules.repeat_on_win and start.dealer in [win.seat for win in outcome.wins]
        honba, sticks = start.honba + 1 if repeats else 0, 0
    else:
        is_ready = rules.repeat_on_tenpai and start.dealer in (outcome.ready or ())
        repeats = is_ready or outcome.reason not in EXHAUSTIVE_DRAWS
        honba = start.honba + 1
    position = Position(start.wind, start.dealer, honba, sticks, scores)
    over = bust or _is_over(rules, position, outcome, repeats)
    return position if repeats else Family.pass_deal(position), over


def _is_over(rules: RiichiRules, played: Position, outcome: Outcome, repeats: bool) -> bool:
    if rules.length is Length.ONE_HAND:
        return True
    hands_past_last = played.deal_number + 1 - rules.rounds(rules.length) * rules.seats
    if hands_past_last < 0:
        return False
    target_met = rules.extension == "none" or max(played.scores) >= rules.target_points
    if not repeats:
        return target_met or (rules.extension == "one-wind" and hands_past_last >= rules.seats)
    if outcome.wins:
        may_stop = rules.agari_yame
    else:
        may_stop = rules.tenpai_yame and outcome.reason in EXHAUSTIVE_DRAWS
    return may_stop and target_met and _ranking(played.scores)[0] == played.dealer


def _ranking(scores: Points) -> list[int]:
    """Seats from first to last; of two with the same score, the one who dealt earlier leads."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat])


def standing(
    rules: RiichiRules, last: Position, deductions: Points, stated: Points | None
) -> Standing:
    seats = range(rules.seats)
    if stated or rules.ties == "shared":
        places = shared_places(last.scores, stated)
    else:
        ranking = _ranking(last.scores)
        places = tuple(ranking.index(seat) + 1 for seat in seats)
    leaders = [seat for seat in seats if places[seat] == 1]
    left = rules.stick * last.sticks if rules.leftover_sticks == "first" else 0
    share, odd = divmod(left, len(leaders))
    scores = list(last.scores)
    for order, seat in enumerate(leaders):
        scores[seat] += share + (order < odd)  # whole points, of which none is lost

    results = []
    for seat in seats:
        exact = last.scores[seat] + (seat in leaders) * left / len(leaders)
        score = _to_thousands(exact) if rules.round_scores else exact
        results.append((score - rules.return_points) / 1000 + _prize(rules, places, seat))
    if rules.round_scores:
        # First place absorbs what the rounding gained or lost.
        gained = sum(results)
        for seat in leaders:
            results[seat] -= gained / len(leaders)
    net = (
        round(result - off / 1000, 3) + 0.0 for result, off in zip(results, deductions, strict=True)
    )
    return Standing(tuple(scores), places, tuple(net))


def standing_of_results(
    rules: RiichiRules, results: tuple[float, ...], deductions: Points, stated: Points | None
) -> Standing:
    earned = [round(r * 1000 + off, 3) for r, off in zip(results, deductions, strict=True)]
    places = shared_places(earned, stated)
    scores = tuple(
        round(points - 1000 * _prize(rules, places, seat)) + rules.return_points
        for seat, points in enumerate(earned)
    )
    by_place = [score for _, score in sorted(zip(earned, scores, strict=True))]
    fits = by_place == sorted(scores) and scores_add_up(rules, scores) and not rules.round_scores
    return Standing(scores if fits else None, places, results)


def _prize(rules: RiichiRules, places: tuple[int, ...], seat: int) -> float:
    """The uma and oka of a seat's place, in thousands. Tied seats share theirs."""
    oka = (rules.return_points - rules.start_points) * rules.seats / 1000
    prizes = [rules.uma[0] + oka, *rules.uma[1:]]
    tied = prizes[places[seat] - 1 :][: places.count(places[seat])]
    return sum(tied) / len(tied)


def _to_thousands(score: float) -> float:
    """Halves go away from zero."""
    rounded = (abs(score) + 500) // 1000 * 1000
    return rounded if score >= 0 else -rounded


def scores_add_up(rules: RiichiRules, scores: Points) -> bool:
    missing = rules.start_points * rules.seats - sum(scores)
    return missing == 0 or (
        rules.leftover_sticks == "lost" and 0 < rules.stick <= missing and not missing % rules.stick
    )
