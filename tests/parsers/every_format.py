"""Valid files in every format of the registry, by the format's name."""

import json

import parsers
from parsers.formats.registry import WRITERS
from tests.parsers.foreign import logs, made_up, test_majsoul, test_mjai
from tests.parsers.samples import XML, doc_blocks, one

EXAMPLES = dict(
    zip(
        ("moves", "hands", "totals", "hong kong"), doc_blocks("json-format.md", "json"), strict=True
    )
)


def _lines(*documents):
    return "\n".join(json.dumps(document, ensure_ascii=False) for document in documents)


_THREE = ["A", "B", "C", ""]
_PLAYED = {
    "two hands": _lines(logs.log(logs.riichi_ron(), logs.nine_terminals())),
    "kans": _lines(logs.log(logs.three_kans())),
    "sanma": _lines(logs.log(logs.sanma_ron(), name=_THREE)),
}
_SOUL = test_majsoul.riichi_ron()
_TWO_HANDS = one(_PLAYED["two hands"])
SAMPLES = {
    "paifu": {f"typed {name}": text for name, text in EXAMPLES.items()},
    "majsoul": {
        "ranked": _lines(test_majsoul.game(*_SOUL)),
        "unnamed": _lines({"mjslog": [record["data"] for record in _SOUL]}),
        "contest": _lines(test_majsoul.game(*_SOUL, config=test_majsoul.contest())),
    },
    "mjai": {"original": _lines(*test_mjai.riichi_ron())},
    "tenhou-json": {
        **_PLAYED,
        "two lines": _lines(logs.log(logs.three_kans()), logs.log(logs.riichi_ron(), sc=[0] * 8)),
        "friendly": _lines(logs.log(logs.sanma_ron(), rule={"disp": "友人戦"}, sc=[0] * 8)),
    },
    "mortal": {"report": _lines(made_up.report(_TWO_HANDS))},
    "majiang": {"two hands": _lines(made_up.majiang(_TWO_HANDS))},
    "riichi-city": {"two hands": _lines(made_up.riichi_city(_TWO_HANDS))},
    "tenhou-xml": {"riichi": XML},
}
VALID = {
    **{f"{to} {name}": text for to, texts in SAMPLES.items() for name, text in texts.items()},
    **{
        f"{to} written {name}": parsers.dumps(one(text), to).decode()
        for to in WRITERS
        for name, text in _PLAYED.items()
    },
}
