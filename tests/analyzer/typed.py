"""Hands typed out move by move, for tests."""

import re

from msgspec.structs import replace

import analyzer
from parsers import Record, preset
from parsers.formats.paifu.context import Context
from parsers.formats.paifu.moves import parse_move
from parsers.model.events import Deal
from parsers.model.record import Hand
from parsers.model.rules import RiichiRules
from parsers.model.tiles import parse_tile, parse_tiles

UNSEEN = "?" * 13
PLAYERS = ("Aiko", "Ben", "Chen", "Dara")


def rules_with(rules="tenhou", **changes):
    return replace(preset(rules) if isinstance(rules, str) else rules, **changes)


def parse_moves(text, seats=4, dealer=0):
    """Moves with commas, semicolons or new lines between them."""
    context = Context(seats, dealer)
    for move in filter(str.strip, re.split(r"[,;\n]", text)):
        context.events.append(parse_move(move, context))
    return tuple(context.events)


def passes(first_seat, count, seats=4, tile="?"):
    """Turns in which each seat draws a tile and throws it away."""
    return "".join(f"{(first_seat + turn) % seats} pass {tile}," for turn in range(count))


def typed_hand(hands, *moves, rules="tenhou", indicator="9s", **start):
    """`hands` maps seats to tiles; the other seats' tiles are hidden.

    Each of `moves` is an event, or text in the notation of our JSON with commas between moves.
    "2 pass 9p" is short for drawing that tile and discarding it.
    """
    rules = rules_with(rules)
    dealt = tuple(parse_tiles(hands.get(seat, UNSEEN)) for seat in range(rules.seats))
    events = [Deal(dealt, parse_tile(indicator) if isinstance(rules, RiichiRules) else None)]
    text = ""
    for move in moves:
        if isinstance(move, str):
            # Parsed from the start each time, since a move may refer to the ones before it.
            done = len(parse_moves(text, seats=rules.seats))
            text += "," + re.sub(r"(\d) pass ([^,\s]+)", r"\1 draw \2, \1 discard \2", move)
            events += parse_moves(text, seats=rules.seats)[done:]
        else:
            events.append(move)
    return Hand(events=tuple(events), **start)


def typed_record(*hands, rules="tenhou", **fields):
    rules = rules_with(rules)
    return Record(rules=rules, players=PLAYERS[: rules.seats], hands=hands, **fields)


def play(hands, *moves, rules="tenhou", **start):
    """Referee one typed hand."""
    hand = typed_hand(hands, *moves, rules=rules, **start)
    return analyzer.replay(typed_record(hand, rules=rules))


def found(replay):
    """The code and seat of each finding."""
    return [(finding.code, finding.seat) for finding in replay.findings]
