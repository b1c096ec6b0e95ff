"""What a scorer enters for one hand, and the hand of a record that it stands for."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from analyzer.calculator import Calculation
from analyzer.engine.state import Position
from analyzer.recording.choices import draw_reasons
from analyzer.recording.picked import Picked, score_picked
from analyzer.replaying import family_for
from parsers.errors import PaifuError
from parsers.messages import msg
from parsers.model.events import DrawReason, NoWin, Penalty, PenaltyKind, Win
from parsers.model.record import Hand
from parsers.model.rules import Rules

Seat = Annotated[int, Meta(ge=0, le=3)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=4)]


class EntryError(PaifuError):
    """Something entered that cannot be so."""


class Winner(Struct, frozen=True, omit_defaults=True):
    """A win, by its `tiles` or else by its `han` (fan under Hong Kong rules) and `fu`."""

    seat: Seat
    han: int | None = None
    fu: int | None = None
    tiles: Picked | None = None
    liable: Seat | None = None
    robbed: bool = False


class Entry(Struct, frozen=True, omit_defaults=True):
    """It names players by number, so it needs no knowledge of the score or of who deals."""

    kind: Literal["win", "draw", "penalty"]
    riichi: Seats = ()
    wins: Annotated[tuple[Winner, ...], Meta(max_length=3)] = ()
    source: Seat | None = None  # the winner's own seat for a self-draw
    reason: DrawReason = DrawReason.EXHAUSTIVE
    ready: Seats = ()
    seats: Seats = ()  # the offenders, or who has nagashi mangan
    fine: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None  # where the rules name none


def seated(entry: Entry, order: Sequence[int]) -> Entry:
    """The entry with each player's seat in place of their number. `order` lists them from East."""

    def seat(player: int) -> int:
        if player not in order:
            raise EntryError(msg("this table has only {count} seats", count=len(order)))
        return order.index(player)

    def seat_if_any(player: int | None) -> int | None:
        return None if player is None else seat(player)

    return replace(
        entry,
        riichi=tuple(map(seat, entry.riichi)),
        wins=tuple(replace(w, seat=seat(w.seat), liable=seat_if_any(w.liable)) for w in entry.wins),
        source=seat_if_any(entry.source),
        ready=tuple(map(seat, entry.ready)),
        seats=tuple(map(seat, entry.seats)),
    )


def hand_of(entry: Entry, rules: Rules, start: Position) -> Hand:
    """For an entry that has been `seated`."""
    riichi = riichi_paid(entry, rules, start)
    events: tuple[Win | NoWin | Penalty, ...]
    if entry.kind == "win":
        events = _wins(entry, rules, start)
    elif entry.kind == "draw":
        events = (_draw(entry, rules, riichi or ()),)
    else:
        events = _penalties(entry, rules, start)
    return Hand(events=events, riichi=riichi)


def score_winner(entry: Entry, winner: Winner, rules: Rules, start: Position) -> Calculation:
    """What the winner's tiles are worth at this point of the game."""
    if winner.tiles is None or entry.source is None:
        raise EntryError(msg("say how the hand was won, and tap its tiles"))
    return score_picked(
        winner.tiles,
        rules,
        seat=start.seat_wind(winner.seat),
        source=start.seat_wind(entry.source),
        round_wind=start.wind % 4,
        honba=start.honba,
        riichi=winner.seat in entry.riichi,
    )


def riichi_paid(entry: Entry, rules: Rules, start: Position) -> tuple[int, ...] | None:
    if not rules.has_riichi:
        return None
    if entry.kind == "penalty":
        return ()  # the sticks go back to their owners
    seats = set(entry.riichi)
    if entry.kind == "win":
        seats |= {w.seat for w in entry.wins if w.tiles and "double_riichi" in w.tiles.flags}
    elif entry.reason is DrawReason.FOUR_RIICHI:
        seats = set(range(rules.seats))
    for seat in seats:
        if not rules.allows_riichi_on(start.scores[seat]):
            raise EntryError(
                msg("{name} has too few points for a riichi stick", name=start.name(seat))
            )
    return tuple(sorted(seats))


def _wins(entry: Entry, rules: Rules, start: Position) -> tuple[Win, ...]:
    source, seats = entry.source, {winner.seat for winner in entry.wins}
    if source is None or not seats:
        raise EntryError(msg("a win needs its winner, and where the last tile came from"))
    if len(seats) < len(entry.wins) or (source in seats and len(seats) > 1):
        raise EntryError(msg("several winners are different players, who win on another's tile"))
    if len(seats) > family_for(rules).max_winners:
        raise EntryError(
            msg("under these rules, {count} players cannot win on one tile", count=len(seats))
        )
    in_turn = sorted(entry.wins, key=lambda winner: (winner.seat - source) % rules.seats)
    wins = tuple(
        _scored(entry, winner, source, rules, start)
        if winner.tiles
        else _counted(winner, source, rules, start)
        for winner in in_turn
    )
    for win in wins:
        if win.liable == win.seat:
            raise EntryError(msg("the winner cannot be the liable player"))
        if win.liable is not None and not family_for(rules).scorer.may_be_liable(win.han or 0):
            raise EntryError(msg("under these rules nobody is liable for such a hand"))
    return wins


def _counted(winner: Winner, source: int, rules: Rules, start: Position) -> Win:
    scorer, drawn = family_for(rules).scorer, source == winner.seat
    if (winner.han, winner.fu) not in scorer.sizes(drawn):
        raise EntryError(msg("no hand that is won in this way has that value"))
    for fault in scorer.size_faults(winner.han or 0, start.honba, winner.liable is not None):
        raise EntryError(fault)
    robbed = (("robbing_kong", None),) if winner.robbed and not drawn else None
    patterns = robbed if scorer.robbing_changes_payment else None
    return Win(
        winner.seat, source, han=winner.han, fu=winner.fu, patterns=patterns, liable=winner.liable
    )


def _scored(entry: Entry, winner: Winner, source: int, rules: Rules, start: Position) -> Win:
    scored = score_winner(entry, winner, rules, start)
    hand, value = scored.hand, scored.value
    if value is None or not scored.legal:
        raise EntryError(scored.refusal)
    found = None if scored.liable is None else (scored.liable + start.dealer) % rules.seats
    return Win(
        winner.seat,
        source,
        tile=hand.tile,
        concealed=hand.concealed,
        melds=hand.melds,
        indicators=hand.indicators or None,
        ura=hand.ura or None,
        han=value.han,
        fu=value.fu,
        points=scored.points,  # so that the engine and the calculator check each other
        patterns=tuple((item.id, item.amount) for item in value.patterns),
        liable=found if winner.liable is None else winner.liable,
    )


def _draw(entry: Entry, rules: Rules, riichi: tuple[int, ...]) -> NoWin:
    reason = entry.reason
    if reason not in draw_reasons(rules):
        raise EntryError(msg("these rules have no such draw"))
    if not rules.pays_for_ready:
        return NoWin(reason)
    ready = tuple(sorted({*entry.ready, *riichi}))
    if reason is DrawReason.NAGASHI_MANGAN:
        if not entry.seats:
            raise EntryError(msg("say who has nagashi mangan"))
        return NoWin(reason, seats=tuple(sorted(set(entry.seats))), ready=ready)
    return NoWin(reason, ready=ready if reason is DrawReason.EXHAUSTIVE else None)


def _penalties(entry: Entry, rules: Rules, start: Position) -> tuple[Penalty, ...]:
    if not entry.seats:
        raise EntryError(msg("say who is penalised"))
    penalties = []
    for offender in sorted(set(entry.seats)):
        deltas = None
        if family_for(rules).chombo(start, offender).deltas is None:
            if (fine := entry.fine) is None:
                raise EntryError(msg("these rules name no fine, so say what each opponent is paid"))
            opponents = rules.seats - 1
            deltas = tuple(-fine * opponents if s == offender else fine for s in range(rules.seats))
        penalties.append(Penalty(offender, PenaltyKind.CHOMBO, deltas=deltas))
    return tuple(penalties)
