"""Wording that the judgements share."""

from collections.abc import Sequence

from analyzer.engine.prose import say, say_all
from analyzer.review.coach.wording import percent
from analyzer.review.names import say_reason, spelled
from analyzer.review.results import Option
from analyzer.seat import SeatView
from parsers.messages import msg, msg_n, numeral


def distance(view: SeatView, shanten: int) -> str:
    ready = view.family.terms.ready
    away = msg("{spelled} away from {ready}", spelled=spelled(shanten), ready=ready)
    return away if shanten > 0 else ready


def wait_of(option: Option) -> str:
    """As in "3p or 6p (7 tiles left)"."""
    kinds = say_all((wait.tile for wait in option.waits), either=True)
    return (
        msg_n(
            "{kinds} ({n:,} tile left, furiten)",
            "{kinds} ({n:,} tiles left, furiten)",
            option.acceptance,
            kinds=kinds,
        )
        if option.furiten
        else msg_n(
            "{kinds} ({n:,} tile left)",
            "{kinds} ({n:,} tiles left)",
            option.acceptance,
            kinds=kinds,
        )
    )


def span(amounts: Sequence[int]) -> str:
    least, most = min(amounts), max(amounts)
    return numeral(least) if least == most else msg("{least:,} to {most:,}", least=least, most=most)


def threat(view: SeatView, seat: int, tenpai: float) -> str:
    """An opponent, by what makes it dangerous."""
    shown, name = view.players[seat], view.start.name(seat)
    if shown.riichi:
        return msg("{name}'s riichi", name=name)
    given = {"name": name, "share": percent(tenpai), "ready": view.family.terms.ready}
    if shown.is_open:
        return msg("{name}'s open hand ({share} likely to be {ready})", **given)
    return msg("{name}'s closed hand ({share} likely to be {ready})", **given)


def with_reason(option: Option, seat: int) -> str:
    """As in "5p (no suji)"."""
    reason = say_reason(option.danger_reasons[seat])
    tile = say(option.tile)
    return msg("{tile} ({reason})", tile=tile, reason=reason) if reason else tile
