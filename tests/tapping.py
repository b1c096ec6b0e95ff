"""The taps by which a person would write down a recorded hand."""

from analyzer.recording.taps import Ask, Tap, Word, Writing
from parsers.model.events import (
    AddedKong,
    Bonus,
    Call,
    ConcealedKong,
    Deal,
    Discard,
    Draw,
    DrawReason,
    Indicator,
    NoWin,
    Win,
)
from parsers.model.tiles import FLOWERS, NAMES, NORTH


def taps_of(game, hand, unseen=()):
    """Somebody who cannot see the `unseen` seats' tiles still sees their flowers and their wins."""
    result, taps, flowers = game.hands[hand], [], _first_flowers(game, hand)
    ura = None
    for event, table in game.walk(hand):
        seat, before_play = getattr(event, "seat", 0), not table.players[table.start.dealer].river
        match event:
            case Deal():
                for seat in sorted(range(table.seats), key=table.start.seat_wind):
                    known = flowers[seat] if seat in unseen else event.hands[seat]
                    taps += [*_names(known), *[str(Tap(Word.UNKNOWN))] * (seat in unseen)]
                taps += _names([event.indicator] if game.rules.has_dora else [])
            case Draw() if seat not in unseen:
                taps += _names([event.tile])
            case Indicator():
                taps += _names([event.tile])
            case Discard():
                taps += [*[str(Tap(Word.RIICHI, seat))] * event.riichi, NAMES[event.tile]]
            case Bonus() if event.tile == NORTH:
                taps.append(str(Tap(Word.NORTH, seat)))
            case Bonus() if seat in unseen and not before_play:
                taps += _names([event.tile])
            case Call():
                taps.append(str(Tap(Word(event.kind), seat, event.own)))
            case ConcealedKong() | AddedKong():
                tiles = event.tiles if isinstance(event, ConcealedKong) else (event.tile,)
                taps.append(str(Tap(Word.OWN_KONG, seat, tiles)))
            case Win():
                won = next(win for win in result.wins if win.seat == seat)
                taps.append(str(Tap(Word.TSUMO if won.self_drawn else Word.RON, seat)))
                if seat in unseen and Writing(game.family, result.start, taps).ask is Ask.SHOWN:
                    taps += _names([*won.hand.concealed, *[won.hand.tile] * won.self_drawn])
                if table.players[seat].riichi and ura is None:
                    taps += _names(ura := event.ura)
            case NoWin(reason=DrawReason.NINE_TERMINALS):
                taps.append(str(Tap(Word.NINE, table.turn)))
            case NoWin():
                taps.append(str(Tap(Word.NO_WIN)))
                if (ready := Writing(game.family, result.start, taps).ready) is not None:
                    taps += [str(Tap(Word.READY, s)) for s in ready ^ set(result.outcome.ready)]
    return taps


def _names(tiles):
    return [NAMES[tile] for tile in tiles]


def _first_flowers(game, hand):
    found = [[] for _ in game.record.players]
    for event, _ in game.walk(hand):
        if isinstance(event, Discard):
            break
        if isinstance(event, Bonus) and event.tile in FLOWERS:
            found[event.seat].append(event.tile)
    return found
