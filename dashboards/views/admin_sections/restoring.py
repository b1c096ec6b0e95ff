"""Putting a backup in the club's place. It needs no sound club, as it is for when there is none."""

from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from analyzer.club.store import ClubError, backups
from dashboards.server import clubs, session
from dashboards.views.admin_sections.parts import card, fresh, once
from parsers.messages import joined, tr


def show() -> None:
    path = clubs.own_path()
    about = tr(
        "The club goes back to a backup. A copy of it as it is now is kept, and listed here."
    )
    with card(tr("Restore"), about):
        upload = st.file_uploader(tr("A backup"), key=fresh("backup_file"))
        beside = path.parent.glob(f"{escape(path.stem)}-*[0-9]{escape(path.suffix)}")
        chosen = None
        if not upload and (copies := sorted(beside, key=lambda file: -file.stat().st_mtime)):
            chosen = st.selectbox(
                tr("Or a copy that lies beside the club"),
                copies,
                index=None,
                format_func=lambda file: file.name,
                placeholder=tr("Choose a copy"),
                key=fresh("backup_beside"),
            )
        if given := upload or chosen:
            with _on_disk(given) as backup, backups.checked(backup, path) as new:
                kept, now = backups.contents(new.path), backups.contents(path)
                told = tr("This backup has {kept}.", kept=kept)
                if name := new.settings.name:
                    told = tr("This backup of {name} has {kept}.", name=name, kept=kept)
                st.warning(session.literal(joined((told, tr("The club now has {now}.", now=now)))))
                if st.button(tr("Restore this backup"), fresh("restore"), type="primary"):
                    once(lambda: backups.restore(new, path), tr("The backup is restored."))


@contextmanager
def _on_disk(given: UploadedFile | Path) -> Iterator[Path]:
    if isinstance(given, Path):
        yield given
        return
    with TemporaryDirectory(prefix="paifu-") as scratch:
        (file := Path(scratch, "backup")).write_bytes(given.getvalue())
        try:
            yield file
        except ClubError as error:
            raise ClubError(str(error).replace(str(file), given.name)) from error
