"""What chance gave each seat in a hand: its deal, its draws, and its ura dora."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from analyzer.engine.family import Family
from analyzer.engine.results import WinResult
from analyzer.review.results import Decision, Luck, Option
from analyzer.review.turns import Turn
from analyzer.review.walking import SeatPlay
from parsers.model.events import Discard, Draw, Event
from parsers.model.tiles import KIND

# Both were measured on Houou games, and go by the tiles that a hand is from ready.
_WORTHS = (1, 0.9, 0.5, 0.35)  # of a useful tile, as a share of what the hand expects to win
_RATES = (0.82, 0.92, 0.96, 0.96)  # useful tiles come less often than others: opponents keep them


def luck_in(play: SeatPlay, decisions: Mapping[tuple[int, int], Decision]) -> Luck:
    """Each part is what came less what was to be expected, so over many games it tends to 0."""
    known = [(turn, decisions[play.hand, turn.event]) for turn in play.turns]
    known = [(turn, decision) for turn, decision in known if decision.chosen]
    if not known or play.outcome is None:
        return Luck()
    events = play.replay.record.hands[play.hand].events
    return Luck(
        deal=known[0][1].options[0].value or 0,
        draws=sum(_of_draw(turn, d.chosen, events) for turn, d in known if d.chosen),
        ura=_of_ura(play.replay.family, win, known[-1][0]) if (win := play.won) else 0,
    )


def _of_draw(turn: Turn, left: Option, events: tuple[Event, ...]) -> float:
    """Of what the seat drew between this discard and its next."""
    draws = []
    for event in islice(events, turn.event + 1, None):
        if type(event) is Draw and event.seat == turn.view.seat:
            draws.append(KIND[event.tile])
        elif type(event) is Discard and event.seat == turn.view.seat:
            break
    points, away = left.win_points or 0, min(left.shanten, len(_WORTHS) - 1)
    if away:
        useful = {kind.tile for kind in left.accepted}
        worth = _WORTHS[away] * (left.win or 0) * points
    else:
        useful, worth = {wait.tile for wait in left.waits if wait.tsumo}, points - (left.value or 0)
    chance = _RATES[away] * turn.view.live(useful) / max(sum(turn.view.unseen), 1)
    return worth * sum((kind in useful) - chance for kind in draws)


def _of_ura(family: Family, win: WinResult, last: Turn) -> float:
    hand, unseen = win.hand, last.view.unseen
    if hand is None or not hand.ura or not win.exact:
        return 0

    def points(*ura: int) -> int:
        value = family.score(replace(hand, ura=ura))
        return family.points(value, hand.seat_wind == 0, hand.self_drawn) if value else 0

    plain = points()
    held = {KIND[tile] for tile in (*hand.held, *hand.bonus)}
    hits = (kind for kind, copies in enumerate(unseen) if copies and held & {*family.dora([kind])})
    gains = sum(unseen[kind] * (points(kind) - plain) for kind in hits)
    return points(*hand.ura) - plain - len(hand.ura) * gains / sum(unseen)
