"""Bytes to text, however an editor or a browser saved them."""

import codecs
import re
from contextlib import suppress
from itertools import islice

from parsers.errors import ReadError
from parsers.messages import msg

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "big5hkscs", "gb18030", "cp949"),
)
_CLEAR_LEAD = 1.25  # how many times likelier than the next an encoding has to be
_WORD_BEYOND_ASCII = re.compile(rb"(?<![@-\xff])[@-\x7f]*+[\x80-\xff][@-\xff]*")
_SAMPLE = 512  # bytes to look for UTF-16 in, and words to tell a code page by
_LONGEST_SAMPLE = 1 << 14
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ufff9-\ufffb]")
_NOT_TEXT = msg("is not a game log: it does not hold text")
_UNCLEAR = msg("is not UTF-8, and its encoding cannot be told for sure. Save it again as UTF-8")


def decode(data: bytes) -> str:
    """The text of a file. What is not UTF-8 is for chardet to tell."""
    if b"\0" in data[:_SAMPLE]:  # UTF-16 would pass for UTF-8
        return _as_detected(data, data[:_SAMPLE], ReadError(_NOT_TEXT))
    try:
        return _as(data, "utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    refusal = ReadError(_UNCLEAR, msg("line {line}", line=line))
    # Among a sheet's figures and English titles, a few names would count for too little.
    words = dict.fromkeys(word[0] for word in islice(_WORD_BEYOND_ASCII.finditer(data), _SAMPLE))
    sample = (b"".join(words) + b",")[:_LONGEST_SAMPLE]
    letters = [letter for letter in sample.decode(errors="replace") if not letter.isascii()]
    if letters.count("\ufffd") < len(letters) / 2:  # UTF-8 with a stray byte is no code page
        raise refusal
    return _as_detected(data, sample, refusal)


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


def _as(data: bytes, encoding: str) -> str:
    """A file cut off inside its last character loses only that character."""
    return codecs.getincrementaldecoder(encoding)().decode(data).lstrip("\ufeff")


def _as_detected(data: bytes, sample: bytes, refusal: ReadError) -> str:
    import chardet  # with its models it takes a tenth of a second, which UTF-8 is spared

    ranking = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=_ENCODINGS,
        no_match_encoding=None,
        compat_names=False,
    )
    least = ranking[0]["confidence"] / _CLEAR_LEAD
    likely = [one["encoding"] for one in ranking if one["confidence"] >= least]
    # On a few accented letters, chardet often lets another encoding draw level with the right one.
    encoding, *rivals = ["cp1252"] if "cp1252" in likely else likely
    if encoding and not rivals:
        with suppress(UnicodeError):
            return _as(data, encoding)
    raise refusal
