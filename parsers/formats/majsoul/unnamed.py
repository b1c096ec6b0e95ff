"""The `mjslog` of browser scripts, whose records have lost their names."""

from parsers.formats.majsoul.messages import with_bare_keys
from parsers.formats.shared.checks import checked
from parsers.messages import msg

_BY_FIELD = {  # English: the format's keywords
    "tiles0": "NewRound",
    "hules": "Hule",
    "players": "NoTile",
    "froms": "ChiPengGang",
    "tiles": "AnGangAddGang",
}
_THEN_DISCARDS = ("NewRound", "DealTile", "ChiPengGang")  # English: likewise
_OPEN_KAN = 2


def named_records(document: dict[str, object]) -> list[object]:
    records = checked(document["mjslog"], list[dict[str, object]], '"mjslog"')
    names = checked(document.get("mjsrecordtypes") or [], list[str], msg("the list of names"))
    if len(names) != len(records):
        names = _names(records)
    return [{"name": name, "data": data} for name, data in zip(names, records, strict=True)]


def _names(records: list[dict[str, object]]) -> list[str]:
    names, discards = [], False
    for record in records:
        fields = with_bare_keys(record, 1)
        assert isinstance(fields, dict)
        if isinstance(fields.get("tiles"), list):  # a set's, or the hand of nine terminals
            del fields["tiles"]
        name = next((name for field, name in _BY_FIELD.items() if fields.get(field)), None)
        if name is None and fields.get("tile"):  # a draw and a discard may look alike
            name = "DiscardTile" if discards else "DealTile"
        name = name or ("LiuJu" if fields.get("type") else "BaBei")
        discards = name in _THEN_DISCARDS and fields.get("type") != _OPEN_KAN
        names.append(f"Record{name}")  # English: likewise
    return names
