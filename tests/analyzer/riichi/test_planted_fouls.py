"""One foul planted in a real game gives one finding, at the right hand and seat.

Each planter yields the hand with a foul in it, and the seat at fault. The rest of the game stays
as the server wrote it, so whatever no longer fits must not be reported again.
"""

import random

import pytest
from msgspec.structs import replace

import analyzer
import parsers
from analyzer.hands.shapes import count_kinds, waits
from parsers.model.events import Call, Discard, Draw, DrawReason, Indicator, MeldKind, NoWin, Win
from parsers.model.tiles import KIND, KINDS, ORPHANS

pytestmark = pytest.mark.slow

GAMES = 120


def change(hand, number, *events, cut=False):
    rest = () if cut else hand.events[number + 1 :]
    return replace(hand, events=(*hand.events[:number], *events, *rest))


def moments(game, index, kind):
    for event, table in game.walk(index):
        if isinstance(event, kind):
            yield table.event + 1, event, table


def waits_of(tiles):
    return waits(count_kinds(tiles))


def not_held(game, index, hand):
    for number, discard, table in moments(game, index, Discard):
        held = {KIND[tile] for tile in table.players[discard.seat].tiles}
        tile = next(kind for kind in range(9, KINDS) if kind not in held)
        yield change(hand, number, replace(discard, tile=tile)), discard.seat


def fifth_copy(game, index, hand):
    for number, draw, table in moments(game, index, Draw):
        for kind in [kind for kind in range(9, KINDS) if table.stock[kind] == 0][:1]:
            yield change(hand, number, replace(draw, tile=kind)), draw.seat


def missing_draw(game, index, hand):
    for number, draw, table in moments(game, index, Draw):
        if isinstance(hand.events[number + 1], Discard) and not table.owed:
            yield change(hand, number), draw.seat


def wrong_drawer(game, index, hand):
    for number, draw, table in moments(game, index, Draw):
        seat = (draw.seat + 1) % table.seats
        yield change(hand, number, replace(draw, seat=seat)), seat


def chii_from_across(game, index, hand):
    for number, call, _ in moments(game, index, Call):
        if call.kind is MeldKind.CHOW:
            seat = (call.seat + 1) % 4
            yield change(hand, number, replace(call, seat=seat)), seat


def swap_call(game, index, hand):
    for number, discard, table in moments(game, index, Discard):
        player = table.players[discard.seat]
        if table.drawn is None and player.melds[-1].called in player.tiles:
            swap = replace(discard, tile=player.melds[-1].called)
            yield change(hand, number, swap), discard.seat


def noten_riichi(game, index, hand):
    for number, discard, table in moments(game, index, Discard):
        tiles = table.players[discard.seat].tiles[:]
        tiles.remove(discard.tile)
        if not waits_of(tiles):
            yield change(hand, number, replace(discard, riichi=True)), discard.seat


def changed_after_riichi(game, index, hand):
    for number, discard, table in moments(game, index, Discard):
        player = table.players[discard.seat]
        if player.riichi and player.tiles[0] != discard.tile:
            yield change(hand, number, Discard(discard.seat, player.tiles[0])), discard.seat


def false_rons(game, index, hand, wanted):
    for number, discard, table in moments(game, index, Discard):
        for seat, player in enumerate(table.players):
            if seat != discard.seat and player.riichi:
                needed = waits_of(player.tiles)
                own = any(KIND[offer.tile] in needed for offer in player.river)
                if wanted(KIND[discard.tile] in needed, own):
                    yield change(hand, number, discard, Win(seat, discard.seat), cut=True), seat


def incomplete_ron(game, index, hand):
    return false_rons(game, index, hand, lambda completes, _: not completes)


def furiten_ron(game, index, hand):
    """The winner of a ron had drawn and discarded its winning tile, in place of another."""
    win = hand.events[-1]
    if not isinstance(win, Win) or win.seat == win.source or len(game.hands[index].wins) > 1:
        return
    *_, (_, last) = game.walk(index)
    for number, discard, _ in moments(game, index, Discard):
        drew = hand.events[number - 1] == Draw(win.seat, discard.tile)
        if drew and isinstance(hand.events[number + 1], Draw) and last.stock[KIND[win.tile]]:
            tile = KIND[win.tile]
            planted = change(hand, number - 1, Draw(win.seat, tile))
            yield change(planted, number, replace(discard, tile=tile)), win.seat


def false_nine_terminals(game, index, hand):
    for number, discard, table in list(moments(game, index, Discard))[:1]:
        if len({*hand.events[0].hands[discard.seat]} & {*ORPHANS}) < 8 and number == 2:
            yield (
                change(hand, number, NoWin(DrawReason.NINE_TERMINALS), cut=True),
                table.start.dealer,
            )


def missing_indicator(game, index, hand):
    for number, _, table in moments(game, index, Indicator):
        if not isinstance(hand.events[number + 2], Win | NoWin) and table.kongs == 1:
            yield change(hand, number), table.turn


def hidden_tenpai(game, index, hand):
    for number, no_win, _ in moments(game, index, NoWin):
        if no_win.ready:
            yield change(hand, number, replace(no_win, ready=no_win.ready[1:])), no_win.ready[0]


def extra_han(game, index, hand):
    for number, win, _ in moments(game, index, Win):
        yield change(hand, number, replace(win, han=win.han + 1, points=2 * win.points)), win.seat


def overpaid(game, index, hand):
    for number, win, _ in moments(game, index, Win):
        deltas = tuple(2 * points for points in win.deltas)
        yield change(hand, number, replace(win, deltas=deltas)), win.seat


def extra_honba(game, index, hand):
    if index:
        yield replace(hand, honba=hand.honba + 1), None


def moved_points(game, index, hand):
    first, second, *others = hand.scores
    yield replace(hand, scores=(first + 100, second - 100, *others)), None


def wrong_dealer(game, index, hand):
    if index:
        yield replace(hand, dealer=(hand.dealer + 1) % len(hand.scores)), None


PLANTERS = {
    not_held: "tile-not-held",
    fifth_copy: "too-many-copies",
    missing_draw: "wrong-tile-count",
    wrong_drawer: "out-of-turn",
    chii_from_across: "illegal-call",
    swap_call: "swap-call",
    noten_riichi: "illegal-riichi",
    changed_after_riichi: "changed-after-riichi",
    incomplete_ron: "incomplete-hand",
    furiten_ron: "furiten-ron",
    false_nine_terminals: "illegal-draw",
    missing_indicator: "wrong-dora",
    hidden_tenpai: "wrong-tenpai",
    extra_han: "wrong-value",
    overpaid: "wrong-payment",
    extra_honba: "wrong-progression",
    moved_points: "wrong-progression",
    wrong_dealer: "wrong-progression",
}


@pytest.fixture(scope="module")
def games(records):
    paths = sorted((records / "tenhou-xml").glob("20*"))
    return [analyzer.replay(parsers.read(path)) for path in random.Random(1).sample(paths, GAMES)]


@pytest.mark.parametrize("planter", PLANTERS, ids=lambda planter: planter.__name__)
def test_planted_foul(games, planter):
    chance, planted = random.Random(2), 0
    for game in games:
        hands = game.record.hands
        for index in chance.sample(range(len(hands)), len(hands)):
            if options := list(planter(game, index, hands[index])):
                hand, seat = chance.choice(options)
                record = replace(game.record, hands=(*hands[:index], hand, *hands[index + 1 :]))
                findings = [(f.code, f.hand, f.seat) for f in analyzer.replay(record).findings]
                assert findings == [(PLANTERS[planter], index, seat)], record.source
                planted += 1
                break
    assert planted >= 10
