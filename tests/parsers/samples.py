"""One small game in each format, and ways of packing files."""

import io
import json
import re
import tarfile
import zipfile
from urllib.parse import quote

from msgspec.structs import replace

import parsers
from parsers.formats.registry import WRITERS
from tests.conftest import ROOT

PLAYERS = ("雀士", "すずめ", "Cy", "Di")


def doc_blocks(page, language):
    text = (ROOT / "docs" / "reference" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, flags=re.DOTALL)


# East's riichi passes, South calls a pung, and West deals in.
XML = (
    '<mjloggm ver="2.3"><SHUFFLE seed="" ref=""/><GO type="169" lobby="0"/><UN '
    + " ".join(f'n{seat}="{quote(name)}"' for seat, name in enumerate(PLAYERS))
    + '/><TAIKYOKU oya="0"/><INIT seed="0,0,0,2,3,124" ten="250,250,250,250" oya="0" '
    'hai0="0,4,8,48,53,56,68,69,76,80,96,100,104" '
    'hai1="1,12,24,36,49,60,72,89,101,108,112,114,115" '
    'hai2="5,17,28,40,54,64,77,92,105,109,132,117,121" '
    'hai3="9,20,32,44,57,70,81,93,97,110,133,118,122"/>'
    '<T113/><REACH who="0" step="1"/><D113/><REACH who="0" ten="240,250,250,250" step="2"/>'
    '<N who="1" m="43531"/><E1/><V84/><F84/>'
    '<AGARI ba="0,1" hai="0,4,8,48,53,56,68,69,76,80,84,96,100,104" machi="84" ten="30,5800,0" '
    'yaku="21,2,7,1,53,0" doraHai="124" doraHaiUra="125" who="0" fromWho="2" '
    'sc="240,68,250,0,250,-58,250,0"/></mjloggm>'
)


def one(data, name="game"):
    """The only game in the data, without its source, so that games can be compared."""
    (record,) = parsers.read_bytes(data, name)
    return replace(record, source="")


def text_in(to):
    """The game above in `xml` or in a format that Paifu writes."""
    return XML if to == "xml" else parsers.dumps(one(XML), to).decode()


FORMATS = ("xml", *WRITERS)


def typed(**fields):
    return json.dumps({"paifu": 1, "players": list("ABCD"), "rules": "tenhou", **fields})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()
