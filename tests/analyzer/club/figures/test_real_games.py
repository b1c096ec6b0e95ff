"""Real Houou games against the published rates, and against a tally made straight from the XML."""

import gzip
import re
from collections import Counter, defaultdict
from urllib.parse import unquote

import pytest

import analyzer
import parsers
from analyzer.club import statistics
from analyzer.club.data import ClubData

pytestmark = pytest.mark.slow

HOUOU_EAST_SOUTH = 169
SAMPLE = 300


@pytest.fixture(scope="module")
def logs(records):
    paths = sorted((records / "tenhou-xml").iterdir())
    contents = (path.read_bytes() for path in paths)
    texts = (gzip.decompress(c) if c.startswith(b"\x1f\x8b") else c for c in contents)
    houou = [text for text in texts if b'<GO type="%d"' % HOUOU_EAST_SOUTH in text]
    return [text.decode() for text in houou[:: max(len(houou) // SAMPLE, 1)][:SAMPLE]]


@pytest.fixture(scope="module")
def data(logs):
    return ClubData.from_replays(analyzer.replay(parsers.read_bytes(log)[0]) for log in logs)


def tags(text, name):
    found = re.findall(rf"<{name} ([^>]*)>", text)
    return [dict(re.findall(r'(\w+)="([^"]*)"', attributes)) for attributes in found]


def tally(log):
    """Each seat's counts, with none of Paifu's code."""
    seats = [Counter(games=1) for _ in range(4)]
    for hand in log.split("<INIT")[1:]:
        wins, draws = tags(hand, "AGARI"), tags(hand, "RYUUKYOKU")
        is_draw = bool(draws) and "type" not in draws[0]
        # A meld's low bits mark a chi, pon or added kan, or else whom a kan was taken from.
        callers = {call["who"] for call in tags(hand, "N") if int(call["m"]) & 0b11111}
        for number, counts in enumerate(seats):
            seat = str(number)
            own = [win for win in wins if win["who"] == seat]
            fed = [win for win in wins if win["fromWho"] == seat != win["who"]]
            counts.update(
                hands=1,
                wins=len(own),
                tsumo_wins=sum(win["fromWho"] == seat for win in own),
                value=sum(int(win["ten"].split(",")[1]) for win in own),
                deal_ins=bool(fed),
                cost=-100 * sum(int(win["sc"].split(",")[2 * number + 1]) for win in fed),
                riichi=any(riichi["who"] == seat for riichi in tags(hand, "REACH")),
                calls=seat in callers,
                draws=is_draw,
                tenpai=is_draw and f"hai{seat}" in draws[0],
            )
    results = re.search(r'owari="([^"]*)"', log)[1].split(",")[1::2]
    for counts, result in zip(seats, results, strict=True):
        counts["result"] = float(result)
    return seats


def test_each_player_equals_a_separate_tally(logs, data):
    expected = defaultdict(Counter)
    for log in logs:
        names = [unquote(tags(log, "UN")[0][f"n{seat}"]) for seat in range(4)]
        for name, counts in zip(names, tally(log), strict=True):
            if name not in ("", "NoName") and names.count(name) == 1:
                expected[name].update(counts)
    table = statistics.standings(data)
    table = table.assign(
        value=(table["average_win"] * table["wins"]).fillna(0),
        cost=(table["average_deal_in"] * table["deal_ins"]).fillna(0),
        tenpai=(table["tenpai_rate"] * table["draws"]).fillna(0),
    )
    assert set(table.index) == set(expected)
    assert len(table) > 50
    for name, row in table.to_dict("index").items():
        assert {key: row[key] for key in expected[name]} == pytest.approx(expected[name]), name


@pytest.mark.parametrize(
    ("key", "published", "within"),
    [
        ("win_rate", 0.211, 0.006),
        ("deal_in_rate", 0.125, 0.008),
        ("riichi_rate", 0.170, 0.015),
        ("call_rate", 0.344, 0.02),
        ("start_shanten", 3.58, 0.03),
    ],
)
def test_overall_rates_lie_near_the_published(data, key, published, within):
    row = statistics.figure_table(data).loc[key]
    assert row["houou"] == published
    assert row["value"] == pytest.approx(published, abs=within)
