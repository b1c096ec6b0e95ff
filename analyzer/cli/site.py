"""`paifu site`"""

import runpy
import sys
from typing import Annotated

import typer

from analyzer.cli.clubs import ClubFile, open_club
from analyzer.cli.options import Force
from parsers.messages import msg


def site(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="OUT", help=msg("The zip file to write."))
    ],
    club: ClubFile = None,
    hide_names: Annotated[
        bool, typer.Option("--hide-names", help=msg("Call everybody by a number."))
    ] = False,
    force: Force = False,
) -> None:
    """Write the club as a website that any host can serve: standings, events, members, replays."""
    # Its replays are the dashboard's, which stands above the analyzer and is never imported.
    flags = ["--hide-names"] * hide_names + ["--force"] * force
    sys.argv = ["paifu", f"--club={open_club(club).path}", f"--output={output}", *flags]
    runpy.run_module("dashboards.site", run_name="__main__")
