"""The roles of columns and the answers to questions, in an organiser's words."""

from parsers.formats.sheets.cells import NOBODY
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.telling import placed
from parsers.messages import msg, msg_in
from parsers.sheet_layout import Role, Topic

ROLE_GROUPS: dict[str, dict[Role, str]] = {
    msg("Nothing to count"): {Role.IGNORE: msg("Not used")},
    msg("Players and scores"): {
        Role.PLAYER: msg("Player's name"),
        Role.SURNAME: msg("Surname"),
        Role.MEMBER: msg("Member's score"),
        Role.SCORE: msg("Final score"),
        Role.RESULT: msg("Result with uma"),
        Role.UMA: msg("Uma"),
        Role.CHANGE: msg("Gain or loss"),
        Role.MINUS: msg("Loss"),
        Role.PENALTY: msg("Penalty"),
        Role.BONUS: msg("Bonus"),
        Role.PLACE: msg("Place"),
        Role.SEAT: msg("Seat"),
        Role.STICKS: msg("Sticks left over"),
    },
    msg("When, and which game"): {
        Role.DATE: msg("Date"),
        Role.TIME: msg("Time"),
        Role.YEAR: msg("Year"),
        Role.MONTH: msg("Month"),
        Role.TIMESTAMP: msg("When sent"),
        Role.GAME: msg("Game"),
        Role.TABLE: msg("Table"),
        Role.HAND: msg_in("a deal", "Hand"),
    },
    msg("A hand's outcome"): {
        Role.OUTCOME: msg("Outcome"),
        Role.WINNER: msg("Winner"),
        Role.DISCARDER: msg("Discarder"),
        Role.HAN: msg("Han"),
        Role.FU: msg("Fu"),
        Role.FAN: msg("Fan"),
        Role.POINTS: msg("Hand's points"),
        Role.RIICHI: msg("Riichi"),
        Role.TENPAI: msg("Tenpai"),
        Role.OFFENDER: msg("Chombo by"),
        Role.LIABLE: msg("Liable player"),
    },
}
_CHOICES: dict[Topic, dict[str, str]] = {
    Topic.COLUMN: {role: label for group in ROLE_GROUPS.values() for role, label in group.items()},
    Topic.TAB: {"read": msg("Read this tab"), "skip": msg("Leave it out")},
    Topic.ROW: {
        "keep": msg("Count it"),
        "skip": msg("Leave it out"),
        "join": msg("Part of the game above"),
    },
    Topic.DATES: {
        "day-first": msg("Day first, as in 31/12/25"),
        "month-first": msg("Month first, as in 12/31/25"),
        "year-first": msg("Year first, as in 25/12/31"),
    },
    Topic.FIGURES: {
        "results": msg("Riichi, with uma included"),
        "gains": msg("Riichi, before uma"),
        "hong-kong": msg("Hong Kong points"),
    },
    Topic.UNIT: {"100": msg("Hundreds: 52 is 5,200"), "1000": msg("Thousands: 52 is 52,000")},
    Topic.SHAPE: {
        "games": msg("Each row is a game"),
        "running": msg("The scores after each hand"),
        "gains": msg("Each hand's gains and losses"),
    },
}


def asking(question: Question) -> str:
    if _is_about_spelling(question):
        return msg(
            "Is “{subject}” the same person as “{choices}”?",
            subject=question.subject,
            choices=question.choices[0],
        )
    return placed(question.place, question.text)


def choice(question: Question, value: str) -> str:
    if question.topic is not Topic.NAME:
        return _CHOICES.get(question.topic, {}).get(value, value)
    if _is_about_spelling(question):
        return (
            msg("Another person")
            if value == question.subject
            else msg("The same person: {value}", value=value)
        )
    if value == question.subject:
        return msg("It is one person's name")
    return (
        msg("Count it for nobody") if value == NOBODY else msg("Count it for {value}", value=value)
    )


def _is_about_spelling(question: Question) -> bool:
    """The other question about a name, on a shared seat, assumes nothing."""
    return question.topic is Topic.NAME and question.assumed is not None
