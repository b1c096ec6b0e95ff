"""Errors whose message is meant for the user."""


class PaifuError(Exception):
    """Something the user can put right. Commands and pages show it as one line."""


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

    def __str__(self) -> str:
        return ": ".join(part for part in (self.source, self.place, self.cause) if part)

    def within(self, outer: str) -> "ReadError":
        """The same fault, with its place given from one level further out."""
        joint = "." if self.place and not self.place.startswith("[") else ""
        return ReadError(self.cause, outer + joint + self.place, self.source)


class WriteError(PaifuError):
    """A game that a format cannot hold, or a file that cannot be written."""
