"""`python -m dashboards.site`: how `paifu site` writes the website."""

import argparse
import sys

from analyzer.cli.output import with_progress
from analyzer.cli.wording import told_language
from analyzer.club.store import Club
from analyzer.files.outputs import Output
from dashboards.site.pages import Site
from parsers import PaifuError
from parsers.messages import language, msg, speaking, tr
from parsers.text import plain

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="paifu site")  # English: a command
    parser.add_argument("--club")
    parser.add_argument("--output", required=True)
    parser.add_argument("--hide-names", action="store_true")
    parser.add_argument("--force", action="store_true")
    given = parser.parse_args()
    if not given.output.lower().endswith(".zip"):
        raise PaifuError(msg("{file}: the website's name must end in .zip", file=given.output))
    club = Club(given.club)
    spoken = told_language() or club.settings.language or language()
    with speaking(spoken), Output(given.output, given.force, club=club.path).replacing() as file:
        site = Site(club, hide_names=given.hide_names)
        for _ in with_progress(site.write(file), msg("pages"), site.size):
            pass
    print(tr("Wrote {output}.", output=plain(given.output)), file=sys.stderr)
