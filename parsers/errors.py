"""Errors whose message is meant for the user."""

from parsers.messages import joined


class PaifuError(Exception):
    """Something the user can put right. Commands and pages show it as one line."""

    def __init__(self, message: str, *parts: object) -> None:
        super().__init__(message, *parts)

    @property
    def message(self) -> str:
        """To pass on in another message. `str()` would word it, in the language of the moment."""
        return joined(self.args[:1])

    def __str__(self) -> str:
        return str(self.message)


class RulesError(PaifuError):
    """A rule set that does not exist, or house rules that make no sense."""


class TileError(PaifuError, ValueError):
    """Text that is not tile notation."""


class ReadError(PaifuError):
    """A file that cannot be read as a game: which file, where in it, and why."""

    def __init__(self, cause: str, place: str = "", source: str = "") -> None:
        super().__init__(cause, place, source)
        self.cause = cause
        self.place = place
        self.source = source

    @property
    def message(self) -> str:
        return joined((self.source, self.place, self.cause), ": ")

    def within(self, outer: str) -> "ReadError":
        """The same fault, with its place given from one level further out."""
        joint = "" if self.place.startswith("[") else "."
        return ReadError(self.cause, joined((outer, self.place), joint), self.source)


def without_source(message: str, source: str) -> str:
    """The place and cause of a `ReadError`, for a list that names the file beside them."""
    return str(message).removeprefix(f"{source}: ")


class WriteError(PaifuError):
    """A game that a format cannot hold, or a file that cannot be written."""
