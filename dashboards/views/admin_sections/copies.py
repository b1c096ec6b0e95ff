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


def show(club: Club) -> None:
    left, right = st.columns(2)
    with left, card("Backup", "An exact copy in one file, with the history and the password."):
        _offer("backup", "sqlite", lambda folder: _backup(club, folder))
    about = (
        "Every game as JSON, and the tables as CSV and Parquet. Dropped on the Games page of an "
        "empty club, it brings back games, members, seasons, penalties and corrections."
    )
    with right, card("Export", about):
        _offer("export", "zip", lambda folder: _export(club, folder))


def _offer(what: str, suffix: str, write: Callable[[Path], Path]) -> None:
    """Made first and downloaded then, so that a failure can be told in words."""
    if not st.button(f"Make the {what}", key=f"make_{what}"):
        return
    try:
        with TemporaryDirectory() as folder:
            data = write(Path(folder)).read_bytes()
    except OSError as error:
        raise WriteError(f"the {what} could not be made: {error.strerror or error}") from error
    st.download_button(
        f"Download the {what} ({max(len(data) / 1e6, 0.1):,.1f} MB)",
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

    total, bar = club.games.count(*FOLDERS), st.progress(0.0, "Exporting…")
    for count, _ in enumerate(export(club, folder / "club", jobs=1), 1):
        if count % 50 == 0:
            bar.progress(min(count / total, 1.0), f"Exporting {count:,} of {total:,} games…")
    archive = shutil.make_archive(str(folder / "export"), "zip", folder / "club")
    bar.empty()
    return Path(archive)
