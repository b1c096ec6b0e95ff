"""Small logs in each format, typed for these tests."""

import copy
import json
from unittest.mock import ANY

import analyzer
import parsers
from parsers.model.events import Call, ConcealedKong, Deal, Discard, NoWin, Win

NAMES = ["雀士", "Bo", "Cy", "Di"]
RANKED = {"disp": "鳳南喰赤", "aka": 1}

# 123m 456p 99p 23s 789s: pinfu on 1s or 4s.
READY = [11, 12, 13, 24, 25, 26, 29, 29, 32, 33, 37, 38, 39]
SCRAPS = (
    [11, 14, 17, 21, 24, 27, 31, 35, 38, 41, 42, 43, 44],
    [12, 15, 18, 22, 25, 28, 32, 36, 39, 41, 42, 43, 44],
    [13, 16, 19, 23, 26, 29, 33, 36, 37, 41, 42, 43, 44],
)


def hand(seats, result=("不明",), position=(0, 0, 0), scores=None, dora=(45,), ura=()):
    """A tenhou.net/6 hand. Each seat is (dealt, takes, gives)."""
    scores = scores or ([25000] * 4 if len(seats) == 4 else [35000] * 3 + [0])
    lists = [list(part) for seat in [*seats, ([], [], [])][:4] for part in seat]
    return copy.deepcopy([list(position), scores, list(dora), list(ura), *lists, list(result)])


def log(*hands, rule=RANKED, **header):
    return {"name": NAMES, "rule": rule, "log": list(hands), **header}


def riichi_ron(value="30符4飜11600点", paid=11600, yaku=("両立直(2飜)", "一発(1飜)", "平和(1飜)")):
    """East declares on the first turn, and South deals in at once."""
    seats = [
        (READY, [47], ["r60"]),
        (SCRAPS[0], [34], [60]),
        (SCRAPS[1], [], []),
        (SCRAPS[2], [], []),
    ]
    return hand(seats, ["和了", [paid + 1000, -paid, 0, 0], [0, 1, 0, value, *yaku]], ura=[45])


def nine_terminals(position=(0, 1, 0), scores=(36600, 13400, 25000, 25000)):
    orphans = [11, 19, 21, 29, 31, 39, 45, 46, 47, 14, 15, 24, 25]
    seats = [(orphans, [34], []), *((tiles, [], []) for tiles in SCRAPS)]
    return hand(seats, ["九種九牌"], position, list(scores), dora=[18])


def three_kans():
    """South pons two dragons, then makes an added, a concealed and an added kan in one turn."""
    south = [45, 45, 46, 46, 47, 47, 47, 22, 23, 28, 34, 37, 19]
    seats = [
        (READY, [45, 46, 18], [60, 60, 60]),
        (
            south,
            ["p454545", "p464646", 45, 47, 46, 16],
            [19, 37, "k45454545", "474747a47", "k46464646", 60],
        ),
        (SCRAPS[1], [17, 17], [60, 60]),
        (SCRAPS[2], [27, 27], [60, 60]),
    ]
    return hand(seats, dora=[11, 21, 31, 35])


def sanma_ron():
    """South extracts two Norths, declares riichi and wins on West's discard, with one honba."""
    seats = [
        ([11, 19, 21, 24, 27, 31, 35, 38, 41, 42, 43, 45, 46], [47, 47], [60, 60]),
        (
            [21, 22, 23, 24, 25, 26, 29, 29, 32, 34, 37, 38, 39],
            [44, 44, 47, 11],
            ["f44", "f44", "r60", 60],
        ),
        ([11, 19, 22, 25, 28, 32, 36, 39, 41, 42, 43, 45, 46], [19, 33], [60, 60]),
    ]
    details = [1, 2, 1, "40符3飜5200点", "立直(1飜)", "ドラ(2飜)"]
    result = ["和了", [0, 6400, -5400, 0], details]
    return hand(seats, result, (0, 1, 0), dora=[45], ura=[45])


def read(*documents, name="game.json"):
    return parsers.read_bytes("\n".join(json.dumps(one) for one in documents), name)


def read_one(*documents, name="game.json"):
    (record,) = read(*documents, name=name)
    return record


def codes(record):
    return [str(finding.code) for finding in analyzer.replay(record).findings]


def play_of(record):
    """Each hand's start, moves and payments, without the details that only some formats hold."""
    return [
        (one.wind, one.dealer, one.honba, one.sticks, one.scores, [_gist(e) for e in one.events])
        for one in record.hands
    ]


def _gist(event):
    match event:
        case Deal():
            return [sorted(tiles) for tiles in event.hands], event.indicator
        case Discard(drawn=None):
            return event.seat, event.tile, ANY, event.riichi
        case Discard():
            return event.seat, event.tile, event.drawn, event.riichi
        case Call():
            return event.seat, event.kind, event.tile, sorted(event.own), event.source
        case ConcealedKong():
            return event.seat, sorted(event.tiles)
        case Win():
            return event.seat, event.source, event.tile, event.points, event.liable, event.deltas
        case NoWin():
            return event.reason, event.deltas
    return event
