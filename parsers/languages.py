"""Which language a person reads."""

import locale
import os
import sys
from collections.abc import Iterable
from functools import cache

from parsers.errors import PaifuError
from parsers.messages import ENGLISH, LOCALES, msg
from parsers.model.spelling import quote

VARIABLE = "PAIFU_LANG"


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(file.stem for file in LOCALES.glob("*.po"))


@cache
def own_name(language: str) -> str:
    from babel import Locale

    known = Locale.parse(language, sep="-")
    name = known.get_display_name() or language
    return name[0].upper() + name[1:]


def nearest(tags: Iterable[str]) -> str | None:
    """The first that Paifu has, of tags such as fr-CA and ja_JP.UTF-8."""
    known = {name.partition("-")[0]: name for name in languages()}
    known |= {name.lower(): name for name in languages()}
    for tag in tags:
        whole = tag.strip().replace("_", "-").partition(".")[0].partition(";")[0].lower()
        if found := known.get(whole) or known.get(whole.partition("-")[0]):
            return found
    return None


def named(tag: str) -> str:
    if found := nearest([tag]):
        return found
    choices = ", ".join(languages())
    raise PaifuError(
        msg("there is no language {tag}: Paifu has {choices}", tag=quote(tag), choices=choices)
    )


def of_the_system() -> str:
    if sys.platform == "win32":
        import ctypes

        shown = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        return nearest([shown]) or ENGLISH
    given = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return nearest([next(filter(None, given), "")]) or ENGLISH
