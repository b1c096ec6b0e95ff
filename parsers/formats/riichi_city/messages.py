"""The parts of a Riichi City record that tell the game, and its numbers for tiles and yaku."""

from typing import Annotated

from msgspec import Meta, Struct

from parsers.formats.shared.checks import MAX_TILES, Count, Score, Seat, Text
from parsers.model.patterns import LOCAL_YAKU
from parsers.model.tiles import HONOURS, MAN, PIN, SOU, Tile, red_five

Codes = Annotated[list[int], Meta(max_length=MAX_TILES)]

_SUITS = {0x00: PIN, 0x10: SOU, 0x20: MAN}
TILES: dict[int, Tile] = {
    **{code + 1 + rank: suit + rank for code, suit in _SUITS.items() for rank in range(9)},
    **{0x105 + code: red_five(suit + 4) for code, suit in _SUITS.items()},
    **{0x31 + 0x10 * at: HONOURS + at for at in range(7)},
}
YAKU = {
    **dict(
        enumerate(
            (
                *("riichi", "menzen_tsumo", "ippatsu", "rinshan", "haitei", "houtei", "chankan"),
                *("red_dragon", "green_dragon", "white_dragon", "round_wind", "seat_wind"),
                *("iipeikou", "pinfu", "tanyao", "double_riichi", "toitoi", "chiitoitsu"),
                *("sanankou", "sankantsu", "honroutou", "chanta", "ittsu", "sanshoku_doujun"),
                *("shousangen", "sanshoku_doukou", "junchan", "honitsu", "ryanpeikou", "chinitsu"),
                *(LOCAL_YAKU, "tenhou", "chiihou", "renhou", "kokushi", "kokushi_thirteen_sided"),
                *("chuuren", "chuuren_nine_sided", "suuankou", "suuankou_tanki", "suukantsu"),
                *("chinroutou", "tsuuiisou", "daisuushii", "shousuushii", "daisangen", "ryuuiisou"),
            )
        )
    ),
    49: "red_five",
    50: "dora",
    51: "ura_dora",
    55: "nukidora",
}
NAGASHI = 30


class Player(Struct, rename="camel"):
    user_id: int
    position: Seat
    nickname: Text = ""


class Entry(Struct, rename="camel"):
    event_type: int
    data: str  # JSON
    user_id: int = 0
    start_time: Annotated[int, Meta(ge=0, le=2**45)] = 0  # in milliseconds


class Hand(Struct, rename="camel"):
    players: Annotated[list[Player], Meta(max_length=4)]
    hand_event_record: list[Entry]


class Game(Struct, rename="camel"):
    hand_record: list[Hand]
    key_value: Text = ""
    init_points: Annotated[int, Meta(ge=0, le=10_000_000)] = 0
    round: int = 0
    fang_fu: Annotated[int, Meta(ge=0, le=13)] = 0
    is_ge_mu: bool = False
    north_operate_type: int = 0


class Holder(Struct):
    user_id: int
    hand_points: Score


class Deal(Struct):
    hand_cards: Codes
    dealer_pos: Seat
    bao_pai_card: int
    quan_feng: int
    user_info_list: Annotated[list[Holder], Meta(max_length=4)]
    ben_chang_num: Count = 0
    li_zhi_bang_num: Count = 0


class Draw(Struct):
    in_card: int


class Action(Struct):
    action: int
    card: int = 0
    group_cards: Codes | None = None
    move_cards_pos: Codes | None = None
    is_li_zhi: bool = False
    li_zhi_type: int = 0


class Indicators(Struct):
    cards: Codes


class Yaku(Struct):
    fang_type: int
    fang_num: Count


class Winner(Struct):
    user_id: int
    all_fu: Count = 0
    all_fang_num: Count = 0
    li_bao_card: Codes | None = None
    fang_info: Annotated[list[Yaku], Meta(max_length=50)] | None = None


class Profit(Struct):
    user_id: int
    point_profit: Score


class Result(Struct):
    end_type: int
    win_info: Annotated[list[Winner], Meta(max_length=4)] | None = None
    user_profit: Annotated[list[Profit], Meta(max_length=4)] | None = None


class Place(Struct):
    user_id: int
    point_num: Score
    score: Score  # in hundreds


class End(Struct):
    user_data: Annotated[list[Place], Meta(max_length=4)]
