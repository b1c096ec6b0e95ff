"""The roles of columns and the answers to questions, in an organiser's words."""

from parsers.formats.sheets.cells import NOBODY
from parsers.formats.sheets.layout import Role, Topic
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.telling import sentence

ROLE_GROUPS: dict[str, dict[Role, str]] = {
    "Nothing to count": {Role.IGNORE: "Not used"},
    "Players and scores": {
        Role.PLAYER: "Player's name",
        Role.SURNAME: "Surname",
        Role.MEMBER: "Member's score",
        Role.SCORE: "Final score",
        Role.RESULT: "Result with uma",
        Role.UMA: "Uma",
        Role.CHANGE: "Gain or loss",
        Role.MINUS: "Loss",
        Role.PENALTY: "Penalty",
        Role.BONUS: "Bonus",
        Role.PLACE: "Place",
        Role.SEAT: "Seat",
        Role.STICKS: "Sticks left over",
    },
    "When, and which game": {
        Role.DATE: "Date",
        Role.TIME: "Time",
        Role.YEAR: "Year",
        Role.MONTH: "Month",
        Role.TIMESTAMP: "When sent",
        Role.GAME: "Game",
        Role.TABLE: "Table",
        Role.HAND: "Hand",
    },
    "A hand's outcome": {
        Role.OUTCOME: "Outcome",
        Role.WINNER: "Winner",
        Role.DISCARDER: "Discarder",
        Role.HAN: "Han",
        Role.FU: "Fu",
        Role.FAN: "Fan",
        Role.POINTS: "Hand's points",
        Role.RIICHI: "Riichi",
        Role.TENPAI: "Tenpai",
        Role.OFFENDER: "Chombo by",
        Role.LIABLE: "Liable player",
    },
}
_CHOICES: dict[Topic, dict[str, str]] = {
    Topic.COLUMN: {role: label for group in ROLE_GROUPS.values() for role, label in group.items()},
    Topic.TAB: {"read": "Read this tab", "skip": "Leave it out"},
    Topic.ROW: {"keep": "Count it", "skip": "Leave it out", "join": "Part of the game above"},
    Topic.DATES: {
        "day-first": "Day first, as in 31/12/25",
        "month-first": "Month first, as in 12/31/25",
        "year-first": "Year first, as in 25/12/31",
    },
    Topic.FIGURES: {
        "results": "Riichi, with uma included",
        "gains": "Riichi, before uma",
        "hong-kong": "Hong Kong points",
    },
    Topic.UNIT: {"100": "Hundreds: 52 is 5,200", "1000": "Thousands: 52 is 52,000"},
    Topic.SHAPE: {
        "games": "Each row is a game",
        "running": "The scores after each hand",
        "gains": "Each hand's gains and losses",
    },
}


def asking(question: Question) -> str:
    if _is_about_spelling(question):
        return f"Is “{question.subject}” the same person as “{question.choices[0]}”?"
    return sentence(question.place, question.text)


def choice(question: Question, value: str) -> str:
    if question.topic is not Topic.NAME:
        return _CHOICES.get(question.topic, {}).get(value, value)
    if _is_about_spelling(question):
        return "Another person" if value == question.subject else f"The same person: {value}"
    if value == question.subject:
        return "It is one person's name"
    return "Count it for nobody" if value == NOBODY else f"Count it for {value}"


def _is_about_spelling(question: Question) -> bool:
    return question.topic is Topic.NAME and question.answer(question.choices[0]).is_about_spelling
