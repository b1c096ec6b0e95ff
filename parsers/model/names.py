"""When two names may be one person's."""

import re
import unicodedata
from functools import lru_cache


def spelling(name: str) -> str:
    """What Aiko, AIKO, Ａｉｋｏ and "Aiko." share. Clubs have stored marks of it, so it stays."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".") or name


@lru_cache(maxsize=1 << 14)
def likeness(name: str) -> str:
    """The same for names that look alike: Benoît and benoit*, or 山田 花 and 山田花."""
    words = re.sub(r"[\s_-]+", " ", without_accents(spelling(name))).strip("* ")
    return re.sub(r"(?<=[\u2e80-\U0010ffff]) ", "", words) or name


def slips(name: str) -> set[str]:
    """Two names share one of these if they are alike but for a letter: Greg Hall and Greg Hal.

    Not in an initial, a number or a short name by itself, where a letter makes another person.
    """
    whole = likeness(name)
    words = re.finditer(r"[a-z]{4,}" if " " in whole else r"[a-z]{6,}", whole)
    return {whole, *(whole[:at] + whole[at + 1 :] for word in words for at in range(*word.span()))}


def without_accents(text: str) -> str:
    """Only Latin letters lose their marks: in kana, a mark makes another letter."""
    bare = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare)
