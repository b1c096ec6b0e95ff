"""Telling a format by its content, and handing the text to that format's reader."""

import re

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.formats.registry import FORMATS, Format
from parsers.messages import listed, msg
from parsers.model.record import Games, Record
from parsers.options import AS_WRITTEN, ReadOptions
from parsers.sites import advice_for

_FORMATS = msg("Paifu reads {reversed}", reversed=listed(one.title for one in reversed(FORMATS)))
_CAPTURE = msg(
    "is a capture of Mahjong Soul's traffic, which Paifu does not read. It may hold your login, so "
    "keep it private. Have the replay reviewed on mjai.ekyu.moe, and save that report"
)
# Comments may come first. A bracket and then a word is a heading or a link in some other text.
_JSON_START = re.compile(r"(?:(?://|#(?!json=)).*+\s*+|/\*(?>(?s:.*?)\*/)\s*+)*+(?:\{|\[(?!\w))")


def read_text(text: str, name: str, options: ReadOptions = AS_WRITTEN) -> Games:
    whole, text = text, text.lstrip()
    if not text:
        raise ReadError(msg("is empty"))
    if _JSON_START.match(text):
        return _read_json(text, name)
    if found := _format_of_text(text):
        return found.read(text, name)
    if text.startswith(("<", "```")) and (inner := _unwrap(text)).startswith(("{", "[")):
        return _read_json(inner, name)
    if "#json=" in text:
        return _read_links(text, name)
    if "&lt;" in text and (found := _format_of_text(inner := _unwrap(text))):
        return found.read(inner, name)
    if (games := _read_sheet(whole, name, options)) is None:
        raise ReadError(_what_else(text))
    return games


def read_workbook(data: bytes, name: str, options: ReadOptions) -> Games:
    return _read_sheet(data, name, options) or [ReadError(_no_sheet())]


def _read_sheet(data: bytes | str, name: str, options: ReadOptions) -> Games | None:
    from parsers.formats.sheets.reader import read_sheet
    from parsers.formats.sheets.telling import games_and_faults

    reading = read_sheet(data, name, options)
    if reading and (reading.layout.tables or reading.questions):
        return games_and_faults(reading)
    return [ReadError(_no_sheet())] if reading and reading.has_figures else None


def _no_sheet() -> str:
    from parsers.formats.sheets.tabs import NO_HEADER

    return msg(
        "is a table, but it cannot be read. {no_header}. `paifu club template` writes a blank "
        "sheet",
        no_header=NO_HEADER,
    )


def _format_of_text(text: str) -> Format | None:
    return next((one for one in FORMATS if isinstance(one.sign, str) and one.sign in text), None)


def _format_of_json(values: list[object]) -> Format:
    if values and isinstance(first := values[0], dict):
        for one in FORMATS:
            if callable(one.sign) and one.sign(first):
                return one
        if "frames" in first:
            raise ReadError(_CAPTURE)
    raise ReadError(msg("is JSON, but not a game log. {formats}", formats=_FORMATS))


def _read_json(text: str, name: str) -> Games:
    from parsers.formats.json_text import json_documents

    values, cut_line = json_documents(text)
    found = _format_of_json(values)
    if found.typed:
        values = json_documents(text, unique_keys=True).values
    games = found.read(values, name)
    if cut_line and games:
        last = games[-1]
        if isinstance(last, Record) and not last.finished:
            remark = msg(
                "The file is cut off in line {cut_line}, which is left out.", cut_line=cut_line
            )
            games[-1] = replace(last, remarks=(*last.remarks, remark))
        else:
            games.append(
                ReadError(
                    msg("the file is cut off here"), msg("line {cut_line}", cut_line=cut_line)
                )
            )
    return games


def _read_links(text: str, name: str) -> Games:
    from parsers.formats.json_text import link_documents

    values = link_documents(_unescape(text) if text.startswith("<") else text)
    return _format_of_json(values).read(values, name)


def _unwrap(text: str) -> str:
    """What a saved web page shows, or what a chat's code block holds."""
    if text.startswith("```"):
        return text.partition("\n")[2].partition("```")[0].strip()
    hidden = r"(?is)<(head|script|style)\b.*?(?:</\1>|\Z)"
    shown = re.sub(r"<[^<>]*>", "", re.sub(hidden, "", text))
    return _unescape(shown).replace("\xa0", " ").strip()


def _unescape(text: str) -> str:
    import html

    try:
        return html.unescape(text)
    except ValueError:  # a character number with thousands of digits
        return text


def _what_else(text: str) -> str:
    start = text[:4000]
    if advice := advice_for(start):
        return advice
    if re.match(r"https?://\S+\s*\Z", start):
        return msg("is a link, which holds no game. Give Paifu a saved log")
    if start.startswith("<"):
        return msg("is a web page or XML with no game in it. {formats}", formats=_FORMATS)
    if _is_table(start):
        return _no_sheet()
    return msg("is not a game log. {formats}", formats=_FORMATS)


def _is_table(text: str) -> bool:
    """Whether most lines have the same number of cells. A title may stand above them."""
    lines = [line for line in text.splitlines() if line.strip()]
    for separator in ",;\t":
        counts = [line.count(separator) for line in lines]
        usual = max(set(counts), key=counts.count)
        if usual >= 1 and counts.count(usual) >= max(2, len(lines) / 2):
            return True
    return False
