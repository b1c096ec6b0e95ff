"""Games: open a log, or pick a sample."""

import streamlit as st

from dashboards import games
from dashboards.links import Moment
from dashboards.navigation import open_replay
from parsers import Record


def show() -> None:
    st.title("Games", anchor=False)
    given = games.from_paths()
    found, errors = dict(given.games), list(given.errors)
    uploads = st.file_uploader(
        "Tenhou, Mahjong Soul, mjai or Paifu logs, or an archive of them",
        accept_multiple_files=True,
    )
    for file in uploads:
        opened = games.upload(file.getvalue(), file.name)
        if len(uploads) == len(opened.games) == 1 and not opened.errors:
            open_replay(Moment(next(iter(opened.games))))
        found |= opened.games
        errors += opened.errors
    for error in errors:
        st.text(str(error))
    _picker("Your games", found)
    _picker("Sample games", games.samples())


def _picker(label: str, records: dict[str, Record]) -> None:
    def describe(key: str) -> str:
        record = records[key]
        return f"{record.title or record.source}: {', '.join(record.players)}"

    if records and (key := st.selectbox(label, records, index=None, format_func=describe)):
        open_replay(Moment(key))
