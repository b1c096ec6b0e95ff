"""The rules of a Mahjong Soul room."""

import datetime
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.majsoul.messages import Config, Message, Mode, Room, bare
from parsers.formats.shared import rule_guesses
from parsers.formats.shared.checks import checked
from parsers.messages import msg
from parsers.model.events import Win
from parsers.model.record import Record
from parsers.model.rules import Length, RiichiRules
from parsers.model.rules.common import Amount
from parsers.model.rules.presets import MAHJONG_SOUL

# A record has a Unix time and no place. Japan time is what Tenhou's logs use.
JAPAN = datetime.timezone(datetime.timedelta(hours=9))

OPEN_SETTINGS = ("length", "start_points", "uma")

_LENGTHS = {1: Length.EAST, 2: Length.EAST_SOUTH, 4: Length.ONE_HAND}  # 10 more: three players

# Event modes are other games, played with the same tiles.
_EVENT_MODES = (
    *("dora3_mode", "begin_open_mode", "jiuchao_mode", "muyu_mode", "xuezhandaodi"),
    *("huansanzhang", "chuanma", "reveal_discard", "field_spell_mode", "zhanxing"),
    *("tianming_mode", "yongchang_mode", "hunzhiyiji_mode", "wanxiangxiuluo_mode"),
    "beishuizhizhan_mode",
)

# A contest lists every switch, so there a missing one is off. Ours: theirs.
_CONTEST_SWITCHES = {
    "bankruptcy": "can_jifei",
    "riichi_needs_points": "can_jifei",
    "nagashi_mangan": "have_liujumanguan",
    "kiriage": "have_qieshangmanguan",
    "four_winds": "have_sifenglianda",
    "four_kans": "have_sigangsanle",
    "four_riichi": "have_sijializhi",
    "nine_terminals": "have_jiuzhongjiupai",
    "agari_yame": "have_helezhongju",
    "tenpai_yame": "have_tingpaizhongju",
}
_SWITCHED_OFF_BY = {
    "counted_yakuman": ("disable_leijiyiman",),
    "double_yakuman": ("disable_multi_yukaman", "disable_double_yakuman"),
    "yakuman_add_up": ("disable_multi_yukaman", "disable_composite_yakuman"),
}
_ALWAYS_IN_PLAY = {
    "have_yifa": "ippatsu",
    "have_biao_dora": "dora",
    "have_li_dora": msg("ura dora"),
    "have_gang_biao_dora": msg("kan dora"),
    "have_gang_li_dora": msg("kan ura dora"),
    "have_helelianzhuang": msg("a repeat for a dealer who wins"),
    "have_tingpailianzhuang": msg("a repeat for a dealer who is tenpai"),
}


class _Basics(Message):
    init_point: Amount = 0
    fandian: Amount = 0
    dora_count: Annotated[int, Meta(ge=0, le=4)] = 0
    shiduan: int | bool = 0


def with_rules(record: Record, config: Config | None) -> Record:
    mode = config.mode if config and config.mode else Mode()
    room = config.meta if config and config.meta else Room()
    switches = {name for name, value in mode.detail_rule.items() if value}
    for name in _EVENT_MODES:
        if bare(name) in switches:
            raise ReadError(
                msg(
                    "this game is in an event mode ({name}), which is not riichi mahjong", name=name
                )
            )
    rules = rule_guesses.for_seats(MAHJONG_SOUL, len(record.players))
    length = _LENGTHS.get(mode.mode % 10)
    basics = checked(mode.detail_rule, _Basics, msg("the room's rules"))
    if room.mode_id and length and not basics.init_point:
        return replace(record, rules=replace(rules, length=length))

    usual = set(map(bare, _ALWAYS_IN_PLAY))
    if not basics.init_point:
        rules = replace(rules, red_fives=rule_guesses.red_fives_shown(record))
        record = private_room(record, rules)
    elif not usual & switches or (room.room_id and not usual <= switches):
        record = _friendly_room(record, _with_basics(rules, basics))
    else:
        record = _contest(record, _with_basics(rules, basics), switches)
    return with_length(record, length) if length else record


def private_room(record: Record, rules: RiichiRules) -> Record:
    """A friendly room or contest, none of whose settings is in the file."""
    record = without_tsumo_values(rule_guesses.with_open_settings(record, rules, OPEN_SETTINGS))
    return rule_guesses.with_alternatives(record, rule_guesses.room_doubts(record))


def with_length(record: Record, length: Length) -> Record:
    rules, *others = (replace(one, length=length) for one in (record.rules, *record.other_rules))
    return replace(record, rules=rules, other_rules=tuple(others))


def without_tsumo_values(record: Record) -> Record:
    """Where three players may split the empty seat's share, a tsumo's stated value omits it."""
    if len(record.players) == 4:
        return record
    hands = (
        replace(
            hand,
            events=tuple(
                replace(one, points=None)
                if isinstance(one, Win) and one.seat == one.source
                else one
                for one in hand.events
            ),
        )
        for hand in record.hands
    )
    return replace(record, hands=tuple(hands))


def _with_basics(rules: RiichiRules, basics: _Basics) -> RiichiRules:
    man = 1 if basics.dora_count and rules.seats == 4 else 0
    sou = 1 if basics.dora_count else 0
    return replace(
        rules,
        start_points=basics.init_point,
        return_points=basics.init_point,
        target_points=basics.fandian,
        red_fives=(man, 2 if basics.dora_count == 4 else sou, sou),
        open_tanyao=bool(basics.shiduan),
    )


def _friendly_room(record: Record, rules: RiichiRules) -> Record:
    """It lists its points, red fives and open tanyao. A switch that it omits may be on or off."""
    record = without_tsumo_values(rule_guesses.with_open_settings(record, rules, ("uma",)))
    doubts: list[rule_guesses.Changes] = [{"bankruptcy": False, "riichi_needs_points": False}]
    if rules.seats == 3:
        doubts.append({"tsumo_loss": False})
    return rule_guesses.with_alternatives(record, doubts)


def _contest(record: Record, rules: RiichiRules, switches: set[str]) -> Record:
    def on(*names: str) -> bool:
        return any(bare(name) in switches for name in names)

    for name, meaning in _ALWAYS_IN_PLAY.items():
        if not on(name):
            raise ReadError(
                msg(
                    "this contest plays without {meaning}, which Paifu cannot referee",
                    meaning=meaning,
                )
            )
    settings: dict[str, Any] = {ours: on(theirs) for ours, theirs in _CONTEST_SWITCHES.items()}
    settings |= {ours: not on(*theirs) for ours, theirs in _SWITCHED_OFF_BY.items()}
    three_winners = "double" if on("have_sanjiahele") else "triple"
    settings |= {
        "multiple_ron": "head-bump" if on("have_toutiao") else three_winners,
        "open_kan_dora": "at-once" if on("ming_dora_immediately_open") else "with-discard",
        "extension": "one-wind" if on("have_nanruxiru") else "none",
        "double_wind_pair_fu": 2 if on("disable_double_wind_four_fu") else 4,
    }
    if rules.seats == 3:
        settings |= {"tsumo_loss": on("have_zimosun"), "four_winds": False, "four_riichi": False}
    rules = replace(rules, **settings)
    # An organiser can also give each player different starting points.
    return without_tsumo_values(
        rule_guesses.with_open_settings(record, rules, ("start_points", "uma"))
    )
