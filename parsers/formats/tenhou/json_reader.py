"""Read tenhou.net/6 JSON: whole games, single hands, and one hand to a line."""

from collections.abc import Iterator

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.shared.checks import (
    Result,
    Score,
    checked,
    each_game,
    limit_hands,
    located,
)
from parsers.formats.shared.standings import leads_to, with_standings
from parsers.formats.tenhou import json_hands
from parsers.formats.tenhou.json_hands import Play
from parsers.formats.tenhou.json_moves import MoveReader
from parsers.formats.tenhou.json_rooms import Document, Header, Origin
from parsers.messages import msg
from parsers.model.events import Discard, Draw, Event
from parsers.model.record import Games, Record
from parsers.model.rules import RiichiRules


def read_games(documents: list[object], name: str) -> Games:
    return each_game(list(_games(documents)), _record, name)


def _games(documents: list[object]) -> Iterator[Document]:
    game = None
    for number, value in enumerate(documents, 1):
        try:
            document = checked(value, Document, msg("this tenhou.net/6 log"))
            if not document.log:
                raise ReadError(msg('this tenhou.net/6 log has no hand: "log" is empty'))
            if game is not None and _continues(game, document):
                document = replace(game, log=game.log + document.log, sc=document.sc)
            elif game is not None:
                yield game
            limit_hands(len(document.log))
        except ReadError as error:
            raise located(
                error, msg("document {number}", number=number) if len(documents) > 1 else ""
            ) from None
        game = document
    if game is not None:
        yield game


def _continues(game: Document, more: Document) -> bool:
    """Whether `more` starts with the hand that comes next in `game`."""
    if (game.name, game.rule, game.ref) != (more.name, more.rule, more.ref):
        return False
    last, last_honba, _ = json_hands.position_of(game.log[-1])
    number, honba, _ = json_hands.position_of(more.log[0])
    if number == last:
        # Two versions of one hand start with the same scores, and so do two games.
        opens_a_game = number == honba == 0 < last_honba
        return honba > last_honba or (not opens_a_game and more.log[0][1:2] != game.log[-1][1:2])
    skips_empty_seat = last % 4 == 2 and json_hands.seats_in(game.log[0]) == 3
    return number == last + 1 + skips_empty_seat


def _record(document: Document, file_name: str) -> Record:
    seats = json_hands.seats_in(document.log[0])
    header = Header(document, seats, file_name)
    moves = MoveReader(header.red_fives() or (1, 1, 1))
    origin = header.origin
    remarks: list[str] = []
    plays = []
    for number, entry in enumerate(document.log, 1):
        try:
            play = json_hands.read_play(entry, seats, moves, remarks)
        except ReadError as error:
            raise located(error, msg("hand {number}", number=number)) from None
        plays.append(play._replace(moves=_with_known_flags(play.moves, origin)))
    names = [name or "" for name in document.name] + [""] * seats
    record = Record(
        rules=RiichiRules(),
        players=tuple(names[:seats]),
        hands=tuple(play.hand(at_once=False) for play in plays),
        remarks=tuple(dict.fromkeys(remarks)),
    )
    return _with_kan_timing(header.with_rules(_with_standings(record, document)), plays)


def _with_known_flags(moves: list[Event], origin: Origin) -> list[Event]:
    """Forget whether a discard was the tile just drawn, where the file's writer could not know."""
    if origin in (Origin.OURS, Origin.TENHOU):
        return moves
    known = moves.copy()
    for index, move in enumerate(moves):
        if isinstance(move, Discard):
            by_number = not move.drawn and moves[index - 1] == Draw(move.seat, move.tile)
            # Mahjong Soul's dealer starts with fourteen tiles and draws none.
            if by_number if origin is Origin.UNKNOWN else index == 1:
                known[index] = replace(move, drawn=None)
    return known


def _with_standings(record: Record, document: Document) -> Record:
    if not document.sc:
        return record
    count = 2 * len(record.players)
    if len(document.sc) < count:
        raise ReadError(msg('"sc" should hold a score and a result for each player'))
    scores = checked(document.sc[0:count:2], tuple[Score, ...], '"sc"')
    results = checked(document.sc[1:count:2], tuple[Result, ...], '"sc"')
    if len(record.hands) == 1 and document.paifu is None and not leads_to(record.hands[0], scores):
        remark = msg("The final scores are not those after this one hand, and were left out.")
        return replace(record, remarks=(*record.remarks, remark))
    return with_standings(record, scores, results)


def _with_kan_timing(record: Record, plays: list[Play]) -> Record:
    """The file does not say when an indicator was turned, so every rule set must agree on it.

    The timing shows only when a hand ends before the discard that follows an open kan.
    """
    allowed = [one for one in (record.rules, *record.other_rules) if isinstance(one, RiichiRules)]
    timings = {rules.open_kan_dora for rules in allowed}
    at_once = "at-once" in timings and (
        len(timings) == 1 or any(play.turns_indicators_at_once() for play in plays)
    )
    timing = "at-once" if at_once else "with-discard"
    rules, *others = dict.fromkeys(replace(one, open_kan_dora=timing) for one in allowed)
    hands = tuple(play.hand(at_once=True) for play in plays) if at_once else record.hands
    return replace(record, rules=rules, other_rules=tuple(others), hands=hands)
