"""What the club keeps of a game, and how its copies and the decisions about it become one game."""

import datetime
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct, json
from msgspec.structs import replace

from analyzer.club.store.corrections import Correction, combined, corrected, suits, under
from analyzer.club.store.database import ClubError, Connection
from analyzer.club.store.decisions import Correct, Rescore
from analyzer.club.store.entries import in_force
from analyzer.club.store.identity import Identity, identify
from analyzer.club.store.occasions import Occasion, occasions
from analyzer.engine.replay import Replay
from analyzer.replaying import replay
from parsers.archives.containers import GZIP_MARK
from parsers.errors import ReadError
from parsers.formats.paifu import reader
from parsers.house_rules import choose_rules, sheet_under
from parsers.messages import msg
from parsers.model.record import ASSUMED, Depth, Record
from parsers.model.spelling import is_nobody
from parsers.sources import file_name
from parsers.writing import dumps

AT_THE_TABLE = "recorded at the table"  # English: it is stored


def table_source(draft: str) -> str:
    """A saved game names its draft, so that saving it again updates that game."""
    return f"{AT_THE_TABLE} ({draft})"


def is_at_the_table(source: str) -> bool:
    return source.partition(" (")[0] == AT_THE_TABLE


def source_name(source: str) -> str:
    """For people."""
    return msg("Recorded at the table") if is_at_the_table(source) else file_name(source)


def draft_of(source: str) -> str:
    return source.partition(" (")[2].removesuffix(")") if is_at_the_table(source) else ""


class Origin(Struct, frozen=True, array_like=True):
    """Where a copy came from."""

    entry: int  # the import
    upload: int
    source: str
    file: str  # the name by which a later version of the file is known, if it has one
    sheet: int | None  # the same for all versions of one running sheet
    place: str  # the tab and row, if it was read from a score sheet
    alone: bool  # the upload, read again with no options, is just this game
    chosen: bool  # its rules were given with the import
    leads: bool  # it replaces the copies before it that are no deeper

    @property
    def at_the_table(self) -> bool:
        return is_at_the_table(self.source)


ORIGIN_COLUMNS = ", ".join(Origin.__struct_fields__)


class Copy(Struct, frozen=True):
    id: int
    origin: Origin
    in_force: bool  # its import is not undone
    document: bytes

    def record(self) -> Record:
        """Not through the readers of files, whose limits and guesses may change."""
        record = reader.read(json.decode(zlib.decompress(self.document)))
        return replace(record, source=self.origin.source)


class Told(NamedTuple):
    """A game at each stage."""

    copies: list[Identity]
    leader: int  # the copy that tells the game; others only lend it names and a date
    confirmed: Record
    rescored: Replay
    correction: Correction | None
    game: Replay


class Original(Struct, frozen=True):
    """All that it takes to make a game again, in any process."""

    game: int
    edition: int  # rises whenever the game is made again
    copies: tuple[Copy, ...]
    rescores: tuple[tuple[int, Rescore], ...]  # each with its entry
    corrections: tuple[Correct, ...]
    occasion: Occasion | None  # of a game at an event's table

    def replay(self) -> Replay:
        if len(self.copies) == 1 and not (self.rescores or self.corrections or self.occasion):
            return replay(self._records()[0])
        return self.told().game

    def confirmed(self) -> Record:
        """As the imports have left it, before the organiser's decisions."""
        return self._records()[0] if len(self.copies) == 1 else self.told().confirmed

    def told(self) -> Told:
        records = self._records()
        replays = [replay(record) for record in records]
        identities = [identify(game) for game in replays]
        used = [n for n, copy in enumerate(self.copies) if copy.in_force] or [*range(len(records))]
        leader, record = used[0], records[used[0]]
        for number in used[1:]:
            origin = self.copies[number].origin
            saved_again = origin.at_the_table and origin.source == record.source
            if saved_again or _takes_over(identities[number], identities[leader], origin):
                leader, record = number, _under_earlier_rules(records[number], record, origin)
        confirmed = record = _completed(record, [records[number] for number in reversed(used)])
        if self.occasion:
            record = self.occasion.given_to(record)
        for entry, rescore in self.rescores[-1:]:
            choice, is_later = choose_rules(rescore.rules), entry > rules_chosen_at(self.copies)
            if is_later and record.depth is not Depth.MOVES and suits(choice, record):
                record = under(choice, record)
        rescored = replays[leader] if record == records[leader] else replay(record)
        if not self.corrections:
            return Told(identities, leader, confirmed, rescored, None, rescored)
        correction = combined(record, identify(rescored).seats, self.corrections)
        game = corrected(record, correction)
        return Told(identities, leader, confirmed, rescored, correction, game)

    def _records(self) -> list[Record]:
        try:
            return [copy.record() for copy in self.copies]
        except (zlib.error, msgspec.DecodeError, ReadError) as error:
            raise ClubError(
                msg(
                    "game {game} is damaged in the club's file ({error}). Restore a backup, or "
                    "take it out with `paifu club remove {game}`",
                    game=self.game,
                    error=error,
                )
            ) from None


def rules_chosen_at(copies: Sequence[Copy]) -> int:
    """The last import that was given rules for the game. Rescores before it have no effect."""
    origins = (copy.origin for copy in copies if copy.in_force)
    return max((origin.entry for origin in origins if origin.chosen and origin.leads), default=0)


def _takes_over(new: Identity, old: Identity, origin: Origin) -> bool:
    if new.level != old.level:
        return new.level > old.level
    return origin.leads or (new.is_log and new.extent > old.extent)


def _under_earlier_rules(new: Record, old: Record, origin: Origin) -> Record:
    """Mending a row does not move its game to the rules that the club has by now."""
    keeps = origin.place and not origin.chosen and ASSUMED not in old.unstated
    alike = type(new.rules) is type(old.rules) and new.rules.seats == old.rules.seats
    return sheet_under(new, old.rules) if keeps and alike else new


def _completed(record: Record, others: Sequence[Record]) -> Record:
    """With the date and names of other copies, where it has none."""
    date, players = record.date, record.players
    for other in others:
        date = fuller_date(date, other.date)
        # A sheet need not list the players by seat, so only logs can lend each other names.
        if record.depth is other.depth is Depth.MOVES:
            players = fuller_names(players, other.players)
    return replace(record, date=date, players=players)


def fuller_names(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    pairs = zip(ours, theirs, strict=True)
    return tuple(lent if is_nobody(name) and not is_nobody(lent) else name for name, lent in pairs)


def fuller_date(
    ours: datetime.datetime | None, theirs: datetime.datetime | None
) -> datetime.datetime | None:
    adds_time = ours and theirs and ours.date() == theirs.date() and ours.time() == datetime.time()
    return theirs if ours is None or adds_time else ours


def document_of(record: Record) -> bytes:
    return compress(dumps(record))


def compress(data: bytes) -> bytes:
    return zlib.compress(data, 0 if data.startswith(GZIP_MARK) else 4)


def edition_of(db: Connection, game: int) -> int:
    query = "SELECT edition FROM games WHERE id = ?"
    row = db.execute(query, (game if 0 < game < 2**63 else 0,)).fetchone()
    if row is None:
        raise ClubError(msg("there is no game {game}. `paifu club games` lists them", game=game))
    return int(row[0])


def load_copies(db: Connection, game: int, *, documents: bool = True) -> tuple[Copy, ...]:
    rows = db.execute(
        f"SELECT id, EXISTS (SELECT 1 FROM in_force WHERE in_force.id = entry), "
        f"iif(?, document, x''), {ORIGIN_COLUMNS} FROM copies WHERE game = ? ORDER BY id",
        (documents, game),
    )
    return tuple(
        Copy(number, msgspec.convert(origin, Origin, strict=False), bool(used), document)
        for number, used, document, *origin in rows
    )


def load_original(db: Connection, game: int) -> Original:
    edition, copies = edition_of(db, game), load_copies(db, game)
    drafts = {draft_of(copy.origin.source) for copy in copies if copy.origin.at_the_table}
    return Original(
        game,
        edition,
        copies,
        tuple(in_force(db, Rescore, game=game)),
        tuple(decision for _, decision in in_force(db, Correct, game=game)),
        min(occasions(db, drafts).values(), default=None) if drafts else None,
    )


def is_current(db: Connection, original: Original) -> bool:
    """Whether the game is still as it was when some slow work on it began."""
    edition = db.execute("SELECT edition FROM games WHERE id = ?", (original.game,)).fetchone()
    return bool(edition == (original.edition,))
