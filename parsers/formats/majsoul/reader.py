"""Read Mahjong Soul records that a browser script or library has decoded into JSON."""

from collections.abc import Iterator

from parsers.errors import ReadError
from parsers.formats.majsoul import messages, rooms
from parsers.formats.majsoul.hands import HandBuilder
from parsers.formats.majsoul.unnamed import named_records
from parsers.formats.shared import rule_guesses
from parsers.formats.shared.checks import checked, each_game, limit_hands, located
from parsers.formats.shared.standings import with_standings
from parsers.messages import msg
from parsers.model.record import Games, Hand, Record
from parsers.model.rules.presets import MAHJONG_SOUL
from parsers.model.spelling import quote

_NOT_DECODED = msg(
    "the moves of this Mahjong Soul record are still encoded, or were never downloaded: "
    "export it with a tool that decodes them to JSON"
)


def read_games(documents: list[object], name: str) -> Games:
    return each_game(documents, _record, name)


def _record(document: object, _name: str) -> Record:
    if not isinstance(document, dict):
        raise ReadError(msg("a Mahjong Soul record must be a JSON object"))
    if "mjslog" in document:
        document = {"head": document.get("mjshead", {}), "records": named_records(document)}
    head = checked(
        messages.with_bare_keys(document.get("head", {})), messages.Head, msg("the head")
    )
    remarks: list[str] = []
    hands = _hands(_entries(document), rooms.stick_of(head.config), remarks)
    seats = len(hands[0].scores or ())
    names = {account.seat: account.nickname for account in head.accounts}
    record = Record(
        rules=rule_guesses.for_seats(MAHJONG_SOUL, seats),
        # The game's own computer players have no account.
        players=tuple(names.get(seat, "") for seat in range(seats)),
        hands=hands,
        date=rooms.japan_time(head.start_time),
        game_id=head.uuid,
        remarks=tuple(dict.fromkeys(remarks)),
    )
    return rooms.with_rules(_with_standings(record, head), head.config)


def _entries(document: dict[str, object]) -> list[object]:
    """The list of moves, inside however many `data` wrappers the exporter kept."""
    inner: object = document
    while isinstance(inner, dict) and not (inner.get("records") or inner.get("actions")):
        inner = inner.get("data")
    if isinstance(inner, dict):
        inner = inner.get("records") or inner.get("actions")
    if not isinstance(inner, list):
        raise ReadError(_NOT_DECODED)
    return inner


def _named(entry: object) -> Iterator[tuple[str, object]]:
    """The type and content of an entry, unless it is only a player's click or connection."""
    if isinstance(entry, dict) and "name" not in entry:
        if not entry.get("result"):
            return
        entry = entry["result"]
    if not isinstance(entry, dict) or not isinstance(entry.get("data", {}), dict):
        raise ReadError(_NOT_DECODED)
    yield str(entry.get("name")).rpartition(".")[2], entry.get("data", {})


def _hands(entries: list[object], stick: int, remarks: list[str]) -> tuple[Hand, ...]:
    builders: list[HandBuilder] = []
    seats = 0
    for number, entry in enumerate(entries, 1):
        try:
            for kind, data in _named(entry):
                record = _checked_record(kind, data)
                if isinstance(record, messages.NewRound):
                    seats = seats or (4 if record.tiles3 else 3)
                    builders.append(HandBuilder(record, seats, stick, remarks))
                    limit_hands(len(builders))
                elif builders:
                    builders[-1].add(record)
                else:
                    raise ReadError(msg("{kind} comes before the first deal", kind=kind))
        except ReadError as error:
            raise located(error, msg("record {number}", number=number)) from None
    if not builders:
        raise ReadError(msg("this Mahjong Soul record has no hand"))
    return tuple(builder.hand() for builder in builders)


def _checked_record(kind: str, data: object) -> messages.NewRound | messages.Move | messages.Ending:
    if kind not in messages.SHAPES:
        raise ReadError(
            msg(
                "{kind} is not a move of riichi mahjong; Mahjong Soul's event modes are not "
                "supported",
                kind=quote(kind),
            )
        )
    return checked(messages.with_bare_keys(data), messages.SHAPES[kind], kind)


def _with_standings(record: Record, head: messages.Head) -> Record:
    if head.result is None or not head.result.players:
        return record
    players = sorted(head.result.players, key=lambda player: player.seat)
    if [player.seat for player in players] != list(range(len(record.players))):
        raise ReadError(msg("the final result does not list each player once"), msg("the head"))
    scores = tuple(player.part_point_1 for player in players)
    return with_standings(record, scores, tuple(player.total_point / 1000 for player in players))
