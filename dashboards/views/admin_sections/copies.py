"""The club to take away: a backup of its file, or an export in open formats."""

import datetime
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from analyzer.club.store import Club, backups
from dashboards.views.admin_sections.parts import card
from parsers.errors import WriteError
from parsers.messages import english, msg, tr


def show(club: Club) -> None:
    left, right = st.columns(2)
    with (
        left,
        card(tr("Backup"), tr("An exact copy in one file, with the history and the password.")),
    ):
        _offer(msg("backup"), "sqlite", lambda folder: _backup(club, folder))
    about = tr(
        "Every game as JSON, and the tables as CSV and Parquet. Dropped on the Games page of "
        "an empty club, it brings back games, members, seasons, penalties and corrections."
    )
    with right, card(tr("Export"), about):
        _offer(msg("export"), "zip", lambda folder: _export(club, folder))


def _offer(what: str, suffix: str, write: Callable[[Path], Path]) -> None:
    """Made first and downloaded then, so that a failure can be told in words."""
    if not st.button(tr("Make the {what}", what=what), key=f"make_{english(what)}"):
        return
    try:
        with TemporaryDirectory() as folder:
            data = write(Path(folder)).read_bytes()
    except OSError as error:
        raise WriteError(
            msg(
                "the {what} could not be made: {strerror}",
                what=what,
                strerror=error.strerror or error,
            )
        ) from error
    st.download_button(
        tr(
            "Download the {what} ({count:,.1f} MB)",
            what=what,
            count=max(len(data) / 1000000.0, 0.1),
        ),
        data,
        f"paifu-{what}-{datetime.date.today()}.{suffix}",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )


def _backup(club: Club, folder: Path) -> Path:
    backups.back_up(club, folder / "backup")
    return folder / "backup"


def _export(club: Club, folder: Path) -> Path:
    from analyzer.club.exporting import FOLDERS, export

    total, bar = club.games.count(*FOLDERS), st.progress(0.0, tr("Exporting…"))
    for count, _ in enumerate(export(club, folder / "club", jobs=1), 1):
        if count % 50 == 0:
            bar.progress(
                min(count / total, 1.0),
                tr("Exporting {count:,} of {total:,} games…", count=count, total=total),
            )
    archive = shutil.make_archive(str(folder / "export"), "zip", folder / "club")
    bar.empty()
    return Path(archive)
