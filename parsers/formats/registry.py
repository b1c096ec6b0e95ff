"""Every format of game logs. Detection, writing and the choices of format all follow this list.

A reader or writer is imported only when it is needed. Score sheets have no entry: they have no
sign of their own, so detection tries them on whatever no format claims.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from parsers.messages import msg
from parsers.model.record import Games
from parsers.model.spelling import fold


class Writer(NamedTuple):
    module: str  # has the `function`, from a record to bytes
    ending: str
    label: str  # in the replay's Save menu, with `use` below it
    use: str
    lossless: bool = False  # else for riichi only, and it wants the replay's figures filled in
    function: str = "write"
    seats: tuple[int, ...] = (3, 4)  # for which the menu offers it


class Format(NamedTuple):
    """`sign` is text that its files hold or, for JSON, a test of a file's first object."""

    name: str
    title: str
    sign: str | Callable[[dict[str, Any]], bool]
    reader: str  # a module with `read_games(text or JSON values, file name) -> Games`
    writer: Writer | None = None
    typed: bool = False  # by people, who are told of a key that they give twice

    def read(self, content: str | list[object], name: str) -> Games:
        games: Games = import_module(self.reader).read_games(content, name)
        return games


def _is_ours(first: dict[str, Any]) -> bool:
    """Whether it is meant to be, so that a forgotten version gets a useful message."""
    keys = {fold(key) for key in first}
    return not keys & {"type", "log"} and ("paifu" in keys or {"players", "rules"} <= keys)


def _is_mahjong_soul(first: dict[str, Any]) -> bool:
    wrapped = str(first.get("name")).endswith("GameDetailRecords")
    return (
        wrapped or "mjslog" in first or (isinstance(first.get("head"), dict) and "log" not in first)
    )


def _is_riichi_city(first: dict[str, Any]) -> bool:
    inner = first.get("data", first)
    return isinstance(inner, dict) and "handRecord" in inner


def _is_mjai(first: dict[str, Any]) -> bool:
    from parsers.formats.mjai.messages import SHAPES

    return isinstance(kind := first.get("type"), str) and kind in SHAPES


# The first that recognises a file reads it.
FORMATS = (
    Format(
        "paifu",
        msg("its own JSON"),
        _is_ours,
        "parsers.formats.paifu.reader",
        Writer(
            "parsers.formats.paifu.writer",
            ".paifu.json",
            msg("Paifu JSON"),
            msg("Everything in the record, readable by a person"),
            lossless=True,
        ),
        typed=True,
    ),
    Format(
        "majsoul", msg("Mahjong Soul records"), _is_mahjong_soul, "parsers.formats.majsoul.reader"
    ),
    Format(
        "mjai",
        "mjai",
        _is_mjai,
        "parsers.formats.mjai.reader",
        Writer(
            "parsers.formats.mjai.writer",
            ".mjai.jsonl",
            "mjai",
            msg("For Mortal and other engines"),
        ),
    ),
    Format(
        "mortal",
        msg("Mortal's reports"),
        lambda first: "mjai_log" in first,
        "parsers.formats.mjai.reports",
    ),
    Format(
        "riichi-city", msg("Riichi City"), _is_riichi_city, "parsers.formats.riichi_city.reader"
    ),
    Format(
        "majiang",
        msg("Majiang"),
        lambda first: "log" in first and ("qijia" in first or "player" in first),
        "parsers.formats.majiang.reader",
    ),
    Format(
        "tenhou-json",
        "tenhou.net/6 JSON",
        lambda first: isinstance(first.get("log"), list),
        "parsers.formats.tenhou.json_reader",
        Writer(
            "parsers.formats.tenhou.json_writer",
            ".tenhou.json",
            "tenhou.net/6",
            msg("For Tenhou's viewer and most review sites"),
        ),
    ),
    Format("tenhou-xml", msg("Tenhou XML"), "<mjloggm", "parsers.formats.tenhou.xml"),
)
WRITERS = {one.name: one.writer for one in FORMATS if one.writer}
WRITERS["mjai-padded"] = WRITERS["mjai"]._replace(
    label=msg("mjai with an empty seat"),
    use=msg("For the three-player forks of Mortal"),
    function="write_padded",
    seats=(3,),
)
