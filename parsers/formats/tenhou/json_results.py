"""The result of a tenhou.net/6 hand: text for people, in Japanese or English."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.majsoul.fans import PATTERNS_BY_NAME
from parsers.formats.shared.checks import (
    Score,
    Seat,
    Text,
    checked,
    per_seat,
    seat_of,
    unknown_yaku,
)
from parsers.formats.tenhou.yaku import YAKU_IDS
from parsers.messages import msg
from parsers.model.events import AddedKong, Bonus, Discard, Draw, DrawReason, Event, NoWin, Win
from parsers.model.patterns import LOCAL_YAKU, YAKUMAN
from parsers.model.spelling import quote
from parsers.model.tiles import Tiles

WIN = "和了"
UNFINISHED = "不明"
ALL_READY = "全員聴牌"
NONE_READY = "全員不聴"

# Tenhou's own word comes first. The rest are those of converters from Mahjong Soul.
DRAW_NAMES = {  # English: the format's keywords
    DrawReason.EXHAUSTIVE: (
        "流局",
        ALL_READY,
        NONE_READY,
        "荒牌平局",
        "Ryuukyoku",
        "Exhaustive Draw",
    ),
    DrawReason.NAGASHI_MANGAN: ("流し満貫", "Nagashi Mangan", "Mangan at Draw"),
    DrawReason.NINE_TERMINALS: ("九種九牌", "Kyuushu Kyuuhai", "Nine Terminal Abortion"),
    DrawReason.FOUR_WINDS: ("四風連打", "Suufon Renda", "Four Wind Abortion"),
    DrawReason.FOUR_RIICHI: ("四家立直", "Suucha Riichi", "Four Riichi Abortion"),
    DrawReason.FOUR_KANS: ("四槓散了", "四開槓", "Suukaikan", "Four Kan Abortion"),
    DrawReason.TRIPLE_RON: ("三家和了", "三家和", "Sanchahou", "Three Ron Abortion"),
}

# In the order of Tenhou's yaku numbers.
YAKU_NAMES = (
    *("門前清自摸和", "立直", "一発", "槍槓", "嶺上開花"),
    *("海底摸月", "河底撈魚", "平和", "断幺九", "一盃口"),
    *(f"{whose} {wind}" for whose in ("自風", "場風") for wind in "東南西北"),
    *("役牌 白", "役牌 發", "役牌 中"),
    *("両立直", "七対子", "混全帯幺九", "一気通貫", "三色同順"),
    *("三色同刻", "三槓子", "対々和", "三暗刻", "小三元"),
    *("混老頭", "二盃口", "純全帯幺九", "混一色", "清一色", "人和"),
    *("天和", "地和", "大三元", "四暗刻", "四暗刻単騎"),
    *("字一色", "緑一色", "清老頭", "九蓮宝燈", "純正九蓮宝燈"),
    *("国士無双", "国士無双１３面", "大四喜", "小四喜", "四槓子"),
    *("ドラ", "裏ドラ", "赤ドラ"),
)
# For patterns that other formats have and Tenhou has no number for.
OTHER_NAMES = {"dragon": "役牌", LOCAL_YAKU: "ローカル役"}


def _folded(text: str) -> str:
    """Text without the differences of width, letter case and spacing."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


_REASONS = {_folded(name): reason for reason, names in DRAW_NAMES.items() for name in names}
_PATTERNS = {
    _folded(name): pattern
    for name, pattern in (
        *zip(YAKU_NAMES, YAKU_IDS, strict=True),
        *PATTERNS_BY_NAME.items(),
        *(("翻牌 白", "white_dragon"), ("翻牌 發", "green_dragon"), ("翻牌 中", "red_dragon")),
        *(("ダブル立直", "double_riichi"), ("国士無双十三面", "kokushi_thirteen_sided")),
        *((name, pattern) for pattern, name in OTHER_NAMES.items()),
    )
}
_FU_AND_HAN = re.compile(r"(?<![0-9])([0-9]{1,3})(?:符|fu)([0-9]{1,3})(?:飜|翻|han)")
_PAYMENT = re.compile(r"(?<![0-9])([0-9]{1,7})(?:-([0-9]{1,7}))?(?:点|points)(∀?)$")
_YAKU = re.compile(r"(.+)\((?:([0-9]{1,3})(?:飜|翻|han)|[^()]*(?:役満|yakuman))\)")

_Patterns = tuple[tuple[str, int | None], ...]
_Texts = Annotated[list[Text], Meta(max_length=50)]


def read_result(
    result: Sequence[object], moves: Sequence[Event], ura: Tiles, seats: int, remarks: list[str]
) -> list[Event]:
    """The events that end the hand; none if it was left unfinished."""
    word = checked(result[0], Text, msg("the result")) if result else UNFINISHED
    if word in (UNFINISHED, ""):
        return []
    if _folded(word) not in (WIN, "agari"):
        return [_no_win(word, result[1:], seats)]
    if len(result) not in (3, 5, 7):
        raise ReadError(msg("a win needs the payments and the details of each of its winners"))
    wins: list[Event] = []
    for deltas, details in zip(result[1::2], result[2::2], strict=True):
        win = _win(checked(details, list[object], msg("a win")), seats, remarks)
        last = moves[-1] if moves else None
        if isinstance(last, Draw | Discard | AddedKong | Bonus) and last.seat == win.source:
            win = replace(win, tile=last.tile)
        if ura and any(isinstance(m, Discard) and m.riichi and m.seat == win.seat for m in moves):
            win = replace(win, ura=ura)
        wins.append(replace(win, deltas=_deltas(deltas, seats)))
    return wins


def _deltas(value: object, seats: int) -> tuple[int, ...]:
    return per_seat(checked(value, list[Score], msg("the list of payments")), seats)


def draw_called(word: str) -> DrawReason | None:
    return _REASONS.get(_folded(word))


def _no_win(word: str, rest: Sequence[object], seats: int) -> NoWin:
    reason = draw_called(word)
    if reason is None:
        raise ReadError(msg("{word} is not a result that Paifu knows", word=quote(word)))
    ready = {ALL_READY: tuple(range(seats)), NONE_READY: ()}.get(word)
    if rest and rest[0]:
        return NoWin(reason, ready=ready, deltas=_deltas(rest[0], seats))
    unpaid = ready is not None or reason not in (DrawReason.EXHAUSTIVE, DrawReason.NAGASHI_MANGAN)
    return NoWin(reason, ready=ready, deltas=(0,) * seats if unpaid else None)


def _win(details: list[object], seats: int, remarks: list[str]) -> Win:
    who = checked(
        details[:3], tuple[Seat, Seat, Seat], msg("a win's winner, discarder and liable seat")
    )
    seat, source, liable = (seat_of(one, seats) for one in who)
    value, *yaku = map(_folded, checked(details[3:], _Texts, msg("the text of a win")) or [""])
    patterns = _patterns(yaku, remarks)
    han = fu = None
    if patterns and all(count and pattern not in YAKUMAN for pattern, count in patterns):
        han = sum(count or 0 for _, count in patterns)
    # A limit's name usually replaces fu and han. Beside a yakuman, "han" counts the yakuman.
    if (counted := _FU_AND_HAN.search(value)) and not re.search("役満|yakuman", value):
        fu, han = int(counted[1]), int(counted[2])
    return Win(
        seat,
        source,
        han=han,
        fu=fu,
        points=_points(value, seats),
        patterns=patterns,
        liable=None if liable == seat else liable,
    )


def _points(value: str, seats: int) -> int | None:
    found = _PAYMENT.search(value)
    if found is None:
        return None
    if found[2]:  # from each other player, and from the dealer
        return int(found[1]) * (seats - 2) + int(found[2])
    return int(found[1]) * (seats - 1 if found[3] else 1)


def _patterns(yaku: list[str], remarks: list[str]) -> _Patterns | None:
    # A double yakuman has the same label as a single one.
    found = ((text, _YAKU.fullmatch(text)) for text in yaku)
    named = [(m[1], int(m[2]) if m[2] else None) if m else (text, None) for text, m in found]
    return patterns_called(named, remarks)


def patterns_called(yaku: list[tuple[str, int | None]], remarks: list[str]) -> _Patterns | None:
    """Yaku by their Japanese or English names, each with its han."""
    if unknown := [name for name, _ in yaku if _folded(name) not in _PATTERNS]:
        remarks.append(unknown_yaku(unknown[0]))
        return None
    return tuple((_PATTERNS[_folded(name)], han) for name, han in yaku if han != 0) or None
