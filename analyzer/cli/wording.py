"""The language of a command, and of its help."""

import os
from typing import Any

from parsers import languages
from parsers.errors import PaifuError
from parsers.messages import msg, translated

OPTION = "--lang"
_told: list[str] = []


def without_language(arguments: list[str]) -> list[str]:
    """Takes the option out, wherever it stands, and notes what it or the variable says."""
    _told.clear()
    tag, rest, words = os.environ.get(languages.VARIABLE), [], iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word.partition("=")[0] != OPTION:
            rest.append(word)
        elif not (tag := word.partition("=")[2] or next(words, "")):
            raise PaifuError(msg("--lang needs a language, such as fr"))
    if tag:
        _told.append(languages.named(tag))
    return rest


def told_language() -> str | None:
    return next(iter(_told), None)


def translate_help(command: Any) -> None:
    """Typer keeps help as plain English, which is its id in the catalogue."""
    for part in (command, *command.params):
        for name in ("help", "rich_help_panel"):
            if isinstance(text := getattr(part, name, None), str):
                setattr(part, name, translated(text))
    for each in getattr(command, "commands", {}).values():
        translate_help(each)
