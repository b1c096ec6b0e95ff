"""Every real Tenhou game is valid, and the engine alone arrives at all of the server's figures."""

import gzip
import re
from collections import Counter

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from parsers.formats.tenhou.yaku import YAKU_IDS
from parsers.model.events import DrawReason, NoWin, Win
from parsers.model.record import Hand

pytestmark = pytest.mark.slow

PARTS = 12


def without_claims(record, rules):
    """Only the tiles and the declarations: no values, payments, scores, dealers or endings."""

    def bare(event):
        if isinstance(event, Win):
            return Win(event.seat, event.source, ura=event.ura)
        return NoWin() if isinstance(event, NoWin) else event

    hands = [Hand(events=tuple(map(bare, hand.events))) for hand in record.hands]
    if "start_points" in record.unstated:
        hands[0] = replace(hands[0], scores=record.hands[0].scores)
    blank = dict.fromkeys(("finished", "final_scores", "final_results"))
    return replace(record, hands=tuple(hands), rules=rules, other_rules=(), **blank)


def server_figures(path, seats):
    """Read with regular expressions, so that a fault in our reader cannot hide another."""
    data = path.read_bytes()
    text = (gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).decode()
    hands = []
    for name, body in re.findall(r"<(INIT|AGARI|RYUUKYOKU)\s([^>]*)>", text):
        pairs = re.findall(r'(\w+)="([-\d.,]+)"', body)
        tag = {key: [float(n) for n in value.split(",")] for key, value in pairs}
        if name == "INIT":
            start = tag["ten"]
            hands.append({"wins": []})
            continue
        after = [tag["sc"][2 * seat] + tag["sc"][2 * seat + 1] for seat in range(seats)]
        hands[-1]["deltas"] = tuple(100 * (after[seat] - start[seat]) for seat in range(seats))
        if name == "AGARI":
            yaku = Counter({YAKU_IDS[int(number)]: 13 for number in tag.get("yakuman", [])})
            for number, han in zip(*[iter(tag.get("yaku", []))] * 2, strict=True):
                yaku[YAKU_IDS[int(number)]] += han
            hands[-1]["wins"].append((tag["who"][0], +yaku, yaku.total(), *tag["ten"][:2]))
    final = tag["owari"][: 2 * seats]
    return hands, tuple(100 * score for score in final[::2]), tuple(final[1::2])


def our_figures(hand):
    wins = []
    for win in hand.wins:
        yaku = Counter()
        for item in win.value.patterns:
            yaku["dora" if item.id == "nukidora" else item.id] += item.amount
        wins.append((win.seat, yaku, win.value.han, win.value.fu, win.points))
    return {"wins": wins, "deltas": hand.deltas}


@pytest.mark.parametrize("part", range(PARTS))
def test_real_games(records, part):
    paths = sorted((records / "tenhou-xml").iterdir())[part::PARTS]
    assert paths
    for path in paths:
        record = parsers.read(path)
        checked = analyzer.replay(record)
        assert checked.findings == (), path.name

        game = analyzer.replay(without_claims(record, checked.rules))
        hands, scores, results = server_figures(path, record.rules.seats)
        assert game.findings == (), path.name
        assert [our_figures(hand) for hand in game.hands] == hands, path.name
        assert game.finished, path.name
        assert game.standing.scores == scores, path.name
        # A tournament lobby's uma is not in its log.
        assert game.standing.results == (None if "uma" in record.unstated else results), path.name
        drawn = [hand.events[-1] for hand in record.hands if isinstance(hand.events[-1], NoWin)]
        reasons = [hand.outcome.reason for hand in game.hands if not hand.wins]
        assert reasons == [DrawReason(no_win.reason) for no_win in drawn], path.name
