"""The parts of Mahjong Soul's protobuf messages that tell the game.

Exporters leave out what is zero, false or empty, and write `is_liqi` or `isLiqi`. So every field
has a default, and names are compared without underscores or letter case.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from parsers.formats.shared.checks import MAX_TILES, Count, Score, Seat, Text

TileNames = Annotated[list[str], Meta(max_length=MAX_TILES)]

_DEEPEST = 6  # nothing that we read lies further inside a message


def bare(name: str) -> str:
    return name.replace("_", "").lower()


def with_bare_keys(value: object, depth: int = _DEEPEST) -> object:
    if depth and isinstance(value, dict):
        return {
            bare(key): with_bare_keys(item, depth - 1)
            for key, item in value.items()
            if item is not None
        }
    if depth and isinstance(value, list):
        return [with_bare_keys(item, depth - 1) for item in value]
    return value


class Message(Struct, rename=bare):
    pass


class Mode(Message):
    mode: int = 0
    detail_rule: dict[str, Any] = {}


class Room(Message):
    mode_id: int = 0
    room_id: int = 0


class Config(Message):
    mode: Mode | None = None
    meta: Room | None = None


class Account(Message):
    seat: Seat = 0
    nickname: Text = ""


class Standing(Message):
    seat: Seat = 0
    part_point_1: Score = 0
    total_point: Score = 0


class Standings(Message):
    players: list[Standing] = []


class Head(Message):
    uuid: Text = ""
    start_time: Annotated[int, Meta(ge=0, le=2**35)] = 0
    config: Config | None = None
    accounts: list[Account] = []
    result: Standings | None = None


class NewRound(Message):
    chang: Annotated[int, Meta(ge=0, le=3)] = 0
    ju: Seat = 0
    ben: Count = 0
    liqibang: Count = 0
    scores: list[Score] = []
    dora: str = ""
    doras: TileNames = []
    tiles0: TileNames = []
    tiles1: TileNames = []
    tiles2: TileNames = []
    tiles3: TileNames = []


class Stick(Message):
    seat: Seat = 0
    score: Score = 0  # after paying it


class Move(Message):
    seat: Seat = 0
    liqi: Stick | None = None  # accepts the riichi before this move
    doras: TileNames = []  # every indicator so far


class DealTile(Move):
    tile: str = ""


class DiscardTile(Move):
    tile: str = ""
    moqie: bool = False
    is_liqi: bool = False
    is_wliqi: bool = False


class ChiPengGang(Move):
    type: Annotated[int, Meta(ge=0, le=2)] = 0
    tiles: TileNames = []
    froms: list[Seat] = []


class AnGangAddGang(Move):
    type: Annotated[int, Meta(ge=2, le=3)] = 0
    tiles: str = ""


class BaBei(Move):
    pass


class Fan(Message):
    id: int = 0
    val: Count = 0


class Winner(Message):
    seat: Seat = 0
    zimo: bool = False
    hand: TileNames = []
    hu_tile: str = ""
    doras: TileNames = []
    li_doras: TileNames = []
    yiman: bool = False
    count: Annotated[int, Meta(ge=0, le=500)] = 0  # han, or how many yakuman
    fans: Annotated[list[Fan], Meta(max_length=50)] = []
    fu: Count = 0
    point_rong: Score = 0
    point_zimo_qin: Score = 0
    point_zimo_xian: Score = 0


class Hule(Message):
    hules: Annotated[list[Winner], Meta(min_length=1, max_length=3)]
    old_scores: list[Score] = []
    delta_scores: list[Score] = []
    scores: list[Score] = []


class Shown(Message):
    tingpai: bool = False
    hand: TileNames = []


class Payment(Message):
    old_scores: list[Score] = []
    delta_scores: list[Score] = []


class NoTile(Message):
    liujumanguan: bool = False
    players: list[Shown] = []
    scores: Annotated[list[Payment], Meta(max_length=4)] = []


class LiuJu(Message):
    type: int = 0
    seat: Seat = 0


Ending = Hule | NoTile | LiuJu

SHAPES: dict[str, type[NewRound | Move | Ending]] = {
    f"Record{shape.__name__}": shape  # English: the format's keywords
    for shape in (
        *(NewRound, DealTile, DiscardTile, ChiPengGang, AnGangAddGang, BaBei),
        *(Hule, NoTile, LiuJu),
    )
}
