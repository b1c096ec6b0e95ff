"""The settings that a room or a club may have had, where its file does not give them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from analyzer.engine.replay import Replay
from parsers.model.events import DrawReason, NoWin
from parsers.model.record import ROOM
from parsers.model.rules import RiichiRules

# Of two that explain a game equally well, the earlier is taken.
_SWITCHES = (
    *("kiriage", "repeat_on_win", "repeat_on_tenpai", "agari_yame", "tenpai_yame", "bankruptcy"),
    *("ippatsu", "kan_dora", "open_tanyao", "tsumo_loss", "rinshan_tsumo_fu", "renhou"),
    *("double_yakuman", "counted_yakuman", "yakuman_add_up", "nagashi_mangan"),
    *("nine_terminals", "four_winds", "four_riichi", "four_kans", "riichi_needs_points"),
    *("kokushi_robs_concealed_kan", "winners_keep_own_sticks"),
)
_CHOICES: dict[str, tuple[object, ...]] = {
    "open_kan_dora": ("at-once", "with-discard"),
    "double_wind_pair_fu": (2, 4),
    "multiple_ron": ("head-bump", "double", "triple"),
    "honba_to": ("nearest", "every"),
    "extension": ("none", "one-wind", "unlimited"),
    "leftover_sticks": ("first", "lost"),
    "liability": ((), ("daisangen", "daisuushii", "suukantsu")),
    "riichi_min_tiles": (0,),
}
# Where people kept the score, these would excuse their slips.
_SERVERS_CHOICES: dict[str, tuple[object, ...]] = {
    "honba_points": (0, 100, 200, 300, 400, 500, 1000, 1500),
    "stick_points": (0, 100, 500, 2000),
    "swap_calls": (True,),
    "riichi_kan": ("any-tile",),
}


def neighbours(game: Replay) -> Iterator[RiichiRules]:
    """The game's rules, each time with one setting changed."""
    rules = game.rules
    if not isinstance(rules, RiichiRules):
        return
    choices: dict[str, tuple[Any, ...]] = dict.fromkeys(_SWITCHES, (True, False)) | _CHOICES
    choices["red_fives"] = ((rules.seats - 3, 2, 1),)
    if ROOM in game.record.unstated:
        choices |= _SERVERS_CHOICES | {"noten_each": (_noten_paid(game, rules),)}
    for name, values in choices.items():
        yield from (replace(rules, **{name: new}) for new in values if new != getattr(rules, name))


def _noten_paid(game: Replay, rules: RiichiRules) -> tuple[int, ...]:
    seats = rules.seats
    each = [*rules.noten_each] or [rules.noten_total // noten for noten in range(seats - 1, 0, -1)]
    for hand, result in zip(game.record.hands, game.hands, strict=True):
        outcome, last = result.outcome, hand.events[-1] if hand.events else None
        if not (outcome and outcome.reason is DrawReason.EXHAUSTIVE and isinstance(last, NoWin)):
            continue
        if last.deltas and 0 < (ready := len(outcome.ready or ())) < seats:
            each[ready - 1] = max(0, -min(last.deltas))
    return tuple(each)
