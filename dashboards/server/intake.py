"""Takes files in, to the club or only to look at, and says plainly what became of each game.

The work has a thread of its own, since Streamlit stops a page's script at every click.
"""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from analyzer.club.importing import Outcome, Sheets, import_sources
from analyzer.club.pages.links import club_key
from analyzer.club.store import Club
from analyzer.engine.findings import Finding
from dashboards.server import games, visitors
from dashboards.server.previews import Preview
from parsers import PaifuError, ReadError
from parsers.errors import without_source
from parsers.formats.sheets.questions import Question, question_in
from parsers.formats.sheets.telling import placed
from parsers.limits import MAX_TEXT
from parsers.messages import joined, msg, msg_n, numeral, sentence
from parsers.options import ReadOptions
from parsers.sheet_layout import Topic
from parsers.sources import Found, Source

Tone = Literal["bad", "doubt", "good", "same"]

_TONES: tuple[Tone, ...] = ("bad", "doubt", "good", "same")  # what needs a person comes first
_MOST_FINDINGS = 3
_VERDICTS: dict[str, tuple[Tone, str, str]] = {
    "added": ("good", msg("Added"), ""),
    "updated": (
        "good",
        msg("Updated"),
        msg("The club had this game, and this copy mends it or tells more."),
    ),
    "held": (
        "doubt",
        msg("Held"),
        msg("It is in no figure until you settle it on the Admin page."),
    ),
    "missing": (
        "doubt",
        msg("Gone from the sheet"),
        msg("It counts until you remove it on the Admin page."),
    ),
    "erased": ("same", msg("Left out"), ""),
    "duplicate": ("same", msg("Already there"), ""),
    "removed": ("same", msg("Removed earlier"), msg("The Admin page can bring it back.")),
    "skipped": ("same", msg("Skipped"), msg("An export's table repeats what its games hold.")),
    "settings": ("good", msg("Settings"), ""),
}
_HOW_TO_ANSWER = {
    Topic.DATES: msg("Choose the order of dates under “Score sheets”."),
    Topic.FIGURES: msg("Say which, or choose the rules, under “Score sheets”."),
}
_ASKED_IN_THE_CLUB = msg("This can be answered when the sheet is added to a club.")
_HOW_TO_MERGE = msg("If that is wrong, merge or split them under Members on the Admin page.")


class Line(Struct, frozen=True):
    source: str
    tone: Tone
    verdict: str
    details: tuple[str, ...] = ()
    key: str | None = None


class Intake:
    """`files` is called twice: to count them, and to read them. Without a club, none is kept.

    Score sheets wait in `preview`, unless `sheets` has their answers or the club knows them.
    """

    def __init__(
        self,
        files: Callable[[], Found],
        options: ReadOptions,
        club: Club | None,
        *,
        visitor: bool = False,
        sheets: Sheets | None = None,
    ) -> None:
        self.sheets = sheets
        self.preview: Preview | None = None
        self.was_routine = False
        self.is_finished = False  # the page has acted on its end
        self.club = club
        self._visitor = visitor
        self.lines: list[Line] = []
        self.assumed_rules: set[str] = set()
        self.error: PaifuError | None = None
        self.files_read = self.files_in_all = 0
        self._stopping = threading.Event()
        options = replace(options, on_a_page=True)
        self._thread = threading.Thread(target=self._run, args=(files, options), daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None = 0) -> bool:
        """Whether it has ended by then."""
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def stop(self) -> None:
        self._stopping.set()

    def by_urgency(self) -> list[Line]:
        return sorted(self.lines, key=lambda line: _TONES.index(line.tone))

    def summary(self) -> str:
        counts = Counter(line.verdict for line in self.by_urgency())
        parts = [
            msg("{verdict}: {count:,}", verdict=verdict, count=count)
            for verdict, count in counts.items()
        ]
        if self.files_read < self.files_in_all:
            parts.append(
                msg_n(
                    "Not read: {n:,} file",
                    "Not read: {n:,} files",
                    self.files_in_all - self.files_read,
                )
            )
        return joined(parts, " · ") or msg("No files were read")

    def _run(self, files: Callable[[], Found], options: ReadOptions) -> None:
        try:
            with visitors.ration.turn() if self._visitor else nullcontext(lambda: None) as go_on:
                self.files_in_all = sum(1 for _ in files())
                found = self._counting(files())
                lines = (
                    self._add(self.club, found, options)
                    if self.club
                    else _look(found, options, self._visitor)
                )
                for line in lines:
                    go_on()
                    self.lines.append(replace(line, source=line.source[-MAX_TEXT:]))
        except PaifuError as error:
            self.error = error.with_traceback(None)  # whose frames hold the files

    def _counting(self, found: Found) -> Found:
        for source in found:
            if self._stopping.is_set():
                return
            self.files_read += 1
            yield source

    def _add(self, club: Club, found: Found, options: ReadOptions) -> Iterator[Line]:
        waiting: list[Source] = []
        aside = Sheets(set_aside=True, watch=lambda sheet: waiting.append(sheet.source))
        yield from self._import(club, found, options, self.sheets or aside)
        if waiting and not self._stopping.is_set():
            preview = Preview(club, waiting)
            self.was_routine = preview.is_routine()
            if self.was_routine:
                yield from self._import(club, iter(preview.sources), options, Sheets())
            else:
                self.preview = preview

    def _import(
        self, club: Club, found: Found, options: ReadOptions, sheets: Sheets
    ) -> Iterator[Line]:
        # One job: it is not safe to fork a server that has threads.
        for outcome in import_sources(club, found, options, 1, sheets):
            if outcome.rules_assumed and outcome.status == "added":
                self.assumed_rules.add(str(outcome.rules))
            yield _line(outcome)
            for names in outcome.lookalikes:
                yield Line(
                    outcome.source,
                    "doubt",
                    msg("Names alike"),
                    (sentence(names.text), _HOW_TO_MERGE),
                )


def _line(outcome: Outcome) -> Line:
    if question := outcome.question:
        asked = placed(question.place, question.text)
        return Line(
            outcome.source, "bad", msg("Unanswered"), (asked, msg("Add the sheet again to answer."))
        )
    if outcome.error:
        return unreadable(outcome.source, outcome.error)
    tone, verdict, remark = _VERDICTS[outcome.status]
    details = [", ".join(filter(None, outcome.players)), outcome.remark, remark, *outcome.notes]
    if outcome.status == "missing":  # no row is left to tell which game is meant
        details.insert(1, joined((numeral(s) for s in outcome.scores if s is not None), " · "))
    if outcome.status == "added" and outcome.findings:
        tone, verdict = "doubt", msg("Has findings")
        details += [msg("Added, and marked in the list."), *_findings(outcome.findings)]
    if outcome.status == "added" and not outcome.finished:
        details.append(msg("It is unfinished, so it counts in no standings."))
    elif outcome.status == "added" and None in outcome.results and None not in outcome.scores:
        details.append(
            msg("Its file gives no uma. For a result, choose the uma below, and add it again.")
        )
    key = None if outcome.game is None else club_key(outcome.game, demo=False)
    return Line(outcome.source, tone, verdict, tuple(filter(None, details)), key)


def _look(found: Found, options: ReadOptions, visitor: bool) -> Iterator[Line]:
    for game in games.look_at(found, options, visitor=visitor):
        if isinstance(game, ReadError):
            yield unreadable(game.source, game.message, question_in(game))
            continue
        key, replay = game
        details = (
            ", ".join(filter(None, replay.record.players)),
            *_findings(replay.findings),
            *replay.record.notes,
        )
        if replay.findings:
            yield Line(replay.record.source, "doubt", msg("Has findings"), details, key)
        else:
            yield Line(replay.record.source, "good", msg("Opened"), details, key)


def unreadable(source: str, message: str, question: Question | None = None) -> Line:
    if question:
        how = _HOW_TO_ANSWER.get(question.topic, _ASKED_IN_THE_CLUB)
        return Line(source, "bad", msg("Unreadable"), (placed(question.place, question.text), how))
    return Line(source, "bad", msg("Unreadable"), (without_source(message, source),))


def _findings(findings: tuple[Finding, ...]) -> list[str]:
    more = len(findings) - _MOST_FINDINGS
    told = [finding.message for finding in findings[:_MOST_FINDINGS]]
    return [*told, msg("And {more:,} more.", more=more)] if more > 0 else told
