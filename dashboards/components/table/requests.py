"""What the board asks of the server: things too slow or too large to send with every game."""

import re

from msgspec.structs import replace

import parsers
from analyzer import Replay
from analyzer.replaying import completed
from dashboards.components.web import Json
from parsers import PaifuError
from parsers.formats.registry import WRITERS
from parsers.messages import msg, tr
from parsers.sources import file_name


def answer(replay: Replay, request: Json) -> Json:
    """The request comes from a browser, so nothing in it is taken on trust."""
    try:
        match request:
            case {"ask": "download", "format": str(to)} if to in WRITERS:
                return _download(replay, to, bool(request.get("nameless")))
    except PaifuError as error:
        return {"error": str(error)}
    return {"error": msg("The board asked for something that this game does not have.")}


def _download(replay: Replay, to: str, nameless: bool) -> Json:
    record = replay.record if WRITERS[to].lossless else completed(replay)
    if nameless:  # a log's id leads to the names, and a title or a file's name may hold them
        players = tuple(
            tr("Player {letter}", letter=letter) for letter in "ABCD"[: len(record.players)]
        )
        record = replace(record, players=players, title="", game_id="", source="")
    stem = file_name(record.source).partition(".")[0]
    name = re.sub(r"[^\w-]+", "-", stem)[:80].strip("-") or "game"
    return {"name": name + WRITERS[to].ending, "text": parsers.dumps(record, to).decode()}
