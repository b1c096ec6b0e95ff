"""From the text of a game in Tenhou's XML to a token for each tag.

Tenhou writes empty tags with nothing between them, and nine in ten are only a name. Such a text is
split, in a third of the time that parsing takes. Any other XML, and any damage, is left to lxml.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias, cast

from parsers.errors import ReadError
from parsers.messages import msg

if TYPE_CHECKING:
    from lxml.etree import _Element

Token: TypeAlias = "str | _Element"
"""The text between a tag's brackets, or its element. A draw or discard is always its name."""

ROOT = "mjloggm"
_MOVE_NAME = re.compile(r"[T-WD-G][0-9]{1,3}")
_KEY = re.compile(r" ((?!xml)[a-z][A-Za-z0-9]{0,15})=")
_WITHOUT_VALUES = re.compile(rf'([A-Za-z][A-Za-z0-9]{{0,15}})(?:{_KEY.pattern}"){{0,30}} ?')


class NotPlainError(ValueError):
    """The text is not as Tenhou writes it, so it has to be parsed."""


def split(text: str) -> Sequence[Token]:
    """`text` follows the root's name, up to its end tag. Each token is checked when `opened`."""
    root_attributes, _, body = text.partition("><")
    if opened(ROOT + root_attributes)[0] != ROOT or not body.endswith("/>"):
        raise NotPlainError
    return body[:-2].split("/><")


def parse(text: str) -> Sequence[Token]:
    from lxml import etree

    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(f"<{ROOT}{text}</{ROOT}>".encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+.*", "", error.msg).strip()
        line, column = error.position
        raise ReadError(
            msg("the XML is damaged ({cause})", cause=cause),
            msg("line {line}, column {column}", line=line, column=column),
        ) from None
    return [name if _MOVE_NAME.fullmatch(name := str(tag.tag)) else tag for tag in root]


def name_of(token: Token) -> str:
    return token.partition(" ")[0] if isinstance(token, str) else str(token.tag)


def opened(token: Token) -> tuple[str, Mapping[str, str]]:
    """A tag's name and attributes."""
    if not isinstance(token, str):
        return str(token.tag), cast(Mapping[str, str], token.attrib)
    parts = token.split('"')
    name, keys = _name_and_keys(*parts[::2])
    if len(parts) % 2 == 0 or "<" in token or "&" in token or not token.isprintable():
        raise NotPlainError
    return name, dict(zip(keys, parts[1::2]))  # noqa: B905 - they are equally long


@lru_cache(maxsize=256)
def _name_and_keys(*between_values: str) -> tuple[str, tuple[str, ...]]:
    text = '"'.join(between_values)
    found, keys = _WITHOUT_VALUES.fullmatch(text), _KEY.findall(text)
    if found is None or len(set(keys)) < len(keys):
        raise NotPlainError
    return found[1], tuple(keys)
