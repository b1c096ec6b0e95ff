"""Score sheets as they would go into the club, with all that can be changed before they do."""

import datetime
import math
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

import streamlit as st

from analyzer.club.importing import Outcome, SheetRead
from analyzer.club.kinds import KIND_LABELS
from analyzer.club.store import ClubError
from analyzer.club.trial import Trial
from dashboards.components import preview as pieces
from dashboards.components.lists.entries import of_game
from dashboards.components.preview import wording
from dashboards.components.rule_choice import NoRulesYetError, ask_for_rules, described
from dashboards.components.web.assets import asset
from dashboards.server import session
from dashboards.server.intake import Tone
from dashboards.server.previews import Preview, raised
from parsers.errors import without_source
from parsers.formats.sheets.questions import Place, Question
from parsers.formats.sheets.tabs import Part
from parsers.formats.sheets.telling import passed_over, typed_twice
from parsers.house_rules import choose_rules
from parsers.messages import listed, msg, numeral, sentence, tr, tr_n
from parsers.sheet_layout import Role, Topic
from parsers.sources import file_name
from parsers.text import plain

_PAGE, _MOST_QUESTIONS, _MOST_LISTED = 6, 20, 200
_FATES: dict[str, tuple[Tone, str, str]] = {  # what needs a look comes first
    "held": (
        "doubt",
        msg("Held"),
        msg("It will be in no figure until you settle it on the Admin page."),
    ),
    "missing": (
        "doubt",
        msg("Gone from the sheet"),
        msg("It counts until you remove it on the Admin page."),
    ),
    "updated": ("good", msg("Updated"), ""),
    "added": ("good", msg("New"), ""),
    "removed": ("same", msg("Removed earlier"), ""),
    "duplicate": ("same", msg("Already there"), ""),
}
_NO_GAMES = msg(
    "No games were found yet. Above each column, say what it holds: at least the players' "
    "names, and their scores."
)


class _Line(NamedTuple):
    tone: Tone
    verdict: str
    game: dict[str, object]
    other: dict[str, object] | None
    remarks: list[str]


def show(preview: Preview) -> Literal["add", "cancel"] | None:
    st.html(f"<style>{asset('preview/pieces.css')}</style>")
    st.title(tr("Check before adding"), anchor=False)
    top, body = st.container(), st.container()
    bar = st.container(key="decide", horizontal=True, vertical_alignment="center")
    told, trial = bar.container(), None
    with body, session.errors_shown():
        questions, sheet_place, rules = st.container(), st.container(), st.container()
        with rules:
            ready = _rules(preview)
        with top, st.spinner(tr("Reading the sheet…")):
            tried = preview.trial()
        with rules:
            for text in tried.rules:
                st.markdown(session.literal(text))
        if tried.sheets:
            with top:
                sheet = _chosen_file(preview, tried)
            with questions:
                _questions(preview, sheet)
            with sheet_place:
                _sheet(preview, sheet)
        _consequences(preview, tried)
        with told:
            pieces.show("tally", _tally(tried))
        trial = tried if ready else None
    with bar, st.container(horizontal=True, width="content", wrap=False):
        if st.button(tr("Cancel"), type="tertiary"):
            return "cancel"
        return "add" if _button(trial) else None


def _button(trial: Trial | None) -> bool:
    if not (trial and trial.games):
        return st.button(tr("Add"), key="add_sheets", disabled=True)
    new = sum(outcome.status in ("added", "held") for outcome in trial.outcomes)
    if _open_questions(trial):
        label = (
            tr_n("Add only {n:,} game", "Add only {n:,} games", new)
            if new
            else tr("Save without answering")
        )
        return st.button(label, key="add_sheets")
    label = tr_n("Add {n:,} game", "Add {n:,} games", new) if new else tr("Save")
    return st.button(label, key="add_sheets", type="primary")


def _open_questions(trial: Trial) -> int:
    return len({one.about for sheet in trial.sheets for one in raised(sheet) if not one.assumed})


def _chosen_file(preview: Preview, trial: Trial) -> SheetRead:
    names = [file_name(sheet.source.name) for sheet in trial.sheets]
    about = tr(
        "Nothing is stored until you press the button. Later copies will then go straight in."
    )
    if len(names) == 1:
        st.markdown(f"**{session.literal(names[0])}** · {about}")
        return trial.sheets[0]
    sheets = tr_n("{n:,} score sheet", "{n:,} score sheets", len(names))
    st.markdown(f"**{sheets}** · {about}")
    asked = [len(raised(sheet)) for sheet in trial.sheets]
    key = f"file_{id(preview)}"
    st.session_state.setdefault(key, next((at for at, count in enumerate(asked) if count), 0))
    at = st.selectbox(
        tr("Sheet"), range(len(names)), format_func=lambda n: plain(names[n]), key=key
    )
    if others := [name for n, name in enumerate(names) if asked[n] and n != at]:
        st.caption(
            session.literal(
                tr("There are questions about these too: {others}.", others=listed(others[:20]))
            )
        )
    return trial.sheets[at]


def _questions(preview: Preview, sheet: SheetRead) -> None:
    asked = preview.questions(sheet)
    shown = _MOST_QUESTIONS + sum(value != question.assumed for question, value in asked)
    if asked:
        st.subheader(tr("Questions"), anchor=False)
    for number, (question, value) in enumerate(asked[:shown]):
        with st.container(
            key=f"question_{'open' if value is None else 'settled'}_{number}", gap="xsmall"
        ):
            _question(preview, sheet, question, value)
    if len(asked) > shown:
        st.caption(
            tr_n(
                "After these come {n:,} more question.",
                "After these come {n:,} more questions.",
                len(asked) - shown,
            )
        )


def _question(preview: Preview, sheet: SheetRead, question: Question, value: str | None) -> None:
    key = f"answer_{hash((id(preview), sheet.source, question.about, value))}"

    def answered() -> None:
        preview.answer(sheet, question.answer(st.session_state[key]))

    text = session.literal(wording.asking(question))
    st.markdown(text)
    if rows := pieces.rows_about(sheet.reading, question):
        pieces.show("cells", rows)
    shared: dict[str, Any] = {"key": key, "on_change": answered, "label_visibility": "collapsed"}
    if question.topic is Topic.YEAR:
        years = [str(year) for year in range(datetime.date.today().year, 1969, -1)]
        index = None if value is None else years.index(value)
        st.selectbox(text, years, index, placeholder=tr("Choose the year"), width=200, **shared)
        return
    st.pills(
        text,
        list(dict.fromkeys(map(str, (*question.choices, *filter(None, [value]))))),
        default=value and str(value),
        required=True,
        format_func=lambda choice: session.literal(wording.choice(question, choice)),
        **shared,
    )


def _sheet(preview: Preview, sheet: SheetRead) -> None:
    reading = sheet.reading
    parts = [p for p in reading.parts if p.table or any(len(r.cells) > 1 for r in p.section.rows)]
    key = f"{id(preview)}_{preview.sources.index(sheet.source)}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(tr("The sheet"), anchor=False)
        by_name = {_name_of(part, parts): part for part in parts}
        first = max(by_name, key=lambda name: _interest(by_name[name]), default="")
        if len(by_name) > 1:
            st.session_state.setdefault(f"tab_{key}", first)
            first = st.selectbox(
                tr("Tab"),
                by_name,
                format_func=plain,
                label_visibility="collapsed",
                width=220,
                key=f"tab_{key}",
            )
    if not reading.layout.tables:
        st.warning(_NO_GAMES, icon=":material/help:")
    elif parts:
        st.caption(tr("Above each column is what Paifu takes it for. Change any that is wrong."))
    if parts:
        shown = f"sheet_{key}_{list(by_name).index(first)}"
        pieces.show_sheet(reading, by_name[first], partial(preview.answer, sheet), key=shown)


def _name_of(part: Part, parts: list[Part]) -> str:
    grid, rows = part.section.grid, (*part.section.header, *part.section.rows)
    if sum(other.section.grid is grid for other in parts) == 1:
        return grid.name
    return f"{grid.name}, {Place('', (rows[0].number,), grid.across).named}".lstrip(", ")


def _interest(part: Part) -> tuple[bool, bool, bool]:
    columns = part.table.columns if part.table else ()
    doubts = {column.index for column in columns if column.role is Role.UNKNOWN}
    return any(row.cells.keys() & doubts for row in part.section.rows), part.fit > 0, bool(columns)


def _rules(preview: Preview) -> bool:
    """Whether they are settled. House rules may still lack their file."""
    st.subheader(tr("Rules"), anchor=False)
    known = [sheet.rules for sheet in preview.known if sheet.rules]
    usual = preview.club.settings.rules
    unset = tr("The likeliest, going by the scores")
    if known:
        unset = tr("As before: {described}", described=described(choose_rules(known[0])))
    elif usual:
        unset = tr("The club's rules")
    with st.container(width=460), suppress(NoRulesYetError), session.errors_shown():
        key = f"rules_{id(preview)}"
        preview.rules = ask_for_rules(tr("Played under"), unset=unset, key=key)
        return True
    return False


def _consequences(preview: Preview, trial: Trial) -> None:
    several = len(preview.sources) > 1
    told = {sheet.source.name for sheet in trial.sheets if not sheet.reading.layout.tables}
    faults = [
        each.error if several else sentence(without_source(each.error, each.source))
        for each in trial.outcomes
        if each.error and not each.question and each.source not in told
    ]
    if faults:
        st.subheader(tr("Rows to mend"), anchor=False)
        st.caption(
            tr("Their games are left out. Mend the sheet whenever you like, and add it again.")
        )
        pieces.show("sentences", faults[:_MOST_LISTED], "bad")
    for note in (note for sheet in trial.sheets for note in typed_twice(sheet.reading)):
        st.warning(session.literal(note), icon=":material/content_copy:")
    if trial.games:
        left, right = st.columns([6, 5], gap="medium")
        with left:
            _standings(trial)
        with right:
            _games(preview, trial)
    passed = [
        f"{file_name(sheet.source.name)}: {note}" if several else note
        for sheet in trial.sheets
        for note in (passed_over(sheet.reading) if sheet.reading.games else ())
    ]
    if passed:
        st.subheader(tr("Passed over"), anchor=False)
        pieces.show("sentences", passed[:_MOST_LISTED])


def _standings(trial: Trial) -> None:
    st.subheader(tr("Standings afterwards"), anchor=False)
    if _open_questions(trial):
        st.warning(
            tr("Games that wait for an answer are not in these yet."), icon=":material/help:"
        )
    for kind, table in trial.standings.items():
        if len(trial.standings) > 1:
            st.markdown(f"**{KIND_LABELS[kind]}**")
        pieces.show("standings", table, set(trial.new_members), _MOST_LISTED)
        st.caption(table.note)
    if new := trial.new_members:
        st.markdown(tr("**New members:** {new}", new=session.literal(listed(new[:_MOST_LISTED]))))


def _games(preview: Preview, trial: Trial) -> None:
    st.subheader(tr("The games as read"), anchor=False)
    order = list(_FATES)
    outcomes = [outcome for outcome in trial.outcomes if outcome.game in trial.games]
    outcomes.sort(key=lambda outcome: (order.index(outcome.status), not outcome.findings))
    place, pages = st.container(), math.ceil(len(outcomes) / _PAGE)
    page = st.pagination(pages, key=f"games_{id(preview)}_{pages}") if pages > 1 else 1
    with place:
        shown = outcomes[(page - 1) * _PAGE : page * _PAGE]
        pieces.show("games", [_line(preview, trial, outcome) for outcome in shown])


def _line(preview: Preview, trial: Trial, outcome: Outcome) -> _Line:
    tone, verdict, remark = _FATES[outcome.status]
    game, other = trial.games[outcome.game or 0], None
    if old := outcome.like or (outcome.game if outcome.status == "updated" else None):
        with suppress(ClubError):  # it may be of another of these sheets
            other = of_game(preview.club.games.get(old)).shown()
    remarks = [remark, *(finding.message for finding in outcome.findings)]
    return _Line(tone, verdict, of_game(game).shown(), other, list(filter(None, remarks)))


def _tally(trial: Trial) -> list[tuple[Tone, str]]:
    counts = Counter[str](outcome.status for outcome in trial.outcomes)
    rows = sum(len(sheet.reading.problems) for sheet in trial.sheets)
    marks: list[tuple[Tone, str, int]] = [
        ("doubt", tr("To answer"), _open_questions(trial)),
        ("bad", tr("Rows to mend"), rows),
        ("doubt", tr("With findings"), sum(bool(outcome.findings) for outcome in trial.outcomes)),
        *((tone, verdict, counts[status]) for status, (tone, verdict, _) in _FATES.items()),
        ("same", tr("Erased earlier"), counts["erased"]),
        ("good", tr("New members"), len(trial.new_members)),
    ]
    return [(tone, f"{text}: {numeral(count)}") for tone, text, count in marks if count]
