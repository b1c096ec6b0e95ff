"""What the address of a Club or Player page says. `docs/reference/clubs.md` has the parameters."""

import datetime
import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from analyzer.club.kinds import GameKind
from analyzer.club.pages.links import CLUB, DEMO, Moment, club_key

OWN_PAGE = "me"

_PARAMETERS = {"start": "from", "end": "to", "minimum": "min"}
_FILTERS = ("kind", "season", "start", "end", "minimum")


class Address(NamedTuple):
    path: str  # "club", "player" or `OWN_PAGE`
    demo: bool = False
    name: str | None = None  # the player whose page it is
    view: str | None = None
    kind: GameKind | None = None
    season: str | None = None
    start: datetime.date | None = None
    end: datetime.date | None = None
    minimum: int | None = None
    figure: str | None = None
    sort: str | None = None
    page: int | None = None
    hands: str | None = None  # the list that is open over the page, and whose hands it has
    of: str | None = None
    hands_page: int | None = None

    @classmethod
    def read(cls, path: str, query: Mapping[str, str], *, demo: bool = False) -> "Address":
        """A damaged part is left out, so that the rest of a link still holds."""
        words = ("view", "season", "figure", "sort", "hands", "of")
        texts: dict[str, Any] = {key: query.get(key) or None for key in words}
        return cls(
            path,
            demo,
            name=query.get("name") or None if path != "club" else None,
            kind=next((kind for kind in GameKind if kind == query.get("kind")), None),
            start=_day(query.get("from")),
            end=_day(query.get("to")),
            minimum=_count(query.get("min")),
            page=_count(query.get("page")),
            hands_page=_count(query.get("hands_page")),
            **texts,
        )

    @property
    def query(self) -> dict[str, str]:
        given = list(self._asdict().items())[2:]
        query = {_PARAMETERS.get(key, key): str(value) for key, value in given if value is not None}
        return query | ({CLUB: DEMO} if self.demo else {})

    @property
    def link(self) -> str:
        return f"/{self.path}?{urlencode(self.query)}".removesuffix("?")

    def but(self, **changes: Any) -> "Address":
        return self._replace(**changes)

    def closed(self) -> "Address":
        return self.but(hands=None, of=None, hands_page=None)

    def filters(self, path: str, **more: Any) -> "Address":
        """The same games, on a fresh page."""
        return Address(path, self.demo, **{key: getattr(self, key) for key in _FILTERS}, **more)

    def player(self, name: str) -> str:
        return self.filters("player", name=name).link

    def behind(self, hands: str, of: str | None = None) -> str:
        return self.but(hands=hands, of=of, hands_page=None).link

    def replay(self, place: Mapping[Any, Any]) -> str:
        """To the moment of a row that has a `game`, and perhaps a `hand`, `event` and `seat`."""
        parts = (place.get(key) for key in ("hand", "event", "seat"))
        where = (None if part is None else int(part) for part in parts)
        return Moment(club_key(int(place["game"]), demo=self.demo), *where).link


def _count(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch("[0-9]{1,6}", text) else None


def _day(text: str | None) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text or "")
    except ValueError:
        return None
