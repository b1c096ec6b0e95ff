"""How to get a game's file from each place where people play."""

import re
from typing import NamedTuple

from parsers.messages import msg


class Site(NamedTuple):
    name: str
    link: str  # a pattern that its links hold
    advice: str


SITES = (
    Site(
        msg("Tenhou"),
        r"tenhou\.net/|^\d{10}gm-",
        msg(
            "Paste the replay's link (it has ?log= in it) on your own dashboard, or give it to a "
            "command. Or open https://tenhou.net/0/log/?ID with the link's id, and save the page. "
            "A game that is still being played has no log."
        ),
    ),
    Site(
        msg("Mahjong Soul"),
        r"[?&]paipu=|maj-?soul|mahjongsoul",
        msg(
            "Have the replay's link reviewed on mjai.ekyu.moe, and save the report as for Mortal. "
            "Files from tensoul and from browser scripts that write JSON work too."
        ),
    ),
    Site(
        "Mortal",  # English: a name
        r"mjai\.ekyu\.moe",
        msg(
            "A review's address ends in /report/ID.json. Open "
            "https://mjai.ekyu.moe/report/ID.json, and save it with Ctrl+S."
        ),
    ),
    Site(
        msg("Riichi City"),
        r"mahjong-jp\.|riichicity",
        msg(
            "The game itself saves no file. Paifu reads the JSON that tournament bots and other "
            "tools download for a log's id."
        ),
    ),
    Site(
        msg("Majiang"), r"kobalab\.net", msg("Save the record from its viewer or editor, as JSON.")
    ),
)


def advice_for(text: str) -> str | None:
    """For a text that is only a link."""
    if not re.match(r"\s*(?:\S+\s+){0,3}?(?:https?://|tenhou\.net/|\d{10}gm-)", text):
        return None
    site = next((site for site in SITES if re.search(site.link, text.strip())), None)
    return site and msg(
        "is a link to {site}, which holds no game. {advice}",
        site=site.name,
        advice=site.advice,
    )
