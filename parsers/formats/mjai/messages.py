"""The shape of each mjai message. Keys that we do not know are ignored."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from parsers.errors import ReadError
from parsers.formats.shared.checks import MAX_TILES, Count, Score, Seat, Text, checked
from parsers.messages import msg
from parsers.model.spelling import quote

TileNames = Annotated[list[str], Meta(max_length=MAX_TILES)]


class StartGame(Struct):
    names: list[Text | None] | None = None
    gametype: str | None = None
    kyoku_first: int | None = None
    aka_flag: bool | None = None
    paifu: object = None


class StartHand(Struct):
    tehais: Annotated[list[TileNames], Meta(min_length=3, max_length=4)]
    dora_marker: str
    bakaze: Literal["E", "S", "W", "N"] | None = None
    kyoku: Annotated[int, Meta(ge=1, le=4)] | None = None
    oya: Seat | None = None
    honba: Count | None = None
    kyotaku: Count | None = None
    scores: list[Score] | None = None


class Tsumo(Struct):
    actor: Seat
    pai: str


class Dahai(Struct):
    actor: Seat
    pai: str
    tsumogiri: bool | None = None


class Claim(Struct):
    type: str
    actor: Seat
    pai: str
    consumed: TileNames
    target: Seat | None = None


class Kakan(Struct):
    actor: Seat
    pai: str


class Ankan(Struct):
    actor: Seat
    consumed: TileNames


class Nukidora(Struct):
    actor: Seat
    pai: str = "N"


class Dora(Struct):
    dora_marker: str


class Reach(Struct):
    actor: Seat


class Payment(Struct, kw_only=True):
    deltas: list[Score] | None = None
    scores: list[Score] | None = None


class ReachAccepted(Payment):
    actor: Seat


class Hora(Payment):
    actor: Seat
    target: Seat
    pai: str | None = None
    hora_tehais: TileNames | None = None
    ura_markers: TileNames | None = None
    yakus: Annotated[list[tuple[Text, Count]], Meta(max_length=50)] | None = None
    fu: Count | None = None
    fan: Count | None = None
    hora_points: Score | None = None
    pao: Seat | None = None


class Ryukyoku(Payment):
    reason: Text | None = None
    actor: Seat | None = None
    tenpais: list[bool] | None = None
    tehais: list[TileNames | None] | None = None


class EndHand(Struct):
    pass


class EndGame(Struct):
    scores: list[Score] | None = None


class Failure(Struct):
    message: str = ""


Action = Tsumo | Dahai | Claim | Kakan | Ankan | Nukidora | Reach | ReachAccepted | Hora
Move = Action | Dora | Ryukyoku
Message = StartGame | StartHand | Move | EndHand | EndGame | Failure

SHAPES: dict[str, type[Message] | None] = {
    "start_game": StartGame,
    "start_kyoku": StartHand,
    "tsumo": Tsumo,
    "dahai": Dahai,
    **dict.fromkeys(("chi", "pon", "daiminkan", "kan"), Claim),
    "kakan": Kakan,
    "ankan": Ankan,
    **dict.fromkeys(("nukidora", "kita"), Nukidora),
    "dora": Dora,
    "reach": Reach,
    "reach_accepted": ReachAccepted,
    "hora": Hora,
    "ryukyoku": Ryukyoku,
    "end_kyoku": EndHand,
    "end_game": EndGame,
    "error": Failure,
    **dict.fromkeys(("none", "hello", "join")),  # talk between a bot and its server
}

_SPELLINGS = {
    "kyoutaku": "kyotaku",
    "delta": "deltas",
    "han": "fan",
    "uradora_markers": "ura_markers",
    "uradora_marker": "ura_markers",
}


def message_in(value: object) -> Message | None:
    """The checked message, or None for one that says nothing about the game."""
    if not isinstance(value, dict) or not isinstance(kind := value.get("type"), str):
        raise ReadError(msg('an mjai message must be an object with a "type"'))
    if kind not in SHAPES:
        raise ReadError(
            msg("{kind} is not a message of riichi mahjong that Paifu knows", kind=quote(kind))
        )
    shape = SHAPES[kind]
    if shape is None:
        return None
    if not _SPELLINGS.keys().isdisjoint(value):
        value = {_SPELLINGS.get(key, key): item for key, item in value.items()}
    return checked(value, shape, msg('the "{kind}" message', kind=kind))
