import csv

import pytest

import analyzer
import parsers
from analyzer.replaying import completed
from tests.parsers.foreign.logs import codes, play_of

pytestmark = pytest.mark.slow


def table(path):
    with path.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def test_every_unedited_file_is_valid_but_for_one_converters_slip(records):
    files = [
        row["file"]
        for row in table(records / "index.tsv")
        if not row["file"].startswith("tenhou-xml")
        and not {"edited", "test-room"} & set(row["tags"].split(";"))
    ]
    assert files
    faults = {name: found for name in files if (found := codes(parsers.read(records / name)))}
    # The last payment leaves out a riichi stick, which the file's own final scores include.
    assert faults == {"tenhou-json/kokushi_peinuki-2863f328.json": ["wrong-payment"]}


def test_one_game_in_two_formats_has_the_same_moves_and_payments(records):
    pairs = table(records / "same-game.tsv")
    assert pairs
    for pair in pairs:
        from_xml, from_json = (parsers.read(records / pair[key]) for key in ("xml", "json"))
        assert play_of(from_json) == play_of(from_xml), pair["json"]


@pytest.mark.parametrize("to", ["mjai", "tenhou-json"])
def test_exported_games_replay_the_same(records, to):
    """Every hundredth game, and the first two with each rare situation."""
    rows = table(records / "index.tsv")
    by_tag = {}
    for row in rows:
        for tag in row["tags"].split(";"):
            by_tag.setdefault((tag, row["file"].split("/")[0]), []).append(row)
    sample = rows[::100] + [row for tagged in by_tag.values() for row in tagged[:2]]
    for name in sorted({row["file"] for row in sample}):
        replay = analyzer.replay(parsers.read(records / name))
        if not replay.findings:
            record = completed(replay)
            (again,) = parsers.read_bytes(parsers.dumps(record, to))
            assert play_of(again) == play_of(record), name
            assert (again.rules, again.final_scores) == (record.rules, record.final_scores), name
            assert codes(again) == [], name
