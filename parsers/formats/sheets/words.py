"""What the titles and words of a sheet mean, by the table in `words.toml`."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from parsers.model.names import without_accents
from parsers.sheet_layout import TOLD_ROLES, Role

_TABLE = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
# A script without spaces is matched letter by letter.
_TOKEN = re.compile(r"\d+(?:st|nd|rd|th|er|re|eme|e)\b|\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]")
JOINERS = " _:()[]（）"
_LONGEST_TITLE = 120
_LONGEST_PHRASE = 8  # tokens
_SIGNS = {"+/-": Role.CHANGE, "±": Role.CHANGE, "+": Role.CHANGE, "-": Role.MINUS, "#": Role.GAME}


def _tokens(text: str) -> list[str]:
    text = re.sub(r"['’]s\b|(?i:\bn ?[°º])", " ", text[:_LONGEST_TITLE])
    return [token.lower() for token in _TOKEN.findall(without_accents(text))]


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A word without its case, accents, spaces and punctuation."""
    return "".join(_tokens(text))


def _listed(words: str) -> list[str]:
    return [word.strip() for word in words.split(",")]


def _meanings(section: str) -> dict[str, str]:
    entries = reversed(_TABLE[section].items())
    return {plain(word): meaning for meaning, words in entries for word in _listed(words)}


_ROLES = {word: Role(role) for word, role in _meanings("titles").items()}
_PRIORITY = list(_TABLE["titles"])
_FILLERS = {plain(word) for word in _listed(_TABLE["other"]["filler"])}
_WINDS = {word: int(seat) for word, seat in _meanings("winds").items()}
_ORDINALS = {word: int(slot) for word, slot in _meanings("ordinals").items()}
_KNOWN = {*_ROLES, *_FILLERS, *_WINDS, *_ORDINALS}
TOTALS = frozenset(_listed(_TABLE["titles"]["total"].lower()))
OUTCOMES = _meanings("outcomes")
LIMITS = {word: int(han) for word, han in _meanings("limits").items()}
BLANK, DITTO, NOBODY, ALL, VOID, START = (
    frozenset(_listed(_TABLE["other"][key].lower()))
    for key in ("blank", "ditto", "nobody", "all", "void", "start")
)


class Title(NamedTuple):
    role: Role | None = None
    wind: int | None = None
    ordinal: int | None = None  # from 0
    stem: str = ""  # what "Score 1" and "Score 2" share
    exact: bool = False  # every word outside brackets is known

    @property
    def slot(self) -> int | None:
        return self.ordinal if self.wind is None else self.wind


@lru_cache(maxsize=4096)
def title(text: str) -> Title:
    if sign := _SIGNS.get(re.sub("[−–ー]", "-", unicodedata.normalize("NFKC", text[:9]))):
        return Title(sign, stem=sign, exact=True)
    words = _words(text)
    roles = sorted((_ROLES[word] for word in words if word in _ROLES), key=_PRIORITY.index)
    # A wind's full name comes before a letter, which may be anything.
    wind = max((word for word in words if word in _WINDS), key=len, default="")
    ordinal = next((word for word in words if word in _ORDINALS), "")
    outside = _words(re.sub(r"[(\[（].*?[)\]）]", " ", text[:_LONGEST_TITLE]))
    return Title(
        roles[0] if roles else None,
        _WINDS.get(wind),
        _ORDINALS.get(ordinal),
        " ".join(word for word in words if word != (wind or ordinal)),
        bool(roles or wind or ordinal) and all(word in _KNOWN for word in outside),
    )


def _words(text: str) -> list[str]:
    """The longest known phrases, and the other tokens as they are."""
    tokens, words = [part for token in _tokens(text) for part in _parted(token)], []
    while tokens:
        sizes = range(min(len(tokens), _LONGEST_PHRASE), 1, -1)
        size = next((size for size in sizes if "".join(tokens[:size]) in _KNOWN), 1)
        words.append("".join(tokens[:size]))
        del tokens[:size]
    return words


def _parted(token: str) -> tuple[str, ...]:
    """Such as "gameid"."""
    cuts = range(2, len(token) - 1) if token not in _KNOWN and len(token) > 5 else ()
    halves = ((token[:cut], token[cut:]) for cut in cuts)
    return next((parts for parts in halves if _KNOWN.issuperset(parts)), (token,))


def role_of(text: str) -> Role | None:
    """The role that a text names, if it says nothing else."""
    found = title(text)
    return found.role if found.exact else None


def wind_of(cell: str) -> int | None:
    found = title(cell)
    return found.wind if found.exact and found.ordinal is None else None


def place_of(cell: str) -> int | None:
    """From 1: "2", "2nd", "2位"."""
    cell = re.sub(r"[.,]0+$|^T(?=\d)", "", cell)
    found = Title() if re.search(r"^[-−]|\d\D+\d", cell) else title(cell)
    return None if found.ordinal is None or found.wind is not None else found.ordinal + 1


def told_title(answer: str) -> Title | None:
    """A role by its name, or by any title that has it, such as "loser" or "east score"."""
    if answer.lower() in TOLD_ROLES:
        return Title(Role(answer.lower()), exact=True)
    found = title(answer)
    return found if found.exact and found.role is not Role.TOTAL else None


def member_in(text: str) -> str:
    """A name without what joined it to the rest of a title."""
    return re.sub(r"['’]s$|の$| -$|^- ", "", text.strip(JOINERS))
