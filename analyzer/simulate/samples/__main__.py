import io
import zipfile
from pathlib import Path

import typer

import parsers
from analyzer.simulate.samples.games import RECIPES, make
from analyzer.simulate.samples.season import fixtures
from parsers.files import write_atomically
from sample_logs import SAMPLES, SEASON


def main(folder: Path) -> None:
    """Write the simulated sample games and the club season into FOLDER."""
    for sample in SAMPLES:
        if sample.file in RECIPES:
            write_atomically(folder / sample.file, make(sample))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for fixture in fixtures():
            member = zipfile.ZipInfo(fixture.file, fixture.date.timetuple()[:6])
            member.external_attr = 0o644 << 16
            archive.writestr(member, parsers.dumps(fixture.play()), zipfile.ZIP_DEFLATED, 9)
    write_atomically(folder / SEASON.file, packed.getvalue())


if __name__ == "__main__":
    typer.run(main)
