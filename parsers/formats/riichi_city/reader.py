"""Read Riichi City's records. They give few of a room's settings, so the play has to tell."""

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.majsoul.rooms import japan_time
from parsers.formats.riichi_city import messages
from parsers.formats.riichi_city.hands import DEAL, END, HandReader, by_seat, content
from parsers.formats.shared import rule_guesses
from parsers.formats.shared.checks import checked, each_game, limit_hands, located
from parsers.formats.shared.standings import with_standings
from parsers.messages import msg
from parsers.model.events import NoWin, Win
from parsers.model.record import ROOM, Games, Record
from parsers.model.rules import Length
from parsers.model.rules.presets import TENHOU

_USUAL = replace(TENHOU, open_kan_dora="at-once", double_yakuman=True, uma=(30, 10, -10, -30))
_LENGTHS = {1: Length.EAST, 2: Length.EAST_SOUTH, 3: Length.ONE_HAND}


def read_games(documents: list[object], name: str) -> Games:
    return each_game(documents, _record, name)


def _record(document: object, _name: str) -> Record:
    inner = document.get("data", document) if isinstance(document, dict) else document
    game = checked(inner, messages.Game, msg("this Riichi City record"))
    limit_hands(len(game.hand_record))
    players = _seated(game)
    _refuse_other_games(game, len(players))
    users, hands, remarks = [player.user_id for player in players], [], list[str]()
    for number, hand in enumerate(game.hand_record, 1):
        try:
            hands.append(HandReader(hand, users, remarks).hand())
        except ReadError as error:
            raise located(error, msg("hand {number}", number=number)) from None
    record = Record(
        rules=_USUAL,
        players=tuple(player.nickname for player in players),
        hands=tuple(hands),
        date=japan_time(game.hand_record[0].hand_event_record[0].start_time // 1000),
        game_id=game.key_value,
        remarks=tuple(dict.fromkeys(remarks)),
    )
    return _with_rules(_with_standings(record, game, users), game)


def _seated(game: messages.Game) -> list[messages.Player]:
    for hand in game.hand_record[:1]:
        for entry in hand.hand_event_record:
            if entry.event_type == DEAL:
                dealer = content(entry, messages.Deal).dealer_pos
                return sorted(hand.players, key=lambda p: (p.position < dealer, p.position))
    raise ReadError(msg("this Riichi City record has no hand"))


def _refuse_other_games(game: messages.Game, seats: int) -> None:
    played = {
        msg("wareme"): game.is_ge_mu,
        msg("North as a yaku"): game.north_operate_type == 1,
        msg("fewer than three players"): seats < 3,
    }
    if found := next(filter(played.get, played), None):
        raise ReadError(msg("this room plays with {rule}, which Paifu cannot referee", rule=found))


def _with_standings(record: Record, game: messages.Game, users: list[int]) -> Record:
    ends = [entry for entry in game.hand_record[-1].hand_event_record if entry.event_type == END]
    if not ends or not isinstance(record.hands[-1].events[-1], Win | NoWin):
        return record
    places = by_seat({p.user_id: p for p in content(ends[0], messages.End).user_data}, users)
    scores, results = tuple(p.point_num for p in places), tuple(p.score / 10 for p in places)
    return replace(with_standings(record, scores, results), finished=True)


def _with_rules(record: Record, game: messages.Game) -> Record:
    rules = replace(
        rule_guesses.for_seats(_USUAL, len(record.players)),
        red_fives=rule_guesses.red_fives_shown(record),
        minimum_han=max(game.fang_fu, 1),
    )
    record = rule_guesses.with_open_settings(record, rules, ("start_points", "uma", ROOM))
    length = _LENGTHS.get(game.round) or rule_guesses.length_shown(record)
    # What a room asks of the leader for the game to end is not in the file either.
    return replace(
        record, rules=replace(record.rules, length=length), unstated=(*record.unstated, "length")
    )
