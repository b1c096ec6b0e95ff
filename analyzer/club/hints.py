"""What to say when a typed name is none of the club's."""

from collections.abc import Collection
from difflib import get_close_matches

from parsers.messages import COMMA, joined, msg

_MOST_LISTED = 12


def hint(name: str, choices: Collection[str]) -> str:
    """A sentence naming the nearest choice, or all of them if they are few. It may be empty."""
    lowered = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(name[:60].lower(), lowered, n=1):
        return msg("Did you mean {choice}?", choice=lowered[close[0]])
    if 0 < len(choices) <= _MOST_LISTED:
        return msg("Choose from {choices}.", choices=joined(choices, COMMA))
    return ""
