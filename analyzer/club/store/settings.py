"""The club's name, rules and minimum of games, and the organiser's password."""

import hashlib
import hmac
import secrets
import unicodedata
from typing import Any

from msgspec import Struct, json

from analyzer.club.store.corrections import typed_rules
from analyzer.club.store.database import ClubError, Connection, Database
from analyzer.club.store.known_sheets import follow_the_club
from analyzer.club.store.typed import typed_text
from parsers.house_rules import RuleChoice, choose_rules
from parsers.languages import named, nearest
from parsers.messages import msg

SHORTEST_PASSWORD = 8
_MOST_GAMES = 1_000_000


class _Hash(Struct):
    """scrypt's costs are stored with the hash, so that they can be raised for new passwords."""

    salt: bytes
    n: int = 2**15
    r: int = 8
    p: int = 3
    digest: bytes = b""

    def of(self, password: str) -> bytes:
        typed = unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
        return hashlib.scrypt(typed, salt=self.salt, n=self.n, r=self.r, p=self.p, maxmem=2**28)


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def id(self) -> str:
        """The same for a club and its backups. Its reports and exports carry it."""
        return str(self._get("id"))

    @property
    def name(self) -> str:
        return str(self._get("name") or "")

    def set_name(self, name: str) -> None:
        self._set("name", typed_text(name, msg("the club's name")) if name.strip() else "")

    @property
    def min_games(self) -> int:
        """How many games a member needs to be ranked."""
        return int(self._get("min_games") or 0)

    def set_min_games(self, games: int) -> None:
        if not 0 <= games <= _MOST_GAMES:
            raise ClubError(
                msg(
                    "the minimum of games should be from 0 to {most_games:,}",
                    most_games=_MOST_GAMES,
                )
            )
        self._set("min_games", games)

    @property
    def language(self) -> str | None:
        """That of its reports and its website."""
        return nearest([self._get("language") or ""])

    def set_language(self, tag: str | None) -> None:
        self._set("language", named(tag) if tag else None)

    @property
    def rules(self) -> tuple[RuleChoice, ...]:
        """At most one set for each family. The first is for sheets that could be of either."""
        return tuple(map(choose_rules, self._get("rules") or ()))

    def set_rules(self, rules: RuleChoice) -> None:
        """For sheets imported from now on. The other family's rules stay, in second place."""
        others = (old for old in self.rules if type(old.rules) is not type(rules.rules))
        typed = [typed_rules(choice) for choice in (rules, *others)]
        with self._database.writing() as db:
            save_setting(db, "rules", typed)
            follow_the_club(db, rules.rules)

    @property
    def has_password(self) -> bool:
        return self._get("password") is not None

    def set_password(self, password: str | None) -> None:
        """None takes the password away."""
        if password is not None and len(password) < SHORTEST_PASSWORD:
            raise ClubError(
                msg(
                    "the password should have at least {shortest_password} characters",
                    shortest_password=SHORTEST_PASSWORD,
                )
            )
        hashed = _Hash(secrets.token_bytes(16))
        if password is not None:
            hashed.digest = hashed.of(password)
        self._set("password", None if password is None else hashed)

    def verify_password(self, password: str) -> bool:
        """Never true while the club has no password."""
        with self._database.reading() as db:
            hashed: _Hash | None = setting(db, "password", _Hash)
        return hashed is not None and hmac.compare_digest(hashed.of(password), hashed.digest)

    def _get(self, name: str) -> Any:
        with self._database.reading() as db:
            return setting(db, name)

    def _set(self, name: str, value: object) -> None:
        with self._database.writing() as db:
            save_setting(db, name, value)


def setting(db: Connection, name: str, kind: Any = Any) -> Any:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return json.decode(row[0], type=kind) if row else None


def save_setting(db: Connection, name: str, value: object) -> None:
    if value is None:
        db.execute("DELETE FROM settings WHERE name = ?", (name,))
    else:
        db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.encode(value)))
