"""What the dashboard was started with. Pages read it from the environment, as tests can set it."""

import json
import os

import msgspec

VARIABLE = "PAIFU_DASHBOARD"


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    paths: tuple[str, ...] = ()
    club: str | None = None  # None is the user's own club file
    address: str = "127.0.0.1"


def publish(settings: Settings) -> None:
    os.environ[VARIABLE] = json.dumps(msgspec.to_builtins(settings))


def current() -> Settings:
    # Python's own JSON carries file names that are not valid Unicode.
    given = json.loads(os.environ.get(VARIABLE, "{}"))
    return Settings(**given | {"paths": tuple(given.get("paths", ()))})
