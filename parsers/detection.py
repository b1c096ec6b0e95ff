"""Telling a format by its content, and handing the text to that format's reader."""

import re
from importlib import import_module

from msgspec.structs import replace

from parsers.errors import ReadError
from parsers.limits import MAX_GAMES, MAX_XML_BYTES, MEGABYTE
from parsers.model.record import Record
from parsers.options import AS_WRITTEN, ReadOptions

_FORMATS = "Paifu reads Tenhou XML, tenhou.net/6 JSON, mjai, Mahjong Soul records and its own JSON"
_XML_START, _XML_END = "<mjloggm", "</mjloggm>"
# Each has `matches(document)` and `read(documents, name)`, and is imported only when it is asked.
_JSON_READERS = (
    "parsers.formats.tenhou.json_reader",
    "parsers.formats.mjai.reader",
    "parsers.formats.majsoul.reader",
)
# Comments may come first. A bracket and then a word is a heading or a link in some other text.
_JSON_START = re.compile(r"(?:(?://|#(?!json=)).*+\s*+|/\*(?>(?s:.*?)\*/)\s*+)*+(?:\{|\[(?!\w))")
_REPLAY_LINK = r"(?:tenhou\.net/\S{0,40}?[?&](?:log=)?|^)(\d{10}gm-[0-9a-f]{4}-\d{4,5}-x?[0-9a-f]+)"


def read_text(text: str, name: str, options: ReadOptions = AS_WRITTEN) -> list[Record | ReadError]:
    """The games in a text. One game's fault is returned in its place; the file's is raised."""
    whole, text = text, text.lstrip()
    if not text:
        raise ReadError("is empty")
    if _JSON_START.match(text):
        return _read_json(text, name)
    if _XML_START in text:
        return _read_xml(text, name)
    if text.startswith(("<", "```")) and (inner := _unwrap(text)).startswith(("{", "[")):
        return _read_json(inner, name)
    if "#json=" in text:
        return _read_links(text, name)
    if "&lt;" in text and _XML_START in (inner := _unwrap(text)):
        return _read_xml(inner, name)
    if (games := _read_sheet(whole, name, options)) is None:
        raise ReadError(_what_else(text))
    return games


def read_workbook(data: bytes, name: str, options: ReadOptions) -> list[Record | ReadError]:
    return _read_sheet(data, name, options) or [ReadError(_no_sheet())]


def _read_sheet(
    data: bytes | str, name: str, options: ReadOptions
) -> list[Record | ReadError] | None:
    from parsers.formats.sheets.reader import read_sheet
    from parsers.formats.sheets.telling import games_and_faults

    reading = read_sheet(data, name, options)
    if reading and (reading.layout.tables or reading.questions):
        return games_and_faults(reading)
    return [ReadError(_no_sheet())] if reading and reading.has_figures else None


def _no_sheet() -> str:
    from parsers.formats.sheets.tabs import NO_HEADER

    template = "`paifu club template` writes a blank sheet"
    return f"is a table, but it cannot be read. {NO_HEADER}. {template}"


def _read_xml(text: str, name: str) -> list[Record | ReadError]:
    from parsers.formats.tenhou import xml

    if not text.startswith(_XML_START):
        # A comment before the game may itself name the root.
        uncommented = re.sub(
            rf"(?!{re.escape(xml.SIMULATED)})<!--.*?(?:-->|\Z)", "", text, flags=re.DOTALL
        )
        text = uncommented if _XML_START in uncommented else text
    parts = text.split(_XML_START, MAX_GAMES + 1)[1:]
    _check_count(len(parts))
    games: list[Record | ReadError] = []
    for number, part in enumerate(parts, 1):
        body, end, _ = part.partition(_XML_END)
        try:
            if len(body) > MAX_XML_BYTES:
                raise ReadError(f"is past the limit of {MAX_XML_BYTES // MEGABYTE} MB for one game")
            # A file's name can be the id and date of only one game.
            games.append(xml.read(_XML_START + body + end, name if len(parts) == 1 else ""))
        except ReadError as error:
            games.append(error if len(parts) == 1 else _in_game(number, error))
    return games


def _read_json(text: str, name: str) -> list[Record | ReadError]:
    from parsers.documents import json_documents
    from parsers.formats.paifu import is_ours

    values, cut_line = json_documents(text)
    if values and is_ours(values[0]):
        games = _read_ours(json_documents(text, unique_keys=True).values)
    else:
        games = _read_foreign(values, name)
    if cut_line and games:
        last = games[-1]
        if isinstance(last, Record) and not last.finished:
            remark = f"The file is cut off in line {cut_line}, which is left out."
            games[-1] = replace(last, remarks=(*last.remarks, remark))
        else:
            games.append(ReadError("the file is cut off here", f"line {cut_line}"))
    return games


def _read_links(text: str, name: str) -> list[Record | ReadError]:
    from parsers.documents import link_documents

    page = text.startswith("<")
    return _read_foreign(link_documents(_unescape(text) if page else text).values, name)


def _read_ours(documents: list[object]) -> list[Record | ReadError]:
    from parsers.formats.paifu.reader import read

    _check_count(len(documents))
    games: list[Record | ReadError] = []
    for number, document in enumerate(documents, 1):
        try:
            games.append(read(document))
        except ReadError as error:
            games.append(error if len(documents) == 1 else _in_game(number, error))
    return games


def _read_foreign(documents: list[object], name: str) -> list[Record | ReadError]:
    for module in _JSON_READERS if documents else ():
        reader = import_module(module)
        if reader.matches(documents[0]):
            games = reader.read(documents, name)
            _check_count(len(games))
            return list(games)
    raise ReadError(f"is JSON, but not a game log. {_FORMATS}")


def _check_count(games: int) -> None:
    if games > MAX_GAMES:
        raise ReadError(f"holds more than {MAX_GAMES:,} games, which is the limit for one file")


def _in_game(number: int, error: ReadError) -> ReadError:
    return ReadError(error.cause, ", ".join(filter(None, (f"game {number}", error.place))))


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
    if link := re.search(_REPLAY_LINK, start):
        return (
            "is a link to a Tenhou replay, which holds no game, and Paifu downloads nothing. "
            f"Open https://tenhou.net/0/log/?{link[1]} in a browser, save the page, "
            "and give Paifu that file"
        )
    if re.search(r"[?&]paipu=", start):
        return (
            "is a link to a Mahjong Soul replay, which holds no game, and Paifu downloads nothing. "
            "Save the game with an exporter such as tensoul, and give Paifu that file"
        )
    if re.match(r"https?://\S+\s*\Z", start):
        return "is a link, which holds no game, and Paifu downloads nothing. Give it a saved log"
    if start.startswith("<"):
        return f"is a web page or XML with no game in it. {_FORMATS}"
    if _is_table(start):
        return _no_sheet()
    return f"is not a game log. {_FORMATS}"


def _is_table(text: str) -> bool:
    """Whether most lines have the same number of cells. A title may stand above them."""
    lines = [line for line in text.splitlines() if line.strip()]
    for separator in ",;\t":
        counts = [line.count(separator) for line in lines]
        usual = max(set(counts), key=counts.count)
        if usual >= 1 and counts.count(usual) >= max(2, len(lines) / 2):
            return True
    return False
