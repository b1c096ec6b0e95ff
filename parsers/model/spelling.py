"""Matching words as people type them, and naming the right one when they miss."""

import unicodedata
from collections.abc import Collection

from parsers.messages import COMMA, joined, msg


def narrow(text: str) -> str:
    """Full-width letters and digits, as Japanese and Chinese keyboards type them, made plain."""
    return unicodedata.normalize("NFKC", text)


def fold(word: str) -> str:
    """One spelling for every letter case and separator: `Final Scores` is `finalscores`."""
    return "".join(narrow(word).lower().replace("_", "").replace("-", "").split())


def is_nobody(name: str) -> bool:
    """Whether a seat is unnamed, or has the name that Tenhou gives every guest."""
    return name.strip().lower() in ("", "noname")


def match(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` spells, if any."""
    if word in choices:
        return word
    folded = fold(word)
    return next((choice for choice in choices if fold(choice) == folded), None)


def suggest(word: str, choices: Collection[str]) -> str:
    """A sentence naming the nearest choice, or all of them when none is near."""
    from difflib import get_close_matches

    close = get_close_matches(word[:60].lower(), list(choices), n=1)
    return (
        msg("Did you mean {choice}?", choice=close[0])
        if close
        else msg("Choose from {choices}.", choices=joined(choices, COMMA))
    )


def quote(value: object) -> str:
    """A user's value, short and safe to show in a message."""
    if isinstance(value, dict):
        return msg("an object")
    if isinstance(value, list | tuple):
        return msg("a list")
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    text = repr(value)
    return text if len(text) <= 50 else f"{text[:47]}..."
