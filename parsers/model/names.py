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


def without_accents(text: str) -> str:
    """Only Latin letters lose their marks: in kana, a mark makes another letter."""
    bare = re.sub("(?<=[A-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare)
