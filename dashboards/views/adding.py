"""The part of the Games page that takes files and pasted text, and tells what became of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import PurePosixPath
from typing import Literal

import streamlit as st
from msgspec.structs import replace

from analyzer.club.importing import Sheets
from analyzer.club.pages.links import Moment, club_game
from dashboards.components import frame, lists
from dashboards.components.choices import A_YEAR, lasting, worded
from dashboards.components.rule_choice import NoRulesYetError, ask_for_rules, described
from dashboards.server import session, settings, uploads, visitors, watching
from dashboards.server.intake import Intake, Line
from dashboards.server.navigation import open_replay, page
from dashboards.views import preview
from parsers import ReadError
from parsers.archives.allowance import Allowance
from parsers.formats.sheets.templates import template
from parsers.house_rules import RuleChoice
from parsers.messages import in_this_language, joined, listed, lowered, msg, tr, tr_n
from parsers.model.rules.presets import PRESETS, TITLES
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sites import SITES
from parsers.sources import Found, Source, fetched, is_litter, unpack
from parsers.text import plain, without_surrogates

_FILES, _FOLDER, _SHEETS, _PASTE = _WAYS = (
    msg("Files"),
    msg("Folder"),
    msg("Score sheets"),
    msg("Paste"),
)
_TEMPLATES = {
    "totals": msg("Final scores"),
    "riichi": msg("Riichi hands"),
    "hong-kong": msg("Hong Kong hands"),
}
_DATES = {True: msg("Day first: 31/12/2025"), False: msg("Month first: 12/31/2025")}
_UMA = {True: msg("Include uma"), False: msg("Do not include uma")}
_QUICK_SECONDS = 1.0  # what is done by then needs no progress bar
_MOST_LINES = 300
_REFUSED = Line(
    msg("Some of the files"),
    "bad",
    msg("Refused"),
    (msg("They were more than the server takes from visitors at once. Give fewer at a time."),),
)
# It runs when its text changes, which is once for each upload.
_SCROLL_UP = (  # English: a script
    """<script>/* %d */
document.querySelector(".st-key-column").scrollIntoView({ block: "start" })</script>"""
)


@st.fragment
def show_inputs() -> None:
    """A fragment, so that a dropped file is read without the whole page being drawn first."""
    with session.errors_shown():
        _inputs()
    frame.hand_over_cookies()


def _inputs() -> None:
    intake: Intake | None = st.session_state.get(_slot())
    if intake and not intake.wait():
        st.caption(tr("More can be added when these are done."))
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        way = st.segmented_control(
            tr("Add"), _WAYS, required=True, label_visibility="collapsed", **lasting("way", _WAYS)
        )
        st.space("stretch")
        keep = session.can_write() and st.toggle(
            tr("Keep in the club"), **lasting("keep", (True, False), A_YEAR)
        )
    with session.errors_shown(), suppress(NoRulesYetError):
        # What is kept gets a preview, which asks only what it has to.
        options = _options() if way in (_SHEETS, _PASTE) and not keep else AS_WRITTEN
        given = _pasted() if way == _PASTE else _uploaded(way)
        if way != _SHEETS:
            options = replace(options, uma_from=_uma_for_logs())
        if given:
            # Files are gone through twice, and a link is to be asked for once.
            fetch = cache(_fetched) if session.is_organiser() and way != _FOLDER else None
            start(partial(_unpacked, given, not session.is_organiser(), fetch), options, keep=keep)
    if way == _FOLDER and session.can_write() and not settings.current().has_visitors:
        _offer_to_watch()
    if way in (_FILES, _PASTE):
        _sites()
    if way == _SHEETS:
        _blank_sheets()
    if not keep:
        st.caption(
            tr("These games are only opened for you to look at. They do not enter the club.")
        )


def start(
    files: Callable[[], Found], options: ReadOptions, *, keep: bool, sheets: Sheets | None = None
) -> None:
    club = session.club()
    if not keep:
        options = replace(options, usual_rules=club.settings.rules)
    visitor = not session.is_organiser()
    intake = Intake(files, options, club if keep else None, visitor=visitor, sheets=sheets)
    if sheets and (earlier := st.session_state.get(_slot())):
        intake.lines[:0] = earlier.lines  # of the logs that came with the sheets
    if uploads.some_were_refused():
        intake.lines.append(_REFUSED)
    st.session_state[_slot()] = intake
    st.session_state["batch"] = st.session_state.get("batch", 0) + 1  # empties the inputs
    if intake.wait(_QUICK_SECONDS):
        _finish(intake)
    st.rerun()


def show_preview() -> bool:
    """Whether score sheets are waiting. Then they have the page to themselves."""
    intake: Intake | None = st.session_state.get(_slot())
    if not (intake and (waiting := intake.preview) and session.can_write()):
        return False
    intake.is_finished = True
    if intake.lines:
        st.caption(tr("The other files have been read. {summary}", summary=intake.summary()))
    decision = preview.show(waiting)
    _scroll_up()
    if decision == "add":
        sheets = waiting.confirmed()
        start(partial(iter, waiting.sources), waiting.options, keep=True, sheets=sheets)
    elif decision == "cancel":
        intake.preview = None
        if not intake.lines:
            del st.session_state[_slot()]
        st.rerun()
    return True


def _scroll_up() -> None:
    st.html(_SCROLL_UP % st.session_state["batch"], unsafe_allow_javascript=True)


def _slot() -> str:
    """What became of files is told only beside the club that they were given to."""
    return "demo_intake" if session.in_demo() else "intake"


def _options() -> ReadOptions:
    usual = session.club().settings.rules
    rules_column, dates_column, uma_column = st.columns([3, 2, 2])
    day_first = dates_column.selectbox(
        tr("Dates such as 01/02"),
        _DATES,
        index=None,
        format_func=worded(_DATES),
        placeholder=tr("Tell me if in doubt"),
        **lasting("day_first", (None, *_DATES)),
    )
    uma_included = uma_column.selectbox(
        tr("Riichi scores that add up to 0"),
        _UMA,
        index=None,
        format_func=worded(_UMA),
        placeholder=tr("Tell me if in doubt"),
        **lasting("uma_included", (None, *_UMA)),
    )
    with rules_column:
        unset = (
            tr("The club's: {described}", described=described(usual[0]))
            if usual
            else tr("The likeliest")
        )
        rules = ask_for_rules(tr("Rules"), unset=unset, key="sheet_rules", lasts=True)
    return ReadOptions(rules=rules, day_first=day_first, uma_included=uma_included)


def _uploaded(way: str) -> list[tuple[str, bytes]]:
    labels: dict[str, str] = {
        _FILES: tr("Drop logs, Mortal's reports, score sheets, or a zip of them"),
        _FOLDER: tr("Choose a folder. For thousands of files, a zip of it is quicker"),
        _SHEETS: tr("Drop score sheets, as CSV, xlsx, xls or ods"),
    }
    many: Literal[True, "directory"] = "directory" if way == _FOLDER else True
    files = st.file_uploader(
        labels[way],
        accept_multiple_files=many,
        max_upload_size=None if session.is_organiser() else visitors.FILE_MEGABYTES,
        key=f"upload_{way}_{st.session_state.get('batch', 0)}",
    )
    return uploads.taken(files)


def _pasted() -> list[tuple[str, bytes]]:
    with st.form(f"paste_{st.session_state.get('batch', 0)}", border=False):
        text = st.text_area(
            tr("Tenhou links, a log's text, or rows from a spreadsheet")
            if session.is_organiser()
            else tr("A log's text, or rows from a spreadsheet"),
            max_chars=visitors.PASTED_CHARACTERS if settings.current().has_visitors else None,
        )
        sent = st.form_submit_button(tr("Read it"), type="primary")
    return [(tr("Pasted text"), without_surrogates(text).encode())] if sent and text.strip() else []


def _uma_for_logs() -> RuleChoice | None:
    names = [name for name, rules in PRESETS.items() if rules.has_uma and rules.seats == 4]
    name = st.selectbox(
        tr("For logs that give no uma, as mjai does"),
        names,
        index=None,
        format_func=lambda name: tr("The uma of {rules}", rules=TITLES[name]),
        placeholder=tr("No results, only places"),
        width=320,
        **lasting("uma_from", (None, *names), A_YEAR),
    )
    return None if name is None else RuleChoice(name)


def _sites() -> None:
    with st.popover(tr("How do I get my games?"), icon=":material/help:", type="tertiary"):
        for site in SITES:
            with st.container(gap=None):
                st.markdown(f"**{site.name}**")
                st.text(str(site.advice))  # so that its addresses can be copied


def _offer_to_watch() -> None:
    with st.form("watch", border=False), session.errors_shown():
        folder = st.text_input(
            tr("Or watch a folder: the logs in it, and those saved later, enter the club"),
            placeholder=tr("The folder's path"),
        )
        if st.form_submit_button(tr("Watch it")) and folder.strip():
            watching.watch(folder, session.club())
            st.rerun()


@st.fragment(run_every=watching.SECONDS)
def show_watch(watch: watching.Watch, shown: int) -> None:
    if watch.added != shown:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        told = tr_n(
            "Watching {folder}: {n:,} game added.",
            "Watching {folder}: {n:,} games added.",
            shown,
            folder=session.literal(watch.folder),
        )
        st.caption(f":material/visibility: {told}", width="stretch")
        if st.button(tr("Stop watching"), type="tertiary"):
            watching.stop()
            st.rerun()
    if watch.trouble:
        lists.show_outcomes(watch.trouble, key="watched")


def _fetched(source: Source) -> list[Source | ReadError]:
    return list(fetched(source) or ())


def _unpacked(
    files: Sequence[tuple[str, bytes]],
    visitor: bool,
    fetch: Callable[[Source], list[Source | ReadError]] | None = None,
) -> Found:
    shared = Allowance(visitors.UNPACKED_BYTES) if visitor else None
    for name, data in files:
        if not any(map(is_litter, PurePosixPath(name).parts)):
            yield from (fetch and fetch(Source(name, data))) or unpack(data, name, shared)


def _blank_sheets() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(tr("Blank sheets to fill in:"), width="content")
        for kind, title in _TEMPLATES.items():
            with st.popover(title, icon=":material/download:"):
                for suffix, name in (("xlsx", tr("Excel (xlsx)")), ("csv", "CSV")):
                    st.download_button(
                        name,
                        in_this_language(partial(template, kind, workbook=suffix == "xlsx")),
                        f"paifu-{kind}.{suffix}",
                        key=f"blank_{kind}_{suffix}",
                        on_click="ignore",
                        width="stretch",
                    )


def show_outcome() -> None:
    intake: Intake | None = st.session_state.get(_slot())
    if intake is None:
        return
    _scroll_up()
    if not intake.wait():
        _progress(intake)
        return
    if not intake.is_finished:  # it ended while this page was being drawn
        _finish(intake)
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{intake.summary()}**", width="stretch")
        st.button(
            tr("Dismiss"), type="tertiary", on_click=st.session_state.pop, args=(_slot(), None)
        )
    with session.errors_shown():
        if intake.error:
            raise intake.error
    if intake.was_routine:
        st.caption(
            tr("It was read as you confirmed before. The Admin page can forget those answers.")
        )
    if intake.assumed_rules:
        st.info(
            tr(
                "The club has no rules for these sheets, so {assumed_rules} rules were taken. If "
                "yours differ, set them on the Admin page, which can score these games again.",
                assumed_rules=listed(sorted(intake.assumed_rules)),
            )
        )
    if not intake.error and session.can_write() and session.club().reviews.pending():
        st.page_link(page("me"), label=tr("Your own logs? My games shows what keeps costing you"))
    if lines := intake.by_urgency():
        lists.show_outcomes(lines[:_MOST_LINES], key="outcomes")
    if len(lines) > _MOST_LINES:
        rows = (joined((n.verdict, n.source, joined(n.details, "; ")), ": ") for n in lines)
        whole = "\n".join(map(plain, rows))
        st.download_button(
            tr("All {count:,} outcomes", count=len(lines)),
            whole,
            "outcomes.txt",
            icon=":material/download:",
            on_click="ignore",
        )


@st.fragment(run_every=1)
def _progress(intake: Intake) -> None:
    if intake.wait():
        _finish(intake)
        st.rerun()
    total = intake.files_in_all
    text = (
        tr_n(
            "Reading {files_read:,} of {n:,} file…",
            "Reading {files_read:,} of {n:,} files…",
            total,
            files_read=intake.files_read,
        )
        if total
        else tr("Unpacking…")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(intake.files_read / (total or 1), 1.0), text)
        st.button(tr("Stop"), on_click=intake.stop, help=tr("What has been added stays."))


def _kind_added(intake: Intake) -> dict[str, str]:
    """Or a Hong Kong sheet would end on the riichi standings."""
    last = club_game(intake.lines[-1].key or "") if intake.lines else None
    return {"kind": intake.club.games.get(last.id).kind} if last and intake.club else {}


def _finish(intake: Intake) -> None:
    """Whoever confirms a sheet wants to see the standings, and whoever gives one game, that."""
    intake.is_finished = True
    if intake.error or intake.preview:
        return
    if intake.sheets and all(line.tone in ("good", "same") for line in intake.lines):
        frame.announce(tr("The games are in. {summary}", summary=intake.summary()))
        st.switch_page(page("club"), query_params=_kind_added(intake))
    if len(intake.lines) == 1 and not intake.assumed_rules:
        (line,) = intake.lines
        if line.key and line.verdict not in (msg("Removed earlier"), msg("Held")):
            if intake.club:
                frame.announce(f"{line.source}: {lowered(line.verdict)}")
            open_replay(Moment(line.key))
