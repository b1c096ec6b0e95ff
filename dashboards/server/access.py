"""Who may change a shared club: whoever holds a pass, which the organiser's password buys."""

import math
import secrets
import threading
import time
from collections.abc import Callable

from analyzer.club.store import Club
from analyzer.club.store.settings import setting
from parsers import PaifuError
from parsers.messages import msg, msg_n

PASS_SECONDS = 12 * 60 * 60  # a long club evening
_FREE_GUESSES = 2
_LONGEST_WAIT = 60


class SignIns:
    """Guesses are counted for the whole server: a visitor can have any number of sessions."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._passes: dict[str, tuple[float, object]] = {}
        self._wrong = 0
        self._shut_until = 0.0

    def sign_in(self, club: Club, password: str) -> str:
        """A new pass, or a `PaifuError` that says why not."""
        with self._lock:
            if (wait := math.ceil(self._shut_until - self._clock())) > 0:
                raise PaifuError(
                    msg_n(
                        "Too many wrong guesses. Try again in {n:,} second.",
                        "Too many wrong guesses. Try again in {n:,} seconds.",
                        wait,
                    )
                )
            stored = _stored_password(club)
            if not club.settings.verify_password(password):
                self._wrong += 1
                if self._wrong > _FREE_GUESSES:
                    doubled = 2 ** (self._wrong - _FREE_GUESSES)
                    self._shut_until = self._clock() + min(doubled, _LONGEST_WAIT)
                raise PaifuError(msg("That is not the organiser's password."))
            self._wrong = 0
            token = secrets.token_urlsafe(32)
            self._passes[token] = (self._clock() + PASS_SECONDS, stored)
            return token

    def admits(self, club: Club, token: str | None) -> bool:
        """A pass ends with the password that bought it, whichever program changes that."""
        expires, password = self._passes.get(token or "", (0.0, None))
        return self._clock() < expires and password == _stored_password(club)

    def sign_out(self, token: str | None) -> None:
        self._passes.pop(token or "", None)


def _stored_password(club: Club) -> object:
    with club.database.reading() as db:
        return setting(db, "password")
