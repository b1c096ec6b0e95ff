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
from parsers.limits import MAX_HANDS, MAX_OTHER_RULES
from parsers.model.record import Contradicted, Contradiction, Hand
from parsers.model.words import fold, quote
from parsers.validation import check_hand


def _read_round(value: object, context: Context) -> tuple[int, int | None]:
    found = re.fullmatch(r"(\D+?)([1-4])?局?", fold(TEXT.read(value, context)))
    if not found or found[1] not in WINDS or int(found[2] or 0) > context.seats:
        raise wrong(f'a wind and a number from 1 to {context.seats}, such as "East 2"', value)
    return WINDS[found[1]], int(found[2]) - 1 if found[2] else None


def _read_dealer(value: object, context: Context) -> int:
    if isinstance(value, str) and value.strip().lower() in WINDS:
        raise wrong("a seat's number, since the dealer is always East", value)
    return context.seat(value)


_ROUND = Kind(_read_round, {"type": "string"})
_DEALER = Kind(_read_dealer, {"type": "integer", "minimum": 0, "maximum": 3})
_CONTRADICTION = Shape(
    Field("code", one_of({c: c for c in get_args(Contradicted)}), "A finding's.", required=True),
    Field("event", COUNT, "Where it stands.", required=True),
    Field("seat", SEAT, "Whom it concerns."),
    Field("message", TEXT, "What disagrees.", required=True),
)


def _read_contradiction(value: object, context: Context) -> Contradiction:
    values = _CONTRADICTION.read(_CONTRADICTION.entries(value), context)
    return Contradiction(seat=values.pop("seat", None), **values)


_HAND = Shape(
    Field("round", _ROUND, 'The wind and the dealer in one, such as "East 2".'),
    Field("wind", WIND, "The round wind."),
    Field("dealer", _DEALER, "The dealer's seat."),
    Field("honba", COUNT, "Repeat counters."),
    Field("sticks", COUNT, "Riichi sticks left from earlier hands."),
    Field("scores", POINTS, "The scores at the start of the hand."),
    Field("dice", list_of(WHOLE, 6), "The dice thrown."),
    Field("wall", TILES, "Every tile of the wall, in order."),
    Field("riichi", SEATS, "Who paid a riichi stick, in a hand without moves."),
    Field(
        "contradiction",
        Kind(_read_contradiction, _CONTRADICTION.schema, _CONTRADICTION.write),
        "Where the log that the hand was converted from disagreed with itself.",
    ),
    Field("events", EVENTS, "The deal, moves and result, or only the result.", required=True),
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
                raise ReadError(f"does not agree with the round, {quote(label)}", key)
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
    Field("$schema", TEXT, "Where an editor finds the schema. It is not kept."),
    Field("paifu", _passed_on("version"), 'The format version: "paifu": 1.', required=True),
    Field("title", TEXT, "The event or the room.", default=""),
    Field("game_id", TEXT, "The game's id where it was played.", default="", also=("id",)),
    Field("date", DATE, "The date, and perhaps the local time, of the game."),
    Field("simulated", FLAG, "Whether bots played it in a simulation.", default=False),
    Field("players", per_seat(TEXT), "The names, from the first dealer on.", required=True),
    Field("rules", _passed_on("rules"), 'A preset such as "ema", or settings.', required=True),
    Field(
        "other_rules",
        list_of(_passed_on("changes"), MAX_OTHER_RULES),
        "Rules that the game may have had instead, as differences.",
        default=(),
    ),
    Field("unstated", _TEXTS, "Settings that the source did not give.", default=()),
    Field("remarks", _TEXTS, "What could not be checked.", default=()),
    Field("hands", _HANDS, "The hands in order.", default=()),
    Field(
        "finished", FLAG, "Whether the record reaches the game's end. Left out, the rules decide."
    ),
    Field("final_scores", _from_first_seat(POINTS), "Final scores, without uma."),
    Field("final_results", _from_first_seat(per_seat(DECIMAL)), "In thousands, with uma and oka."),
    Field("results_stand", FLAG, "Whether those count, whatever the rules give.", default=False),
    Field("places", _from_first_seat(per_seat(COUNT)), "They decide between equal scores."),
    Field("deductions", _from_first_seat(POINTS), "Penalties, in points off each result."),
    Field("leftover_sticks", COUNT, "Left on the table, in a game without hands.", default=0),
)
