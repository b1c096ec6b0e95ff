"""Whose games "my games" are."""

from urllib.parse import quote, unquote

from analyzer.club.data import ClubData
from analyzer.club.statistics.leaks import likely_owner, logs_played
from dashboards.components.choices import A_YEAR
from dashboards.server import session

_COOKIE = "me"


def owner(data: ClubData) -> str | None:
    """The name that this browser chose, or else the one that is in nearly every log."""
    return data.members.get(unquote(session.cookie(_COOKIE) or "")) or likely_owner(data)


def choose_owner(name: str) -> None:
    session.set_cookie(_COOKIE, quote(name, safe="", errors="replace"), A_YEAR)


def players_with_logs(data: ClubData) -> list[str]:
    """The most active first."""
    known = set(logs_played(data).index)
    return [player for player in data.players if player in known]
