"""Tenhou's mjlog XML."""

import datetime
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from urllib.parse import unquote

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.shared.checks import each_game
from parsers.formats.shared.riichi_sticks import StickLedger
from parsers.formats.tenhou import xml_repeats, xml_tokens
from parsers.formats.tenhou.lobby import LobbyRules, LogId, find_log_id, lobby_rules
from parsers.formats.tenhou.meld_codes import TILE_IDS, RedFives, decode_declaration, tiles_by_id
from parsers.formats.tenhou.xml_repeats import FACE_UP, IN_WALL
from parsers.formats.tenhou.xml_tags import Tag
from parsers.formats.tenhou.xml_tokens import ROOT, Token, name_of, opened
from parsers.limits import MAX_GAMES, MAX_XML_BYTES, MEGABYTE
from parsers.messages import cause_of, msg
from parsers.model.events import Discard, Draw, Event, Indicator, NoWin, Points, Win
from parsers.model.record import Contradiction, Games, Hand, Record

_Move = tuple[Draw, None, int, int] | tuple[Discard, Discard, int, int]
"""The event, a discard's twin for the tile just drawn, the seat and the tile's id."""

SIMULATED = "<!-- A simulated game. -->"  # the format has no place of its own to say so
_START, _END = f"<{ROOT}", f"</{ROOT}>"
_MOST_ATTRIBUTES = 100  # lxml takes quadratic time to list them
_MOVE_TAG = re.compile(r"[T-WD-G]-?\d+")
_NO_BEARING_ON_PLAY = {"SHUFFLE", "GO", "UN", "TAIKYOKU", "BYE"}
# Wall seeds and lobby numbers came into the logs during this year, so they rule out older eras.
_SEEDS_BEGAN = datetime.date(2009, 1, 1)


def read_games(text: str, name: str) -> Games:
    if not text.startswith(_START):
        # A comment before the game may itself name the root.
        uncommented = re.sub(rf"(?s)(?!{re.escape(SIMULATED)})<!--.*?(?:-->|\Z)", "", text)
        text = uncommented if _START in uncommented else text
    return each_game(text.split(_START, MAX_GAMES + 1)[1:], _record, name)


def _record(after_start: str, name: str) -> Record:
    text, end, _ = after_start.partition(_END)
    if len(text) > MAX_XML_BYTES:
        raise ReadError(
            msg(
                "is past the limit of {max_xml_bytes} MB for one game",
                max_xml_bytes=MAX_XML_BYTES // MEGABYTE,
            )
        )
    # Of a game that is cut off, the tags that are whole are kept.
    whole = text if end else text[: text.rfind(">") + 1]
    simulated = SIMULATED in text
    # A fault is looked for again after parsing, since damaged XML would be its true cause.
    with suppress(ValueError, ReadError):
        return _record_of(xml_tokens.split(whole), name, simulated)
    return _record_of(xml_tokens.parse(whole), name, simulated)


def _record_of(tokens: Sequence[Token], name: str, simulated: bool) -> Record:
    log_id = find_log_id(name)
    lobby = _rules(tokens, log_id)
    play = _Play(lobby)
    play.read(tokens)
    return Record(
        rules=lobby.rules,
        other_rules=lobby.other_rules,
        unstated=lobby.unstated,
        players=_players(tokens, lobby.rules.seats),
        hands=tuple(play.hands),
        finished=play.final_scores is not None,
        final_scores=play.final_scores,
        final_results=play.final_results,
        date=log_id.date if log_id else None,
        title="Simulated game" if simulated else "",  # English: a record's own text
        game_id=log_id.text if log_id else "",
        simulated=simulated,
        remarks=tuple(
            msg("The unknown tag <{tag}> was passed over.", tag=tag) for tag in play.unknown_tags
        ),
    )


def _first(tokens: Sequence[Token], name: str) -> Mapping[str, str] | None:
    return next((opened(token)[1] for token in tokens if name_of(token) == name), None)


def _rules(tokens: Sequence[Token], log_id: LogId | None) -> LobbyRules:
    go = _first(tokens, "GO")
    if go is None:
        raise ReadError(msg("the log has no <GO> tag, so it does not say which game was played"))
    seeded = "lobby" in go or name_of(tokens[0]) == "SHUFFLE"
    try:
        return lobby_rules(
            int(go.get("type", "")) & 0xFFFF,
            int(go.get("lobby") or (log_id.lobby if log_id else 0)),
            go.get("csrule", ""),
            log_id.date.date() if log_id else None,
            _SEEDS_BEGAN if seeded else datetime.date.min,
        )
    except ValueError:
        raise ReadError(msg("type, lobby and csrule should hold numbers"), "<GO>") from None


def _players(tokens: Sequence[Token], seats: int) -> tuple[str, ...]:
    # A later UN only says that someone reconnected.
    names = _first(tokens, "UN")
    if names is None:
        raise ReadError(msg("the log has no <UN> tag, so it names no players"))
    return tuple(unquote(names.get(f"n{seat}", "")) for seat in range(seats))


@cache
def _moves(seats: int, red_fives: RedFives) -> dict[Token, _Move]:
    """Nine tags in ten are draws and discards, so they are looked up by name."""
    moves: dict[Token, _Move] = {}
    draw, discard = cache(Draw), cache(Discard)  # the four copies of a tile share their events
    for seat in range(seats):
        for tile_id, tile in enumerate(tiles_by_id(red_fives)):
            from_hand, as_drawn = discard(seat, tile, False), discard(seat, tile, True)
            moves[f"{'TUVW'[seat]}{tile_id}"] = draw(seat, tile), None, seat, tile_id
            moves[f"{'DEFG'[seat]}{tile_id}"] = from_hand, as_drawn, seat, tile_id
    return moves


class _Play:
    """Turns the run of tags into hands."""

    def __init__(self, lobby: LobbyRules) -> None:
        self.rules = lobby.rules
        self.hands: list[Hand] = []
        self.events: list[Event] = []
        self.dealer_by_round = 0
        self.declaring: set[int] = set()  # seats whose next discard is their riichi tile
        self.final_scores: Points | None = None
        self.final_results: tuple[float, ...] | None = None
        self.unknown_tags: dict[str, None] = {}
        self.ledger = StickLedger()
        self.places = [IN_WALL] * TILE_IDS
        self.contradiction: Contradiction | None = None

    def read(self, tokens: Sequence[Token]) -> None:
        moves = _moves(self.rules.seats, self.rules.red_fives)
        events, places, declaring = self.events, self.places, self.declaring
        drawn_id = None
        for token in tokens:
            move = moves.get(token)
            if move is None:
                name, attributes = opened(token)
                try:
                    self._read_tag(name, Tag(attributes, self.rules))
                except ValueError as error:
                    index = tokens.index(token) + 1
                    place = msg("tag {index} <{name}>", index=index, name=name[:20])
                    raise ReadError(cause_of(error), place) from None
                continue
            event, as_drawn, seat, tile_id = move
            if as_drawn is None:
                events.append(event)
                if places[tile_id] != IN_WALL:
                    self._note(xml_repeats.taken_twice(tile_id, len(events), seat))
                places[tile_id] = seat
                drawn_id = tile_id
            else:
                events.append(as_drawn if tile_id == drawn_id else event)
                if declaring and seat in declaring:
                    self._declare_riichi(seat)
                if places[tile_id] != seat:
                    self._note(xml_repeats.not_held(tile_id, len(events), seat))
                places[tile_id] = FACE_UP
                drawn_id = None  # calls alone can bring the turn back to this player
        self._close_hand()

    def _declare_riichi(self, seat: int) -> None:
        """With the discard just read."""
        self.declaring.remove(seat)
        self.events[-1] = replace(self.events[-1], riichi=True)
        self.ledger.declared(seat, len(self.events))

    def _read_tag(self, name: str, tag: Tag) -> None:
        if len(tag.attributes) > _MOST_ATTRIBUTES:
            raise ValueError(
                msg(
                    "it has more than {most_attributes} attributes",
                    most_attributes=_MOST_ATTRIBUTES,
                )
            )
        match name:
            case "N":
                seat, code = tag.seat("who"), tag.number("m")
                self.events.append(decode_declaration(seat, code, self.rules.red_fives))
            case "REACH":
                if tag.number("step") == 1:
                    self.declaring.add(tag.seat("who"))
                else:
                    scores = tag.scores() if "ten" in tag.attributes else None
                    self.ledger.paid(tag.seat("who"), len(self.events), scores)
            case "INIT":
                self._close_hand()
                seed = tag.numbers("seed", 6)
                hand, dealt = tag.start_of_hand(seed)
                self.hands.append(hand)
                self.dealer_by_round = seed[0] % 4
                self._note(xml_repeats.deal(dealt, seed[5], self.places))
            case "AGARI" | "RYUUKYOKU":
                self._read_result(tag, tag.win() if name == "AGARI" else tag.no_win())
            case "DORA":
                self.events.append(Indicator(tag.tile("hai")))
                tile_id = tag.numbers("hai")[0]
                if self.places[tile_id] != IN_WALL:
                    self._note(xml_repeats.taken_twice(tile_id, len(self.events), None))
                self.places[tile_id] = FACE_UP
            case _ if name in _NO_BEARING_ON_PLAY:
                pass
            case _ if _MOVE_TAG.fullmatch(name):
                raise ValueError(msg("there is no such seat or tile in this game"))
            case _:
                self.unknown_tags[name[:20]] = None

    def _note(self, contradiction: Contradiction | None) -> None:
        self.contradiction = self.contradiction or contradiction

    def _read_result(self, tag: Tag, result: Win | NoWin) -> None:
        second = bool(self.events) and isinstance(self.events[-1], Win)
        self.events.append(result)
        if self.hands:
            hand, event = self.hands[-1], len(self.events)
            # The first of two winners takes the sticks.
            sticks = None if second else (hand.sticks or 0) + self.ledger.count
            self._note(xml_repeats.counters(tag, hand, sticks, event))
            if isinstance(result, Win):
                self._note(xml_repeats.limit(tag, result, event))
        if "owari" in tag.attributes:
            self.final_scores, self.final_results = tag.final_standing()

    def _close_hand(self) -> None:
        if self.hands:
            hand = self.hands[-1]
            # INIT names the dealer twice. Should the two differ, the engine must see the one that
            # the play contradicts.
            began = next((event.seat for event in self.events if isinstance(event, Draw)), None)
            dealer = self.dealer_by_round if began == hand.dealer else hand.dealer
            events = (*hand.events, *self.events)
            contradiction = self.ledger.contradiction(events, hand.scores) or self.contradiction
            self.hands[-1] = replace(
                hand, dealer=dealer, events=events, contradiction=contradiction
            )
        elif self.events:
            raise ReadError(
                msg("there are moves before the first <INIT> tag, which deals the tiles")
            )
        self.events.clear()
        self.declaring.clear()
        self.ledger, self.contradiction = StickLedger(), None
