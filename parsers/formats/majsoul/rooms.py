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
from parsers.model.record import ROOM, Record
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
    *("beishuizhizhan_mode", "amusement_switches"),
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
    "ippatsu": "have_yifa",
    "kan_dora": "have_gang_biao_dora",
    "repeat_on_win": "have_helelianzhuang",
    "repeat_on_tenpai": "have_tingpailianzhuang",
}
_SWITCHED_OFF_BY = {
    "counted_yakuman": ("disable_leijiyiman",),
    "double_yakuman": ("disable_multi_yukaman", "disable_double_yakuman"),
    "yakuman_add_up": ("disable_multi_yukaman", "disable_composite_yakuman"),
}
_USUALLY_ON = (
    *("have_yifa", "have_biao_dora", "have_li_dora", "have_gang_biao_dora", "have_gang_li_dora"),
    *("have_helelianzhuang", "have_tingpailianzhuang"),
)
_LIABILITY = (("daisangen", "daisuushii"), ("daisangen", "daisuushii", "suukantsu"), ())
_Uma = Annotated[int, Meta(gt=-300, lt=300)]


class _Basics(Message):
    init_point: Amount = 0
    fandian: Amount = 0
    dora_count: Annotated[int, Meta(ge=0, le=4)] = 0
    shiduan: int | bool = 0
    fanfu: Annotated[int, Meta(ge=0, le=13)] = 0
    jingsuanyuandian: Amount = 0
    liqibang_value: Amount = 0
    changbang_value: Amount = 0
    noting_fafu_1: Amount = 0
    noting_fafu_2: Amount = 0
    noting_fafu_3: Amount = 0
    shunweima_2: _Uma = 0
    shunweima_3: _Uma = 0
    shunweima_4: _Uma = 0
    enable_shiti: int | bool = 0
    enable_nontsumo_liqi: int | bool = 0
    disable_angang_guoshi: int | bool = 0
    enable_renhe: int = 0
    enable_baopai_extend_settings: Annotated[int, Meta(ge=0, le=2)] = 0


def stick_of(config: Config | None) -> int:
    listed = config.mode.detail_rule if config and config.mode else {}
    return _with_amounts(MAHJONG_SOUL, checked(listed, _Basics, msg("the room's rules"))).stick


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

    usual = set(map(bare, _USUALLY_ON))
    if not basics.init_point:
        rules = replace(rules, red_fives=rule_guesses.red_fives_shown(record))
        record = private_room(record, rules)
    elif not usual & switches or (room.room_id and not usual <= switches):
        record = _friendly_room(record, _with_basics(rules, basics), basics)
    else:
        record = _contest(record, _with_basics(rules, basics), basics, switches)
    return with_length(record, length) if length else record


def private_room(record: Record, rules: RiichiRules) -> Record:
    """A friendly room or contest, none of whose settings is in the file."""
    record = without_tsumo_values(
        rule_guesses.with_open_settings(record, rules, (*OPEN_SETTINGS, ROOM))
    )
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
        _with_amounts(rules, basics),
        start_points=basics.init_point,
        return_points=max(basics.jingsuanyuandian, basics.init_point),
        target_points=basics.fandian,
        red_fives=(man, 2 if basics.dora_count == 4 else sou, sou),
        open_tanyao=bool(basics.shiduan),
        minimum_han=max(basics.fanfu, 1),
        swap_calls=bool(basics.enable_shiti),
        riichi_min_tiles=0 if basics.enable_nontsumo_liqi else rules.riichi_min_tiles,
        kokushi_robs_concealed_kan=not basics.disable_angang_guoshi,
        renhou=basics.enable_renhe == 1,
        liability=_LIABILITY[basics.enable_baopai_extend_settings],
    )


def _with_amounts(rules: RiichiRules, basics: _Basics) -> RiichiRules:
    """A room lists all of these or none, and leaves out a zero."""
    others = rules.seats - 1
    each = (basics.noting_fafu_1, basics.noting_fafu_2, basics.noting_fafu_3)[:others]
    if not (basics.liqibang_value or basics.changbang_value or any(each)):
        return rules
    is_usual = all(paid * (others - at) == rules.noten_total for at, paid in enumerate(each))
    return replace(
        rules,
        stick_points=basics.liqibang_value,
        honba_points=basics.changbang_value // others,
        noten_each=() if is_usual else each,
    )


def _with_uma(record: Record, rules: RiichiRules, basics: _Basics, *unstated: str) -> Record:
    lower = (basics.shunweima_2, basics.shunweima_3, basics.shunweima_4)[: rules.seats - 1]
    if any(lower):
        rules = replace(rules, uma=(-sum(lower), *lower))
    else:
        unstated = (*unstated, "uma")
    return without_tsumo_values(rule_guesses.with_open_settings(record, rules, unstated))


def _friendly_room(record: Record, rules: RiichiRules, basics: _Basics) -> Record:
    """It lists its points, red fives and open tanyao. A switch that it omits may be on or off."""
    record = _with_uma(record, rules, basics, ROOM)
    doubts: list[rule_guesses.Changes] = [{"bankruptcy": False, "riichi_needs_points": False}]
    if rules.seats == 3:
        doubts.append({"tsumo_loss": False})
    return rule_guesses.with_alternatives(record, doubts)


def _contest(record: Record, rules: RiichiRules, basics: _Basics, switches: set[str]) -> Record:
    def on(*names: str) -> bool:
        return any(bare(name) in switches for name in names)

    if not on("have_biao_dora"):
        raise ReadError(msg("this contest plays without dora, which Paifu cannot referee"))
    settings: dict[str, Any] = {ours: on(theirs) for ours, theirs in _CONTEST_SWITCHES.items()}
    settings |= {ours: not on(*theirs) for ours, theirs in _SWITCHED_OFF_BY.items()}
    three_winners = "double" if on("have_sanjiahele") else "triple"
    settings |= {
        "multiple_ron": "head-bump" if on("have_toutiao") else three_winners,
        "open_kan_dora": "at-once" if on("ming_dora_immediately_open") else "with-discard",
        "ura_dora": ("all" if on("have_gang_li_dora") else "first")
        if on("have_li_dora")
        else "none",
        "extension": "one-wind" if on("have_nanruxiru") else "none",
        "double_wind_pair_fu": 2 if on("disable_double_wind_four_fu") else 4,
    }
    if rules.seats == 3:
        settings |= {"tsumo_loss": on("have_zimosun"), "four_winds": False, "four_riichi": False}
    # We have no setting for a renhou that is a yakuman, or for an instant win on points.
    is_unread = basics.enable_renhe > 1 or on("tianbian_value")
    unread = (
        [ROOM] if is_unread or not on("liqibang_value", "changbang_value", "noting_fafu_1") else []
    )
    # An organiser can also give each player different starting points.
    return _with_uma(record, replace(rules, **settings), basics, "start_points", *unread)


def japan_time(seconds: int) -> datetime.datetime | None:
    return datetime.datetime.fromtimestamp(seconds, JAPAN).replace(tzinfo=None) if seconds else None
