"""The fields of a game and of its hands."""

import re
from typing import get_args

from parsers.errors import ReadError
from parsers.formats.paifu.context import WINDS, Context
from parsers.formats.paifu.events import (
    EVENTS,
    POINTS,
    SEATS,
    seat_with_extra_tile,
    with_first_draw,
    write_events,
)
from parsers.formats.paifu.shapes import Field, Shape
from parsers.formats.paifu.values import (
    COUNT,
    DATE,
    DECIMAL,
    FLAG,
    SEAT,
    TEXT,
    TILES,
    WHOLE,
    WIND,
    Kind,
    list_of,
    one_of,
    per_seat,
    read_at,
    wrong,
)
from parsers.limits import MAX_EVENTS, MAX_HANDS, MAX_MOVES_RATED, MAX_OTHER_RULES
from parsers.messages import msg
from parsers.model.record import Contradicted, Contradiction, Hand, Opinion, Rated
from parsers.model.spelling import fold, quote
from parsers.validation import check_hand


def _read_round(value: object, context: Context) -> tuple[int, int | None]:
    found = re.fullmatch(r"(\D+?)([1-4])?局?", fold(TEXT.read(value, context)))
    if not found or found[1] not in WINDS or int(found[2] or 0) > context.seats:
        raise wrong(
            msg('a wind and a number from 1 to {seats}, such as "East 2"', seats=context.seats),
            value,
        )
    return WINDS[found[1]], int(found[2]) - 1 if found[2] else None


def _read_dealer(value: object, context: Context) -> int:
    if isinstance(value, str) and value.strip().lower() in WINDS:
        raise wrong(msg("a seat's number, since the dealer is always East"), value)
    return context.seat(value)


_ROUND = Kind(_read_round, {"type": "string"})
_DEALER = Kind(_read_dealer, {"type": "integer", "minimum": 0, "maximum": 3})
_CONTRADICTION = Shape(
    Field(
        "code", one_of({c: c for c in get_args(Contradicted)}), msg("A finding's."), required=True
    ),
    Field("event", COUNT, msg("Where it stands."), required=True),
    Field("seat", SEAT, msg("Whom it concerns.")),
    Field("message", TEXT, msg("What disagrees."), required=True),
)


def _read_contradiction(value: object, context: Context) -> Contradiction:
    values = _CONTRADICTION.read(_CONTRADICTION.entries(value), context)
    return Contradiction(seat=values.pop("seat", None), **values)


_RATED = Shape(
    Field("move", TEXT, msg("A tile to discard, or the name of a move."), required=True),
    Field("share", DECIMAL, msg("How much the reviewer likes it, from 0 to 1."), required=True),
)
_MOVE = Kind(
    lambda value, context: Rated(**_RATED.read(_RATED.entries(value), context)),
    _RATED.schema,
    _RATED.write,
)
_OPINED = Shape(
    Field("event", COUNT, msg("The last one before the choice."), required=True),
    Field("seat", SEAT, msg("Whose choice it is."), required=True),
    Field("moves", list_of(_MOVE, MAX_MOVES_RATED), msg("The best first."), required=True),
)
_OPINION = Kind(
    lambda value, context: Opinion(**_OPINED.read(_OPINED.entries(value), context)),
    _OPINED.schema,
    _OPINED.write,
)
_HAND = Shape(
    Field("round", _ROUND, msg('The wind and the dealer in one, such as "East 2".')),
    Field("wind", WIND, msg("The round wind.")),
    Field("dealer", _DEALER, msg("The dealer's seat.")),
    Field("honba", COUNT, msg("Repeat counters.")),
    Field("sticks", COUNT, msg("Riichi sticks left from earlier hands.")),
    Field("scores", POINTS, msg("The scores at the start of the hand.")),
    Field("dice", list_of(WHOLE, 6), msg("The dice thrown.")),
    Field("wall", TILES, msg("Every tile of the wall, in order.")),
    Field("riichi", SEATS, msg("Who paid a riichi stick, in a hand without moves.")),
    Field(
        "contradiction",
        Kind(_read_contradiction, _CONTRADICTION.schema, _CONTRADICTION.write),
        msg("Where the log that the hand was converted from disagreed with itself."),
    ),
    Field("opinions", list_of(_OPINION, MAX_EVENTS), msg("The reviewer's."), default=()),
    Field("events", EVENTS, msg("The deal, moves and result, or only the result."), required=True),
)


def _read_start(entries: dict[str, object], context: Context) -> dict[str, int]:
    """The wind and the dealer, on which the meaning of wind letters depends."""
    start = {}
    if (label := entries.pop("round", None)) is not None:
        wind, dealer = read_at("round", _ROUND, label, context)
        start = {"wind": wind} if dealer is None else {"wind": wind, "dealer": dealer}
    for key, kind in (("wind", WIND), ("dealer", _DEALER)):
        if (typed := entries.pop(key, None)) is not None:
            value = read_at(key, kind, typed, context)
            if start.setdefault(key, value) != value:
                raise ReadError(
                    msg("does not agree with the round, {label}", label=quote(label)), key
                )
    return start


def _read_hand(value: object, game: Context) -> Hand:
    entries = _HAND.entries(value)
    start = _read_start(entries, game)
    context = Context(game.seats, start.get("dealer", game.dealer))
    game.dealer = None  # who deals next is a matter of the rules
    values = _HAND.read(entries, context)
    values.update(start)
    dealer = seat_with_extra_tile(values["events"], start.get("dealer"))
    if dealer is not None and not context.as_dealt:
        check_hand(Hand(**values), game.seats)  # while events still have their typed numbers
        values["events"] = with_first_draw(values["events"], dealer)
    return Hand(**values)


def _write_hand(hand: Hand) -> object:
    return _HAND.write(hand, events=write_events(hand.events, hand.dealer))


def _passed_on(name: str) -> Kind:
    """A field that the reader and writer handle themselves, since the others depend on it."""
    return Kind(lambda value, _: value, {"$ref": f"#/$defs/{name}"})


def _from_first_seat(kind: Kind) -> Kind:
    """Outside a hand, a wind is the one that a seat started the game with."""
    return kind._replace(read=lambda value, context: kind.read(value, Context(context.seats)))


_TEXTS = list_of(TEXT)
_HANDS = list_of(Kind(_read_hand, _HAND.schema, _write_hand), MAX_HANDS)
GAME = Shape(
    Field("$schema", TEXT, msg("Where an editor finds the schema. It is not kept.")),
    Field("paifu", _passed_on("version"), msg('The format version: "paifu": 1.'), required=True),
    Field("title", TEXT, msg("The event or the room."), default=""),
    Field("game_id", TEXT, msg("The game's id where it was played."), default="", also=("id",)),
    Field("date", DATE, msg("The date, and perhaps the local time, of the game.")),
    Field("simulated", FLAG, msg("Whether bots played it in a simulation."), default=False),
    Field("reviewer", TEXT, msg("The program whose opinions the hands hold."), default=""),
    Field("players", per_seat(TEXT), msg("The names, from the first dealer on."), required=True),
    Field("rules", _passed_on("rules"), msg('A preset such as "ema", or settings.'), required=True),
    Field(
        "other_rules",
        list_of(_passed_on("changes"), MAX_OTHER_RULES),
        msg("Rules that the game may have had instead, as differences."),
        default=(),
    ),
    Field("unstated", _TEXTS, msg("Settings that the source did not give."), default=()),
    Field("remarks", _TEXTS, msg("What could not be checked."), default=()),
    Field("hands", _HANDS, msg("The hands in order."), default=()),
    Field(
        "finished",
        FLAG,
        msg("Whether the record reaches the game's end. Left out, the rules decide."),
    ),
    Field("final_scores", _from_first_seat(POINTS), msg("Final scores, without uma.")),
    Field(
        "final_results", _from_first_seat(per_seat(DECIMAL)), msg("In thousands, with uma and oka.")
    ),
    Field(
        "results_stand", FLAG, msg("Whether those count, whatever the rules give."), default=False
    ),
    Field("places", _from_first_seat(per_seat(COUNT)), msg("They decide between equal scores.")),
    Field("deductions", _from_first_seat(POINTS), msg("Penalties, in points off each result.")),
    Field("leftover_sticks", COUNT, msg("Left on the table, in a game without hands."), default=0),
)
