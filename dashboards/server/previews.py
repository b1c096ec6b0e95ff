"""Score sheets that wait for the organiser: the answers so far, and what would come of them."""

import threading
from collections.abc import Iterable

from analyzer.club.importing import SheetRead, Sheets
from analyzer.club.store import Club
from analyzer.club.store.database import but_for_reviews
from analyzer.club.trial import Trial, try_import
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.telling import gathered
from parsers.house_rules import RuleChoice
from parsers.options import ReadOptions
from parsers.sheet_layout import Answer, KnownSheet, Layout, Topic
from parsers.sources import Source

_OF_A_HEADER = (Topic.COLUMN, Topic.DATES, Topic.FIGURES, Topic.UNIT, Topic.SHAPE)
_MOST_ROWS = 8  # that are asked about one by one


class Preview:
    def __init__(self, club: Club, sources: Iterable[Source]) -> None:
        self.club = club
        self.sources = list(dict.fromkeys(sources))
        self.rules: RuleChoice | None = None
        self._own = dict.fromkeys(self.sources, Layout())
        self._shared = dict.fromkeys(self.sources, Layout())
        self._asked: dict[Source, dict[object, Question]] = {each: {} for each in self.sources}
        self._last: tuple[object, int, Trial] | None = None
        self._lock = threading.Lock()  # a click starts a new run before the last has ended

    @property
    def options(self) -> ReadOptions:
        return ReadOptions(rules=self.rules, on_a_page=True)

    def trial(self) -> Trial:
        """It is made again when an answer or the club has changed."""
        with self._lock:
            answers = {source: self.answers(source) for source in self.sources}
            given, revision = (self.rules, answers), self.club.revision
            last = self._last
            if last and last[0] == given and but_for_reviews(last[1]) == but_for_reviews(revision):
                return last[2]
            trial = try_import(self.club.path, self.sources, self.options, 1, answers)
            for sheet in trial.sheets:
                self._asked[sheet.source] |= {one.about: one for one in raised(sheet)}
            self._last = (given, revision, trial)
            return trial

    def is_routine(self) -> bool:
        """Whether all are later copies of confirmed sheets, with nothing new to ask."""
        sheets = self.trial().sheets
        return all(sheet.reading.recalled.sheet and not raised(sheet) for sheet in sheets)

    @property
    def known(self) -> list[KnownSheet]:
        """The confirmed sheets of which these are later copies."""
        return list(filter(None, (sheet.reading.recalled.sheet for sheet in self._sheets)))

    @property
    def _sheets(self) -> list[SheetRead]:
        return self._last[2].sheets if self._last else []

    def answers(self, source: Source) -> Layout:
        return self._shared[source].answered(*self._own[source].answers)

    def answer(self, sheet: SheetRead, answer: Answer) -> None:
        """It stands for the other files with this header too, until they are given their own."""
        self._own[sheet.source] = self._own[sheet.source].answered(answer)
        for other in self._sheets:
            alike = answer.topic in _OF_A_HEADER and sheet.reading.layout.suits(
                other.reading.layout
            )
            if alike or answer.topic is Topic.NAME:
                self._shared[other.source] = self._shared[other.source].answered(answer)

    def questions(self, sheet: SheetRead) -> list[tuple[Question, str | None]]:
        """With what is answered or assumed. One that has been answered stays, to be changed."""
        answers = {answer.about: answer.value for answer in self.answers(sheet.source).answers}
        standing = {*answers, *(question.about for question in raised(sheet))}
        asked = self._asked[sheet.source].items()
        return [(one, answers.get(about, one.assumed)) for about, one in asked if about in standing]

    def confirmed(self) -> Sheets:
        """What was assumed has now been seen, so it is not asked about again."""
        answers = {source: self.answers(source) for source in self.sources}
        for sheet in self.trial().sheets:
            assumed = (one.answer(one.assumed) for one in raised(sheet) if one.assumed)
            answers[sheet.source] = answers[sheet.source].answered(*assumed)
        return Sheets(answers, confirmed=True)


def raised(sheet: SheetRead) -> list[Question]:
    """The questions that have no answer, each once."""
    rows = [question for question in sheet.reading.questions if question.topic is Topic.ROW]
    together = gathered(sheet.reading.questions)
    if len(rows) <= _MOST_ROWS:
        together = [question for question in together if question.topic is not Topic.ROW] + rows
    names = (question for outcome in sheet.outcomes for question in outcome.lookalikes)
    return list({question.about: question for question in (*together, *names)}.values())
