"""`python -m dashboards`: how `paifu dashboard` starts the server."""

import argparse

from dashboards.server.launcher import launch
from dashboards.server.settings import Settings

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="paifu dashboard")  # English: a command
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--club")
    parser.add_argument("--watch")
    parser.add_argument("--port", type=int)
    parser.add_argument("--address", default=Settings().address)
    parser.add_argument("--no-browser", action="store_true")
    parser.add_argument("--shared", action="store_true")
    given = parser.parse_args()
    settings = Settings(
        paths=tuple(given.paths),
        club=given.club,
        watch=given.watch,
        address=given.address,
        shared=given.shared,
    )
    launch(settings, given.port, open_browser=not given.no_browser)
