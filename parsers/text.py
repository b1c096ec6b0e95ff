"""Bytes to text, however an editor or a browser saved them."""

import codecs
import re

from parsers.errors import ReadError

# UTF-32 comes first, because its mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 512
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ufff9-\ufffb]")
_NOT_TEXT = "is not a game log: it does not hold text"

# Text in the wrong code page often decodes without an error, but into rare characters. These are
# the bytes of each page's everyday ones: kana, punctuation and the first level of ideographs.
_EVERYDAY = {
    "cp932": rb"[\x81-\x83\x88-\x98].|[\xa6-\xdf]",
    "gbk": rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp950": rb"[\xa1\xa4-\xc6].",
}
_WESTERN = r"(?<=[A-Za-z])[À-ÿŒœŠšŽž’]|[À-ÿŒœŠšŽž](?=[A-Za-z])|(?<= )[–—à€£](?=[ \d])"


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, or else the Windows code page in which the text makes sense."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return _decode_as(data[len(mark) :], encoding).lstrip("\ufeff")
    if b"\0" in data[:_SAMPLE]:
        return _decode_as(data, _unmarked_utf16(data[:_SAMPLE]))
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            return data[: error.start].decode()
        return _decode_code_page(data, error.start)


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
    With `lines`, line ends and tabs stay.
    """

    def spelt(found: re.Match[str]) -> str:
        kept = lines and found[0] in "\n\r\t"
        return found[0] if kept else found[0].encode("unicode_escape").decode()

    return _CONTROLS.sub(spelt, text)


def _decode_as(data: bytes, encoding: str) -> str:
    """A file cut off inside its last character loses only that character."""
    try:
        return codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeDecodeError as error:
        raise ReadError(f"is not valid {encoding.upper()} text", f"byte {error.start}") from None


def _unmarked_utf16(sample: bytes) -> str:
    """Every format is mostly ASCII, whose high byte is zero."""
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) < len(sample) / 8 or min(even, odd) > max(even, odd) / 4:
        raise ReadError(_NOT_TEXT)
    return "utf-16-be" if even > odd else "utf-16-le"


def _decode_code_page(data: bytes, first_fault: int) -> str:
    if re.search(rb"[\x00-\x08\x0e-\x19]", data[:_SAMPLE]):
        raise ReadError(_NOT_TEXT)
    readings = {}
    for encoding in ("cp1252", *_EVERYDAY):
        try:
            text = _decode_as(data, encoding)
        except ReadError:
            continue
        readings[encoding] = (_plausibility(text, encoding), text)
    best = max((score for score, _ in readings.values()), default=0)
    winners = [encoding for encoding, (score, _) in readings.items() if score == best]
    if best < 0.5 or (len(winners) > 1 and winners[0] != "cp1252"):
        line = data.count(b"\n", 0, first_fault) + 1
        raise ReadError(
            "is not UTF-8, and its encoding cannot be told for sure. Save it again as UTF-8",
            f"line {line}",
        )
    return readings[winners[0]][1]


def _plausibility(text: str, encoding: str) -> float:
    """The share of the characters beyond ASCII that people commonly write."""
    start = re.search(r"[^\x00-\x7f]", text)
    if start is None:
        return 1
    sample = text[max(start.start() - 1, 0) :][:100_000]
    special = re.findall(r"[^\x00-\x7f]", sample)
    if encoding == "cp1252":
        return len(re.findall(_WESTERN, sample)) / len(special)
    everyday = re.compile(_EVERYDAY[encoding], re.DOTALL)
    common = [c for c in special if everyday.fullmatch(c.encode(encoding, "replace"))]
    return len(common) / len(special)
