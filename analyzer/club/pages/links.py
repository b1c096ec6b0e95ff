"""The addresses of pages. People keep and share them, so they never change.

`/replay?game=KEY&hand=H&step=S&seat=N`: `hand` and `seat` count from 0, and `step` is the number
of an event in that hand. All but `game` may be left out. A club's game has the key
`club-ID`, or `demo-ID` in the demo club. On any other page, `club=demo` chooses the demo club.
"""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

CLUB, DEMO = "club", "demo"


class Moment(NamedTuple):
    """A place in a game, and the seat from which it is seen."""

    game: str
    hand: int | None = None
    step: int | None = None
    seat: int | None = None

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "Moment":
        """A part that is no number is left out, so that a damaged link still opens its game."""
        return cls(query.get("game", ""), *(_number(query.get(key)) for key in cls._fields[1:]))

    @property
    def query(self) -> dict[str, str]:
        """For `st.switch_page` and `st.page_link`."""
        return {key: str(value) for key, value in self._asdict().items() if value is not None}

    @property
    def link(self) -> str:
        return f"/replay?{urlencode(self.query)}"


class ClubGame(NamedTuple):
    id: int
    demo: bool


def club_key(game: int, *, demo: bool) -> str:
    return f"{DEMO if demo else CLUB}-{game}"


def club_game(key: str) -> ClubGame | None:
    club, _, digits = key.partition("-")
    game = _number(digits)
    return ClubGame(game, club == DEMO) if club in (CLUB, DEMO) and game is not None else None


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 9 else None
