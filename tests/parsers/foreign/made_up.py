"""Simulated games, written as Majiang, Riichi City and mjai-reviewer would write them."""

import json
import re

import analyzer
import parsers
from analyzer.replaying import completed
from parsers.formats.mjai.spellings import TILE_NAMES
from parsers.formats.riichi_city.messages import TILES
from parsers.model import events
from parsers.model.tiles import EAST, NAMES, format_tiles

_CODES = {tile: code for code, tile in TILES.items()}


def _suit_first(*tiles):
    return re.sub(r"(\d+)(\D)", r"\2\1", format_tiles(tiles))


def majiang(record, first=1):
    game = completed(analyzer.replay(record))

    def listed(values):
        return [values[(at - first) % 4] for at in range(4)]

    return {
        "title": "Final\n2026/3/1 20:00:00",
        "player": listed(game.players),
        "qijia": first,
        "log": [[*_majiang_hand(hand)] for hand in game.hands],
        "defen": listed(game.final_scores) if game.final_scores else [],
        "point": [f"{n:+}" for n in listed(game.final_results)] if game.final_results else [],
    }


def _majiang_hand(hand):
    def turned(values):
        return [values[(hand.dealer + at) % 4] for at in range(4)]

    deal, *moves = hand.events
    start = {"zhuangfeng": hand.wind, "jushu": hand.dealer, "changbang": hand.honba}
    start |= {"lizhibang": hand.sticks, "defen": turned(hand.scores)}
    hands = [_suit_first(*tiles) for tiles in turned(deal.hands)]
    yield {"qipai": start | {"baopai": _suit_first(deal.indicator), "shoupai": hands}}
    for move in moves:
        who = {"l": (getattr(move, "seat", 0) - hand.dealer) % 4}
        match move:
            case events.Draw():
                yield {"zimo": who | {"p": _suit_first(move.tile)}}
            case events.Discard():
                marks = "_" * bool(move.drawn) + "*" * move.riichi
                yield {"dapai": who | {"p": _suit_first(move.tile) + marks}}
            case events.Call():
                mark = " +=-"[(move.source - move.seat) % 4]
                yield {"fulou": who | {"m": _suit_first(*move.own, move.tile) + mark}}
            case events.ConcealedKong():
                yield {"gang": who | {"m": _suit_first(*move.tiles)}}
            case events.AddedKong():
                digit, suit = NAMES[move.tile]
                yield {"gang": who | {"m": f"{suit}{digit * 3}={digit}"}}
            case events.Indicator():
                yield {"kaigang": {"baopai": _suit_first(move.tile)}}
            case events.Win():
                ura = [*map(_suit_first, move.ura or ())]
                yield {"hule": who | {"fubaopai": ura, "fenpei": turned(move.deltas)}}
            case events.NoWin():
                yield {"pingju": {"fenpei": turned(move.deltas)}}


def riichi_city(record, **room):
    game = completed(analyzer.replay(record))
    seats = len(game.players)
    players = [
        {"userId": 100 + seat, "nickname": name, "position": (seat + 2) % seats}
        for seat, name in enumerate(game.players)
    ]
    hands = [[*_city_hand(hand, seats)] for hand in game.hands]
    if game.final_scores:
        ends = enumerate(zip(game.final_scores, game.final_results, strict=True))
        places = [
            {"user_id": 100 + s, "point_num": p, "score": round(r * 10)} for s, (p, r) in ends
        ]
        hands[-1].append(_entry(6, user_data=places))
    listed = [{"players": players[::-1], "handEventRecord": hand} for hand in hands]
    return {"code": 0, "data": {"keyValue": "made-up", "round": 2, "handRecord": listed, **room}}


def _entry(kind, seat=-100, **data):
    return {"eventType": kind, "userId": 100 + seat, "startTime": 10**12, "data": json.dumps(data)}


def _city_hand(hand, seats):
    def codes(tiles):
        return [_CODES[tile] for tile in tiles]

    deal, first, *moves = hand.events
    holders = [{"user_id": 100 + s, "hand_points": score} for s, score in enumerate(hand.scores)]
    start = {"dealer_pos": (hand.dealer + 2) % seats, "bao_pai_card": _CODES[deal.indicator]}
    start |= {"quan_feng": _CODES[EAST + hand.wind], "user_info_list": holders}
    start |= {"ben_chang_num": hand.honba, "li_zhi_bang_num": hand.sticks}
    for seat, tiles in enumerate(deal.hands):
        yield _entry(
            1, seat, hand_cards=codes(tiles + (first.tile,) * (seat == first.seat)), **start
        )
    yield _entry(2, first.seat, in_card=0)
    actions = {events.Discard: 11, events.AddedKong: 9, events.Bonus: 13}
    turned, ends = [], [m for m in moves if isinstance(m, events.Win | events.NoWin)]
    for move in moves[: len(moves) - len(ends)]:
        match move:
            case events.Draw():
                yield _entry(2, move.seat, in_card=_CODES[move.tile])
            case events.Call():
                action, own = {"chow": 2, "pung": 5, "kong": 6}[move.kind], codes(move.own)
                yield _entry(4, move.seat, action=action, card=_CODES[move.tile], group_cards=own)
            case events.ConcealedKong():
                yield _entry(4, move.seat, action=8, card=_CODES[move.tiles[0]])
            case events.Indicator():
                turned.append(_CODES[move.tile])
                yield _entry(7, cards=turned)
            case events.Discard() | events.AddedKong() | events.Bonus():
                more = {"card": _CODES[move.tile], "is_li_zhi": getattr(move, "riichi", False)}
                yield _entry(4, move.seat, action=actions[type(move)], **more)
    paid = map(sum, zip(*(end.deltas for end in ends), strict=True))
    profits = [{"user_id": 100 + seat, "point_profit": points} for seat, points in enumerate(paid)]
    if isinstance(last := ends[-1], events.Win):
        kind = int(last.seat == last.source)
        named = [{"user_id": 100 + w.seat, "li_bao_card": codes(w.ura or ())} for w in ends]
    else:
        kind = 7 if last.reason is events.DrawReason.EXHAUSTIVE else 6
        named = [{"user_id": 100 + seat} for seat in last.ready or ()]
    yield _entry(5, end_type=kind, win_info=named, user_profit=profits)


def report(record, seat=1):
    """The reviewer likes the tile just drawn, and then riichi."""
    game = analyzer.replay(record)
    log = [*map(json.loads, parsers.dumps(completed(game), "mjai").splitlines())]
    del log[0]["paifu"]

    def entry(draw, table):
        name = TILE_NAMES[draw.tile]
        rated = ({"type": "dahai", "pai": name}, 0.75), ({"type": "reach"}, 0.25)
        details = [{"action": action, "prob": share} for action, share in rated]
        return {
            "tiles_left": table.tiles_left,
            "last_actor": seat,
            "tile": name,
            "details": details,
        }

    hands = [
        [
            entry(event, table)
            for event, table in zip(hand.events, game.tables(number), strict=True)
            if isinstance(event, events.Draw) and event.seat == seat
        ]
        for number, hand in enumerate(record.hands)
    ]
    review = {"kyokus": [{"entries": entries} for entries in hands]}
    return {"engine": "Mortal", "player_id": seat, "mjai_log": log, "review": review}
