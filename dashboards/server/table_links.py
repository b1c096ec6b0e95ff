"""The addresses that tables open on their own phones."""

from urllib.parse import urlencode, urlsplit

import streamlit as st

from analyzer.club.store import Club
from analyzer.events.passes import key_for
from dashboards.server import settings
from dashboards.server.launcher import own_addresses, url_of
from parsers.messages import msg

NOT_SHARED = msg(
    "Phones cannot reach this dashboard. For the tables to record their own games, start it with "
    "`paifu --address 0.0.0.0`, on the same network as the phones."
)


def table_link(club: Club, draft: str) -> str:
    return f"{_origin()}/table?{urlencode({'draft': draft, 'key': key_for(club, draft)})}"


def _origin() -> str:
    """The organiser may well be at this computer, under a name that means nothing to a phone."""
    seen, started = urlsplit(st.context.url or ""), settings.current()
    is_local = settings.Settings(address=seen.hostname or "").on_loopback
    if is_local and not started.on_loopback and (hosts := own_addresses(started.address)):
        return url_of(hosts[0], seen.port or 80)
    return f"{seen.scheme}://{seen.netloc}"
