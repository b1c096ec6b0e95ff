"""What the dashboard was started with. Pages read it from the environment, as tests can set it."""

import ipaddress
import json
import os

import msgspec

VARIABLE = "PAIFU_DASHBOARD"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    paths: tuple[str, ...] = ()
    club: str | None = None  # None is the user's own club file
    watch: str | None = None  # a folder whose logs go into the club
    address: str = "127.0.0.1"
    shared: bool = False  # on loopback too, as behind a reverse proxy

    @property
    def has_visitors(self) -> bool:
        """Whether anybody but the person at this computer may reach the dashboard."""
        return self.shared or not self.on_loopback

    @property
    def on_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.address).is_loopback
        except ValueError:
            return self.address == "localhost"


def publish(settings: Settings) -> None:
    os.environ[VARIABLE] = json.dumps(msgspec.to_builtins(settings))


def current() -> Settings:
    # Python's own JSON carries file names that are not valid Unicode.
    given = json.loads(os.environ.get(VARIABLE, "{}"))
    return Settings(**given | {"paths": tuple(given.get("paths", ()))})
