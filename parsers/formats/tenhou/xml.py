"""Tenhou's mjlog XML."""

import datetime
import re
from functools import cache
from urllib.parse import unquote

from lxml import etree
from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.shared.checks import each_game
from parsers.formats.shared.riichi_sticks import StickLedger
from parsers.formats.tenhou import xml_repeats
from parsers.formats.tenhou.lobby import LobbyRules, LogId, find_log_id, lobby_rules
from parsers.formats.tenhou.meld_codes import TILE_IDS, RedFives, decode_declaration, tiles_by_id
from parsers.formats.tenhou.xml_repeats import FACE_UP, IN_WALL
from parsers.formats.tenhou.xml_tags import Tag
from parsers.limits import MAX_GAMES, MAX_XML_BYTES, MEGABYTE
from parsers.messages import cause_of, msg
from parsers.model.events import Discard, Draw, Event, Indicator, NoWin, Points, Win
from parsers.model.record import Contradiction, Games, Hand, Record

Element = etree._Element  # lxml has no public name for it

_Draws = dict[object, tuple[Draw, int, int]]
_Discards = dict[object, tuple[Discard, Discard, int, int]]

SIMULATED = "<!-- A simulated game. -->"  # the format has no place of its own to say so
_START, _END = "<mjloggm", "</mjloggm>"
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
    root = _parse(_START + (text if end else text[: text.rfind(">") + 1]) + _END)
    log_id = find_log_id(name)
    lobby = _rules(root, log_id)
    play = _Play(lobby)
    play.read(root)
    return Record(
        rules=lobby.rules,
        other_rules=lobby.other_rules,
        unstated=lobby.unstated,
        players=_players(root, lobby.rules.seats),
        hands=tuple(play.hands),
        finished=play.final_scores is not None,
        final_scores=play.final_scores,
        final_results=play.final_results,
        date=log_id.date if log_id else None,
        title="Simulated game" if SIMULATED in text else "",  # English: a record's own text
        game_id=log_id.text if log_id else "",
        simulated=SIMULATED in text,
        remarks=tuple(
            msg("The unknown tag <{tag}> was passed over.", tag=tag) for tag in play.unknown_tags
        ),
    )


def _parse(text: str) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(text.encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+.*", "", error.msg).strip()
        line, column = error.position
        raise ReadError(
            msg("the XML is damaged ({cause})", cause=cause),
            msg("line {line}, column {column}", line=line, column=column),
        ) from None


def _rules(root: Element, log_id: LogId | None) -> LobbyRules:
    go = root.find("GO")
    if go is None:
        raise ReadError(msg("the log has no <GO> tag, so it does not say which game was played"))
    seeded = "lobby" in go.attrib or root[0].tag == "SHUFFLE"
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


def _players(root: Element, seats: int) -> tuple[str, ...]:
    # A later UN only says that someone reconnected.
    names = root.find("UN")
    if names is None:
        raise ReadError(msg("the log has no <UN> tag, so it names no players"))
    return tuple(unquote(names.get(f"n{seat}", "")) for seat in range(seats))


@cache
def _move_tables(seats: int, red_fives: RedFives) -> tuple[_Draws, _Discards]:
    """Nine tags in ten are draws and discards, so their events are made once and looked up.

    Each comes with its seat and tile id; a discard, also with its twin for the tile just drawn.
    """
    draws: _Draws = {}
    discards: _Discards = {}
    for seat in range(seats):
        for tile_id, tile in enumerate(tiles_by_id(red_fives)):
            draws[f"{'TUVW'[seat]}{tile_id}"] = Draw(seat, tile), seat, tile_id
            twins = Discard(seat, tile, False), Discard(seat, tile, True)
            discards[f"{'DEFG'[seat]}{tile_id}"] = (*twins, seat, tile_id)
    return draws, discards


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

    def read(self, root: Element) -> None:
        draws, discards = _move_tables(self.rules.seats, self.rules.red_fives)
        events, places, declaring = self.events, self.places, self.declaring
        drawn_id = None
        for element in root:
            name = element.tag
            if drawing := draws.get(name):
                draw, seat, drawn_id = drawing
                events.append(draw)
                if places[drawn_id] != IN_WALL:
                    self._note(xml_repeats.taken_twice(drawn_id, len(events), seat))
                places[drawn_id] = seat
            elif discarding := discards.get(name):
                from_hand, as_drawn, seat, tile_id = discarding
                # Forget the draw: calls alone can bring the turn back to this player.
                discard, drawn_id = as_drawn if tile_id == drawn_id else from_hand, None
                if declaring and seat in declaring:
                    declaring.remove(seat)
                    discard = replace(discard, riichi=True)
                    self.ledger.declared(seat, len(events) + 1)
                events.append(discard)
                if places[tile_id] != seat:
                    self._note(xml_repeats.not_held(tile_id, len(events), seat))
                places[tile_id] = FACE_UP
            else:
                try:
                    if len(element.attrib) > _MOST_ATTRIBUTES:
                        raise ValueError(
                            msg(
                                "it has more than {most_attributes} attributes",
                                most_attributes=_MOST_ATTRIBUTES,
                            )
                        )
                    self._read_tag(str(name), Tag(dict(element.items()), self.rules))
                except ValueError as error:
                    place = msg(
                        "tag {index} <{name}>", index=root.index(element) + 1, name=str(name)[:20]
                    )
                    raise ReadError(cause_of(error), place) from None
        self._close_hand()

    def _read_tag(self, name: str, tag: Tag) -> None:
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
                self.hands.append(tag.start_of_hand(seed))
                self.dealer_by_round = seed[0] % 4
                self._note(xml_repeats.deal(tag, seed[5], self.places))
            case "AGARI" | "RYUUKYOKU":
                self._read_result(tag, tag.win() if name == "AGARI" else tag.no_win())
            case "DORA":
                self.events.append(Indicator(tag.tile("hai")))
                tile_id = tag.numbers("hai")[0]
                if self.places[tile_id] != IN_WALL:
                    self._note(xml_repeats.taken_twice(tile_id, len(self.events), None))
                self.places[tile_id] = FACE_UP
            case _ if _MOVE_TAG.fullmatch(name):
                raise ValueError(msg("there is no such seat or tile in this game"))
            case _ if name not in _NO_BEARING_ON_PLAY:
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
