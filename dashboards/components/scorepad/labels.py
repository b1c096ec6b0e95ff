"""What the score pad calls things."""

import re
from collections.abc import Sequence
from os.path import commonprefix

from analyzer.club.kinds import GameKind
from analyzer.hands.winning import Circumstance, Value
from parsers.model.events import DrawReason, MeldKind
from parsers.model.rules import Length, RiichiRules, Rules
from parsers.model.tiles import WIND_NAMES

KINDS = {GameKind.HONG_KONG: "Hong Kong", GameKind.RIICHI: "Riichi", GameKind.SANMA: "Three-player"}
LENGTHS = {
    Length.ONE_HAND: "One hand",
    Length.EAST: "East only",
    Length.EAST_SOUTH: "East and South",
    Length.FOUR_ROUNDS: "Four rounds",
    Length.TIMED: "Timed",
}
DRAWS = {
    DrawReason.EXHAUSTIVE: "Wall ran out",
    DrawReason.NAGASHI_MANGAN: "Nagashi mangan",
    DrawReason.NINE_TERMINALS: "Nine terminals",
    DrawReason.FOUR_WINDS: "Four winds",
    DrawReason.FOUR_RIICHI: "Four riichi",
    DrawReason.FOUR_KANS: "Four kans",
    DrawReason.TRIPLE_RON: "Triple ron",
}
_HONG_KONG: dict[str, str] = {
    "han": "fan",
    "self_drawn": "Self-drawn",
    "discard": "On a discard",
    "penalty": "False win",
    MeldKind.CHOW: "Chow",
    MeldKind.PUNG: "Pung",
    MeldKind.KONG: "Kong",
    MeldKind.CONCEALED_KONG: "Closed kong",
    Circumstance.LAST_TILE: "Last tile",
    Circumstance.KONG_REPLACEMENT: "After a kong",
    Circumstance.FLOWER_REPLACEMENT: "After a flower",
    Circumstance.DOUBLE_KONG: "Kong on kong",
    Circumstance.ROBBING_KONG: "Robbed a kong",
    Circumstance.HEAVENLY: "Heavenly",
    Circumstance.EARTHLY: "Earthly",
}
_RIICHI: dict[str, str] = {
    "han": "han",
    "self_drawn": "Tsumo",
    "discard": "Ron",
    "penalty": "Chombo",
    MeldKind.CHOW: "Chii",
    MeldKind.PUNG: "Pon",
    MeldKind.KONG: "Kan",
    MeldKind.CONCEALED_KONG: "Closed kan",
    Circumstance.RIICHI: "Riichi",
    Circumstance.DOUBLE_RIICHI: "Double riichi",
    Circumstance.IPPATSU: "Ippatsu",
    Circumstance.LAST_TILE: "Last tile",
    Circumstance.KONG_REPLACEMENT: "After a kan",
    Circumstance.ROBBING_KONG: "Robbed a kan",
    Circumstance.HEAVENLY: "Tenhou",
    Circumstance.EARTHLY: "Chiihou",
    Circumstance.RENHOU: "Renhou",
}
_HONOURS = (*WIND_NAMES, "white dragon", "green dragon", "red dragon")
_NAME_ROOM = 16  # characters: two lines of a column on a phone
_TIMES = {1: "Yakuman", 2: "Double yakuman", 3: "Triple yakuman"}


def vocabulary(rules: Rules) -> dict[str, str]:
    return _RIICHI if isinstance(rules, RiichiRules) else _HONG_KONG


def limit_name(value: Value) -> str:
    if value.yakuman:
        return _TIMES.get(value.yakuman, f"{value.yakuman} times yakuman")
    return value.limit.capitalize()


def size(value: Value, rules: Rules) -> str:
    """Such as "3 han 30 fu", "6 han, haneman" or "4 fan"."""
    if value.yakuman:
        return limit_name(value)
    text = f"{value.han} {vocabulary(rules)['han']}" + (f" {value.fu} fu" if value.fu else "")
    return f"{text}, {value.limit}" if value.limit else text


def summary(rules: Rules) -> str:
    """The settings by which a table would tell two rule sets apart."""
    if not isinstance(rules, RiichiRules):
        pays = "all" if rules.discarder_pays == "full" else "half"
        return f"{rules.minimum_fan} to {rules.limit} fan · the discarder pays {pays}"
    uma = " / ".join(f"{share:g}".replace("-", "\N{MINUS SIGN}") for share in rules.uma)
    reds = "red fives" if any(rules.red_fives) else "no red fives"
    return f"{rules.start_points:,} to start · uma {uma} · {reds}"


def short_names(names: Sequence[str]) -> list[str]:
    """For narrow columns. What is left out of a name is never what tells it from another."""

    def short(name: str) -> str:
        others = [other for other in names if other != name]
        shared = max((len(commonprefix([name, o])) for o in others), default=0)  # noqa: RUF071
        if len(name) <= _NAME_ROOM or shared < _NAME_ROOM - 2:
            return _cut(name, _NAME_ROOM)
        word = name.rfind(" ", 0, shared) + 1
        start = word if shared - word < _NAME_ROOM // 2 else shared - 3
        return f"{_cut(name, _NAME_ROOM // 2 - 1)} {_cut(name[start:], _NAME_ROOM // 2 + 2)}"

    shorts = [short(name) for name in names]
    return [one if shorts.count(one) == 1 else n for n, one in zip(names, shorts, strict=True)]


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}\N{HORIZONTAL ELLIPSIS}"


def honours_named(text: str) -> str:
    """Somebody who taps tiles need not know that East is written 1z."""
    return re.sub(r"\b([1-7])z\b", lambda found: _HONOURS[int(found[1]) - 1], text)


def sentence(message: object) -> str:
    """An error, which is written for a terminal, as a line of the pad."""
    text = str(message)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")
