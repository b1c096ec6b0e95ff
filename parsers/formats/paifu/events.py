"""A hand's `events`: the deal and the results as objects, and the moves between as strings."""

from collections.abc import Sequence

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.paifu.context import Context
from parsers.formats.paifu.moves import MELD_WORDS, format_move, parse_move
from parsers.formats.paifu.shapes import Field, Shape
from parsers.formats.paifu.values import (
    COUNT,
    FLAG,
    SEAT,
    TEXT,
    TILE,
    TILES,
    WHOLE,
    Kind,
    list_of,
    one_of,
    optional,
    per_seat,
    wrong,
)
from parsers.limits import MAX_EVENTS
from parsers.messages import msg
from parsers.model.events import (
    Deal,
    Draw,
    DrawReason,
    Event,
    Meld,
    NoWin,
    Penalty,
    PenaltyKind,
    Win,
)
from parsers.model.patterns import BROADER, RIICHI_PATTERNS
from parsers.model.rules.hong_kong import FanTable
from parsers.model.spelling import match, suggest

POINTS = per_seat(WHOLE)
SEATS = list_of(SEAT, 4)
_UNSTATED = "unstated"
_DEALT = 13
_PATTERN_IDS = dict.fromkeys((*RIICHI_PATTERNS, *BROADER.values(), *FanTable.__struct_fields__))

_MELD = Shape(
    Field("kind", one_of(MELD_WORDS), msg("The kind of set."), required=True),
    Field("tiles", TILES, msg("All its tiles."), required=True),
    Field("called", TILE, msg("The tile that was claimed.")),
    Field("from", SEAT, msg("Who discarded that tile."), "source"),
    Field("added", TILE, msg("The tile that made a pung a kong.")),
)


def _read_meld(value: object, context: Context) -> Meld:
    return Meld(**_MELD.read(_MELD.entries(value), context))


def _read_pattern(value: object, context: Context) -> tuple[str, int | None]:
    """`"riichi 1"`, or the id alone. An id that we do not know is the record's claim too."""
    if not isinstance(value, str):
        raise wrong(msg('a pattern and its han, such as "riichi 1"'), value)
    name, _, han = TEXT.read(value, context).rpartition(" ")
    if not (han == "?" or (han.isascii() and han.isdigit())) or " " not in value:
        name, han = value, "?"
    return match(name, _PATTERN_IDS) or name, None if han == "?" else int(han)


def _write_pattern(pattern: tuple[str, int | None]) -> str:
    name, han = pattern
    if han is None:
        return f"{name} ?" if " " in name else name
    return f"{name} {han}"


_PATTERN = Kind(_read_pattern, {"type": "string"}, _write_pattern)
_DELTAS = Field(
    "deltas", POINTS, msg("Each seat's change, without riichi sticks paid in this hand.")
)
_SCORES = Field("scores", POINTS, msg("The scores after the payment."))

_DEAL = Shape(
    Field("deal", per_seat(TILES), msg("Each seat's starting tiles."), "hands", required=True),
    Field("indicator", TILE, msg("The first dora indicator."), also=("dora", "dora_indicator")),
    Field("as_dealt", FLAG, msg("The dealer's 14 tiles are a misdeal, not a draw."), default=False),
)
_WIN = Shape(
    Field("win", SEAT, msg("The winner."), "seat", required=True),
    Field("from", SEAT, msg("Who gave the tile; the winner, if self-drawn."), "source"),
    Field("tile", TILE, msg("The winning tile.")),
    Field("concealed", TILES, msg("The concealed tiles, without the winning one."), also=("hand",)),
    Field(
        "melds", list_of(Kind(_read_meld, _MELD.schema, _MELD.write), 12), msg("The declared sets.")
    ),
    Field("indicators", TILES, msg("All the dora indicators."), also=("dora",)),
    Field("ura", TILES, msg("The ura dora indicators."), also=("ura_dora",)),
    Field("han", COUNT, msg("Han, or fan under Hong Kong rules."), also=("fan", "faan")),
    Field("fu", COUNT, "Fu."),
    Field("points", WHOLE, msg("The hand's value, without honba and sticks.")),
    Field(
        "patterns", list_of(_PATTERN, 100), msg("Pattern ids, each with its han."), also=("yaku",)
    ),
    Field("liable", SEAT, msg("The seat that is liable for the hand."), also=("pao",)),
    _DELTAS,
    _SCORES,
)
_REASON = one_of({_UNSTATED: None, **{reason.value: reason for reason in DrawReason}})
_NO_WIN = Shape(
    Field(
        "no_win",
        _REASON._replace(write=lambda reason: str(reason or _UNSTATED)),
        msg("Why the hand was drawn."),
        "reason",
        required=True,
    ),
    Field("seats", SEATS, msg("Who declared the draw, or has nagashi mangan.")),
    Field("ready", SEATS, msg("Who was tenpai."), also=("tenpai",)),
    Field("shown", per_seat(optional(TILES)), msg("Each seat's concealed tiles, if shown.")),
    _DELTAS,
    _SCORES,
)
_PENALTY = Shape(
    Field(
        "penalty",
        one_of({k.value: k for k in PenaltyKind}),
        msg("Its kind."),
        "kind",
        required=True,
    ),
    Field("seat", SEAT, msg("The offender."), required=True),
    Field("reason", TEXT, msg("What happened."), default=""),
    Field("deltas", POINTS, msg("What was paid at the table.")),
    Field("deduction", WHOLE, msg("Points taken off the offender's result.")),
)
_SHAPES = {"deal": _DEAL, "win": _WIN, "no_win": _NO_WIN, "penalty": _PENALTY}


def _read_event(value: object, context: Context) -> Event:
    event = parse_move(value, context) if isinstance(value, str) else _read_object(value, context)
    context.events.append(event)
    return event


def _read_object(value: object, context: Context) -> Event:
    if not isinstance(value, dict):
        raise wrong(msg('a move such as "0 discard 5m", or an object'), value)
    key = next(filter(None, (match(key, _SHAPES) for key in value)), None)
    if key is None:
        hint = suggest(next(iter(value), ""), _SHAPES)
        raise ReadError(
            msg("an event in curly brackets needs a key that says what it is. {hint}", hint=hint)
        )
    values = _SHAPES[key].read(_SHAPES[key].entries(value), context)
    if key == "deal":
        context.as_dealt = values.pop("as_dealt", False)
        return Deal(**values)
    if key == "win":
        return (
            Win(**values) if "source" in values else Win(source=context.source_of_win(), **values)
        )
    return NoWin(**values) if key == "no_win" else Penalty(**values)


def seat_with_extra_tile(events: Sequence[Event], dealer: int | None) -> int | None:
    """The dealer, if the deal gives it 14 tiles and it does not start with a draw."""
    if not events or not isinstance(deal := events[0], Deal):
        return None
    longer = [seat for seat, tiles in enumerate(deal.hands) if len(tiles) == _DEALT + 1]
    seat = longer[0] if dealer is None and len(longer) == 1 else dealer
    draws_first = len(events) > 1 and isinstance(events[1], Draw) and events[1].seat == seat
    return seat if seat in longer and not draws_first else None


def with_first_draw(events: tuple[Event, ...], dealer: int) -> tuple[Event, ...]:
    """The same events, with the last of the dealer's 14 tiles as a draw."""
    deal = events[0]
    assert isinstance(deal, Deal)
    hands = tuple(t[:_DEALT] if seat == dealer else t for seat, t in enumerate(deal.hands))
    return (replace(deal, hands=hands), Draw(dealer, deal.hands[dealer][-1]), *events[1:])


def write_events(events: Sequence[Event], dealer: int | None) -> list[object]:
    misdealt = seat_with_extra_tile(events, dealer) is not None
    return [_write_event(event, misdealt) for event in events]


def _write_event(event: Event, misdealt: bool) -> object:
    if not isinstance(event, (Deal, Win, NoWin, Penalty)):
        return format_move(event)
    match event:
        case Deal():
            return _DEAL.write(event, as_dealt=misdealt)
        case Win():
            return _WIN.write(event)
        case NoWin():
            return _NO_WIN.write(event)
        case Penalty():
            return _PENALTY.write(event)


_MOVE_SCHEMA = {"type": "string", "description": msg('A move, such as "0 discard 5m".')}
_EVENT_SCHEMA = {"anyOf": [_MOVE_SCHEMA, *(shape.schema for shape in _SHAPES.values())]}
EVENTS = list_of(Kind(_read_event, _EVENT_SCHEMA), MAX_EVENTS)
