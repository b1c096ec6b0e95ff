"""Bytes to text, however an editor or a browser saved them."""

import codecs
import re
from contextlib import suppress

import chardet

from parsers.errors import ReadError
from parsers.messages import msg

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "big5hkscs", "gb18030", "cp949"),
)
_CLEAR_LEAD = 1.5  # how many times likelier than the next an encoding has to be
# A few names would count for too little among figures and English titles.
_ALL_BUT_NAMES = re.compile(rb"(?<![@-\xff])[\x01-\x7f]{4,}(?![@-\xff])")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ufff9-\ufffb]")


def decode(data: bytes) -> str:
    """The text of a file, in the encoding that chardet finds. A close call is refused."""
    names = _ALL_BUT_NAMES.sub(lambda rest: b"," * (len(rest[0]) % 4), data)  # UTF-32 stays in step
    ranking = chardet.detect_all(
        names if names.strip(b",") else b"",  # with no name to weigh, it answers at once
        ignore_threshold=True,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )
    least = ranking[0]["confidence"] / _CLEAR_LEAD
    likely = [one["encoding"] for one in ranking if one["confidence"] >= least]
    # On a few accented letters, chardet often lets another encoding draw level with the right one.
    encoding, *rivals = ["cp1252"] if "cp1252" in likely else likely
    if not encoding:
        raise ReadError(msg("is not a game log: it does not hold text"))
    if not rivals:
        with suppress(UnicodeError):
            # A file cut off inside its last character loses only that character.
            return codecs.getincrementaldecoder(encoding)().decode(data).lstrip("\ufeff")
    raise ReadError(
        msg("is not UTF-8, and its encoding cannot be told for sure. Save it again as UTF-8")
    )


def readable_name(name: str) -> str:
    """A file name that can be printed and stored, even if the system could not decode it."""
    if name.isascii() or not re.search("[\ud800-\udfff]", name):
        return name
    try:
        return decode(name.encode(errors="surrogateescape") + b"\n")[:-1]
    except (ReadError, UnicodeError):
        return without_surrogates(name)


def without_surrogates(text: str) -> str:
    """Half a character, left where a name was cut short, cannot be written as UTF-8."""
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def plain(text: str, *, lines: bool = False) -> str:
    """Users' text with nothing left in it that a terminal or a page would obey.

    Such a character is spelt out, so that two names which differ in one do not look the same.
    With `lines`, line ends and tabs stay. A message comes out in the reader's language.
    """

    def spelt(found: re.Match[str]) -> str:
        kept = lines and found[0] in "\n\r\t"
        return found[0] if kept else found[0].encode("unicode_escape").decode()

    return _CONTROLS.sub(spelt, str(text))
