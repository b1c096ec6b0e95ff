"""A file's games made ready for the club. This is the slow part, and any process can do it."""

import hashlib
from collections.abc import Iterable

from msgspec import Struct

from analyzer.club.store.derived import Derived, Facts, derive
from analyzer.club.store.identity import Identity, identify
from analyzer.club.store.originals import compress, document_of, is_at_the_table
from analyzer.engine.replay import Replay
from parsers.model.record import Record
from parsers.sources import Source, file_name


class Candidate(Struct, frozen=True):
    document: bytes
    derived: Derived
    place: str
    key: str = ""  # that it has in the export that it comes from

    @property
    def identity(self) -> Identity:
        return self.derived.facts.recorded


class Upload(Struct, frozen=True, kw_only=True):
    name: str
    digest: bytes
    data: bytes
    games: list[Candidate]
    whole: bool = True  # nothing in it was unreadable
    chosen: bool = False  # it was read under rules that were given for it

    @property
    def file(self) -> str:
        return file_of(self.name)

    @property
    def at_the_table(self) -> bool:
        return is_at_the_table(self.name)


def file_of(source: str) -> str:
    """Without its folder, which a browser does not tell. Pasted text and the like have none."""
    name = file_name(source).casefold()
    return name if "." in name or (is_at_the_table(source) and "(" in name) else ""


def digest_of(source: Source) -> bytes:
    return hashlib.sha256(source.data).digest()


def prepare(
    source: Source, games: Iterable[Replay], *, key: str = "", whole: bool, chosen: bool
) -> Upload:
    candidates = [
        Candidate(
            document_of(game.record), derive(game, Facts(identify(game))), _place(game.record), key
        )
        for game in games
    ]
    return Upload(
        name=source.name,
        digest=digest_of(source),
        data=compress(source.data) if candidates else b"",
        games=candidates,
        whole=whole,
        chosen=chosen,
    )


def _place(record: Record) -> str:
    return f"{record.tab}!{record.rows[0]}" if record.rows else ""
