"""What every page needs: the club in view, who may change it, links into it, and safe text.

`dashboards.app` runs each page inside `errors_shown`. Callbacks, fragments and dialogs run
outside it, so they use it themselves, as does a form whose page should go on after a refusal.
"""

import hashlib
import logging
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import SupportsInt
from urllib.parse import urlencode, urlsplit

import streamlit as st

from analyzer.club.pages.links import CLUB, DEMO, Moment, club_game, club_key
from analyzer.club.store import Club, ClubError
from dashboards.server import clubs, settings
from dashboards.server.access import PASS_SECONDS, SignIns
from parsers import PaifuError
from parsers.messages import capitalised, msg, tr
from parsers.text import plain

_sign_ins = SignIns()
_PASS = "pass"
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Even when escaped, these become links, emoji or arrows, unless something unseen parts them.
_JOINED = re.compile(r"(?<=[:@<>~])(?=\S)|(?<=-)(?=[->])|(?<=www)(?=\.)", re.IGNORECASE)


def club() -> Club:
    """The club in view. For whoever may not change it, it is open for reading only."""
    if not in_demo():
        return clubs.own(read_only=not is_organiser())
    if clubs.demo_path().exists():
        return clubs.demo()
    with st.spinner(tr("Setting up the demo club…")):
        return clubs.demo()


def club_mark() -> str:
    """For what a browser keeps: one address may serve another club tomorrow."""
    return hashlib.sha256(os.fsencode(club().path.resolve())).hexdigest()[:12]


def in_demo() -> bool:
    return bool(st.session_state.get("in_demo"))


def follow_address() -> None:
    """Let the address choose the club. One that names none keeps the club that was in view."""
    game = club_game(st.query_params.get("game", ""))
    demo = game.demo if game else st.query_params.get(CLUB) == DEMO or in_demo()
    if demo != in_demo():
        choose_club(demo=demo)


def choose_club(*, demo: bool) -> None:
    """The address comes first, so a button that calls this changes the page too."""
    st.session_state["in_demo"] = demo
    st.session_state.pop("last_game", None)


def can_write() -> bool:
    return not in_demo() and club().writable


def is_organiser() -> bool:
    if not settings.current().has_visitors:
        return True
    return _sign_ins.admits(clubs.own(read_only=True), cookie(_PASS))


def has_pass(cookies: Mapping[str, str]) -> bool:
    """For a request that is outside any page."""
    tokens = [token for name, token in cookies.items() if name.startswith(f"paifu_{_PASS}_")]
    with suppress(PaifuError):
        return any(_sign_ins.admits(clubs.own(read_only=True), token) for token in tokens)
    return False


def cookie(key: str) -> str | None:
    """As this tab last set it, or else as it was when the tab was opened."""
    value, _ = _cookies().get(key, (st.context.cookies.get(_cookie_name(key)), None))
    return value or None


def set_cookie(key: str, value: str, seconds: int | None) -> None:
    """So that a reload or a new tab has it too. The frame hands it to the browser."""
    _cookies()[key] = (value, seconds)


def cookies_to_set() -> list[str]:
    return [
        f"{_cookie_name(key)}={value}" + ("" if seconds is None else f"; Max-Age={seconds}")
        for key, (value, seconds) in _cookies().items()
    ]


def _cookies() -> dict[str, tuple[str, int | None]]:
    cookies: dict[str, tuple[str, int | None]] = st.session_state.setdefault("cookies", {})
    return cookies


def _cookie_name(key: str) -> str:
    """A browser shares cookies among a computer's ports, where other clubs may be served."""
    port = urlsplit(st.context.url or "").netloc.rpartition(":")[2]
    return f"paifu_{key}_{port if port.isdigit() else ''}"


def sign_in(password: str) -> None:
    set_cookie(_PASS, _sign_ins.sign_in(clubs.own(read_only=True), password), PASS_SECONDS)


def sign_out() -> None:
    _sign_ins.sign_out(cookie(_PASS))
    set_cookie(_PASS, "", 0)


def sign_in_prompt(purpose: str = msg("change the club"), *, key: str = "sign_in") -> None:
    """For when `can_write` is false: say why, and ask for the password if that would help."""
    if in_demo():
        st.info(
            tr(
                "The demo club stays as it is. Go back to your own club to {purpose}.",
                purpose=purpose,
            )
        )
    elif is_organiser():
        st.info(tr("The club's file is read-only, so you cannot {purpose}.", purpose=purpose))
    elif not club().settings.has_password:
        st.info(
            tr(
                "This dashboard is shared, and has no organiser's password, so nobody can "
                "{purpose} here. The organiser can set one on the Admin page of a dashboard that "
                "is not shared.",
                purpose=purpose,
            )
        )
    else:
        with st.form(key, clear_on_submit=True, width=420):
            password = st.text_input(
                tr("Organiser's password"), type="password", autocomplete="current-password"
            )
            st.caption(tr("Visitors can read. Sign in to {purpose}.", purpose=purpose))
            if st.form_submit_button(tr("Sign in"), type="primary"):
                with errors_shown():
                    sign_in(password)
                    st.rerun()


def moment(
    game: SupportsInt,
    hand: SupportsInt | None = None,
    step: SupportsInt | None = None,
    seat: SupportsInt | None = None,
) -> Moment:
    """A place in a game of the club in view: for `navigation.open_replay`, or take its `link`."""
    place = (None if part is None else int(part) for part in (hand, step, seat))
    return Moment(club_key(int(game), demo=in_demo()), *place)


def link(page: str, **query: str) -> str:
    """The address of a page, for the club in view."""
    parts = urlencode(query | ({CLUB: DEMO} if in_demo() else {}))
    return f"/{page}?{parts}" if parts else f"/{page}"


def literal(text: object) -> str:
    """Users' text, for wherever Streamlit reads Markdown: headings, labels, alerts, captions."""
    parted = _JOINED.sub("\N{ZERO WIDTH SPACE}", plain(" ".join(str(text).split())))
    return _PUNCTUATION.sub(r"\\\g<0>", parted)


@contextmanager
def errors_shown() -> Iterator[None]:
    """End the block at a `PaifuError`, and show its message."""
    try:
        yield
    except PaifuError as error:
        st.error(literal(for_this_reader(error)), icon=":material/error:")


def is_visitor() -> bool:
    """Anybody is, on a shared dashboard whose club cannot be read."""
    with suppress(PaifuError):
        return not is_organiser()
    return True


def for_this_reader(error: PaifuError) -> str:
    message = str(error)
    # A visitor only reads, so this is about the club's files, and may name any of them.
    if isinstance(error, ClubError) and is_visitor():
        logging.getLogger("paifu").error("paifu: %s", message)
        return tr(
            "The club cannot be read here. The cause is in the window where Paifu was started."
        )
    first_word = message.partition(" ")[0]
    return str(capitalised(message)) if first_word.isalpha() else message
