"""Sentences for people. Each is a gettext id with arguments, worded in a language when shown.

    msg("{name} won on {tile}.", name=name, tile=tile)      to keep, or to pass on
    tr("Add games")                                         to show now

Mark whole sentences, and never glue or edit them: only a translation knows its word order.
"""

import datetime
import gettext
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

if TYPE_CHECKING:
    from babel.messages import Catalog

T = TypeVar("T")

LOCALES = Path(__file__).with_name("locales")
ENGLISH = "en"

# Ids that no translator words.
_JOINED, _DAY, _CASED, _FIGURE = "<joined>", "<day>", "<cased>", "<figure>"
AFTER_CONTEXT, BEFORE_PLURAL = "\x04", "\0"  # as gettext's own files write such ids

_language = ContextVar[str | None]("language", default=None)
_asked: list[Callable[[], str | None]] = []


class Message(str):
    """As a value it is the English sentence, to compare, store and put in JSON.

    `str()`, `print` and formatting give it in the reader's language.
    """

    __slots__ = ("arguments", "id")
    id: str
    arguments: dict[str, Any]

    def __new__(cls, id: str, arguments: dict[str, Any]) -> Self:
        for name, value in arguments.items():
            if isinstance(value, Exception):
                arguments[name] = cause_of(value)
        message = super().__new__(cls, _worded(id, arguments, ENGLISH))
        message.id, message.arguments = id, arguments
        return message

    def __str__(self) -> str:
        return str(_in(self, language()))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.id, self.arguments)


def msg(text: str, /, **arguments: object) -> Message:
    """Arguments are numbers, users' text, errors or messages, placed as by `str.format`."""
    return Message(text, arguments)


def msg_n(one: str, many: str, n: float, /, **arguments: object) -> Message:
    """For a sentence that depends on a count, which it has as `{n}`."""
    return Message(f"{one}{BEFORE_PLURAL}{many}", {"n": n, **arguments})


def msg_in(context: str, text: str, /, **arguments: object) -> Message:
    """For English that stands for two things, such as East the seat and East the round."""
    return Message(f"{context}{AFTER_CONTEXT}{text}", arguments)


def tr(text: str, /, **arguments: object) -> str:
    return str(Message(text, arguments))


def tr_n(one: str, many: str, n: float, /, **arguments: object) -> str:
    return str(Message(f"{one}{BEFORE_PLURAL}{many}", {"n": n, **arguments}))


def joined(parts: Iterable[str | None], between: str = " ") -> Message:
    """Sentences or labels that each stand by themselves. Empty ones are left out."""
    return Message(_JOINED, {"parts": [part for part in parts if part], "between": between})


def listed(items: Iterable[str], *, either: bool = False) -> Message:
    """With "and", or else "or", before the last."""
    *others, last = list(items) or [msg("nothing")]
    if not others:
        return joined([last])
    rest = joined(others, COMMA)
    if either:
        return msg("{others} or {last}", others=rest, last=last)
    return msg("{others} and {last}", others=rest, last=last)


def capitalised(text: str) -> Message:
    """For a word or an error that stands by itself, in a language that has capitals."""
    return Message(_CASED, {"text": text, "upper": True})


def lowered(text: str) -> Message:
    """For a label that is named within a sentence."""
    return Message(_CASED, {"text": text, "upper": False})


def sentence(text: str) -> Message:
    """An error, which is written to follow a file's name, made to stand by itself."""
    return capitalised(text if text.endswith((".", "?")) else msg("{clause}.", clause=text))


def day(date: datetime.date) -> Message:
    return Message(_DAY, {"day": date.isoformat()[:10]})


def numeral(value: float | str, spec: str = ",") -> Message:
    """A number by itself, with the reader's signs for thousands and decimals."""
    return Message(_FIGURE, {"written": format(value, spec)})


def translated(text: str) -> str:
    """For English that a library has kept, and that has no arguments."""
    return _translations(language()).gettext(text)


def cause_of(error: Exception) -> str:
    """One of our own errors is passed on unworded."""
    return cause if isinstance(cause := getattr(error, "message", None), Message) else str(error)


def _in(value: Any, language: str) -> Any:
    if not isinstance(value, Message):
        return value
    return english(value) if language == ENGLISH else _worded(value.id, value.arguments, language)


def _worded(id: str, arguments: dict[str, Any], language: str) -> str:
    given = {name: _in(value, language) for name, value in arguments.items()}
    if id == _JOINED:
        return str(given["between"].join(_in(part, language) for part in given["parts"]))
    if id == _CASED:
        first, rest = given["text"][:1], given["text"][1:]
        return str((first.upper() if given["upper"] else first.lower()) + rest)
    if id == _FIGURE:
        return _with_signs(given["written"], language)
    if id == _DAY:
        return _day(datetime.date.fromisoformat(given["day"]), language)
    context, _, text = id.rpartition(AFTER_CONTEXT)
    one, _, many = text.partition(BEFORE_PLURAL)
    known = _translations(language)
    if many:
        n = given["n"]
        pattern = known.ngettext(one, many, int(n) if n % 1 == 0 else 2)  # 1.5 is no singular
    else:
        pattern = known.pgettext(context, one) if context else known.gettext(one)
    if language != ENGLISH:
        given = {k: _Number(v, language) if isinstance(v, Real) else v for k, v in given.items()}
    return pattern.format(**given)


class _Number(NamedTuple):
    value: object
    language: str

    def __format__(self, spec: str) -> str:
        return _with_signs(format(self.value, spec), self.language)


def _with_signs(written: str, language: str) -> str:
    return written if language == ENGLISH else written.translate(_signs(language))


@cache
def _signs(language: str) -> dict[int, str]:
    from babel import numbers

    locale = catalogue(language).locale
    percent = numbers.format_percent(0, locale=locale).lstrip("0")
    group, point = numbers.get_group_symbol(locale), numbers.get_decimal_symbol(locale)
    return str.maketrans({",": group, ".": point, "%": percent})


def _day(date: datetime.date, language: str) -> str:
    if language == ENGLISH:
        return f"{date.day} {date:%b %Y}"
    from babel.dates import format_date

    return format_date(date, locale=catalogue(language).locale)


def language() -> str:
    return _language.get() or (_asked and _asked[0]()) or ENGLISH


def ask_for_language(ask: Callable[[], str | None]) -> None:
    """For a server, whose threads each work for another reader. `speaking` comes before it."""
    _asked[:] = [ask]


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """It holds for this thread alone, so that two visitors can read in two languages."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def in_this_language(work: Callable[[], T], unless: str | None = None) -> Callable[[], T]:
    """For work that another thread will do."""
    asked = unless or language()

    def spoken() -> T:
        with speaking(asked):
            return work()

    return spoken


@cache
def catalogue(language: str) -> "Catalog":
    """A language is one `.po` file, read as it is: there is nothing to compile."""
    from babel.messages.pofile import read_po

    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file)


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), catalogue(language))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def english(text: str) -> str:
    """The plain English. It is also msgspec's `enc_hook` for what programs read."""
    return str.__str__(text)


def to_keep(value: object) -> object:
    """msgspec's `enc_hook` for what is stored to be shown later, and `from_kept` its `dec_hook`."""
    if isinstance(value, Message):
        return {"id": value.id, "arguments": value.arguments}
    if isinstance(value, Real):  # one of NumPy's
        return int(value) if isinstance(value, Integral) else float(value)
    raise NotImplementedError(type(value))


def from_kept(_type: type, kept: Any) -> Any:
    if isinstance(kept, dict):
        arguments = {name: from_kept(Message, each) for name, each in kept["arguments"].items()}
        return Message(kept["id"], arguments)
    return [from_kept(Message, each) for each in kept] if isinstance(kept, list) else kept


COMMA = msg_in("between the items of a list", ", ")
STOP = msg_in("between the sentences of an error", ". ")
