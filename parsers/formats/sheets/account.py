"""The account of one file: what the user has answered, and what there is to tell or ask."""

from collections.abc import Iterable

from parsers.dates import Order
from parsers.formats.sheets.questions import ROW_SUBJECT, PassedOver, Problem, Question
from parsers.model.names import spelling
from parsers.model.rules.presets import PRESETS
from parsers.options import ReadOptions
from parsers.sheet_layout import Answer, Layout, Topic


class LeftOutError(Exception):
    """A game is left out, and the account already says why."""


class Account:
    def __init__(self, options: ReadOptions, tabs: int = 1) -> None:
        self.options = options
        self.tabs = tabs
        self.layout = options.layout.answered(*_answers_in(options))
        self.questions: dict[Question, None] = {}  # an ordered set
        self.problems: list[Problem] = []
        self.passed_over: list[PassedOver] = []
        choices = [choice for choice in (options.rules, *options.usual_rules) if choice]
        rules = (*PRESETS.values(), *(choice.rules for choice in choices))
        self.starts = frozenset(one.start_points for one in rules)
        """What a player may have started with, at a table of four."""
        named = [options.rules] if options.rules else options.usual_rules
        self.families = {not choice.rules.has_uma for choice in named}
        """Of the rules that were given, or else the club's: whether they count net points."""
        self._answers = {answer.about: answer.value for answer in self.layout.answers}
        self._by_number = [
            (found[1], [int(end) for end in span.split("-")], answer.value)
            for answer in self.layout.answers
            if answer.topic is Topic.ROW and (found := ROW_SUBJECT.fullmatch(answer.subject))
            for span in found[2].split(",")
        ]
        self._by_mark: dict[Answer, None] = {}
        self.knows_rows = any(answer.topic is Topic.ROW for answer in self.layout.answers)

    def answer(self, topic: Topic, subject: str = "") -> str | None:
        return self._answers.get(Answer(topic, subject, "").about)

    def ask(self, question: Question) -> str | None:
        """The user's answer, or else what is assumed."""
        if (answer := self.answer(question.topic, question.subject)) is None:
            self.questions[question] = None
        return answer or question.assumed

    def insist(self, question: Question) -> str:
        if (answer := self.ask(question)) is None:
            raise LeftOutError
        return answer

    def row_answer(self, tab: str, number: int, mark: str) -> str | None:
        for named, span, value in reversed(self._by_number):
            here = spelling(named) == spelling(tab) if named else self.tabs == 1
            if here and span[0] <= number <= span[-1]:
                self._by_mark[Answer(Topic.ROW, mark, value)] = None
                return value
        return self.answer(Topic.ROW, mark)

    def year_answer(self, mark: str) -> str | None:
        """Of the first date without a year, which is in the row with this mark."""
        if year := self.answer(Topic.YEAR):
            self._by_mark[Answer(Topic.YEAR, mark, year)] = None
        return year or self.answer(Topic.YEAR, mark)

    def lasting_answers(self, titles: Iterable[str], tabs: Iterable[str]) -> tuple[Answer, ...]:
        """Those that hold for a later copy, in which rows and columns may have moved."""
        present = {Topic.COLUMN: {*map(spelling, titles)}, Topic.TAB: {*map(spelling, tabs)}}

        def lasts(answer: Answer) -> bool:
            if answer.topic in present:
                return spelling(answer.subject) in present[answer.topic]
            if answer.topic in (Topic.ROW, Topic.YEAR):
                return answer.subject.startswith("#")
            # A table has its order of dates, which later dates may overrule.
            return answer.topic is not Topic.DATES and not answer.is_about_spelling

        return Layout().answered(*filter(lasts, self.layout.answers), *self._by_mark).answers


def _answers_in(options: ReadOptions) -> list[Answer]:
    answers = []
    if options.day_first is not None:
        order = Order.DAY_FIRST if options.day_first else Order.MONTH_FIRST
        answers.append(Answer(Topic.DATES, "", order))
    if options.uma_included is not None:
        answers.append(Answer(Topic.FIGURES, "", "results" if options.uma_included else "gains"))
    return answers
