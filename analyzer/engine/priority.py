"""Who gets a tile that several players claim: a win, then a kong or pung, then a chow."""

from collections.abc import Sequence

from analyzer.engine.family import Family
from analyzer.engine.findings import Code, Fault
from analyzer.engine.legal import legal_moves
from analyzer.engine.prose import say
from analyzer.engine.table import Table
from parsers.messages import msg
from parsers.model.events import Call, Draw, Event, LostClaim, MeldKind, NoWin, Win

_STRENGTH: dict[MeldKind | None, int] = {
    None: 3,
    MeldKind.KONG: 2,
    MeldKind.PUNG: 2,
    MeldKind.CHOW: 1,
}


def claim_strength(kind: MeldKind | None) -> int:
    """The higher claim gets the tile. None is a claim to win."""
    return _STRENGTH.get(kind, 0)


def lost_claim_faults(family: Family, table: Table, event: Event) -> list[Fault]:
    """For the event that settles the tile on offer, when the record lists claims that lost."""
    offer = table.offer
    if offer is None or not isinstance(event, Call | Draw | NoWin):
        return []
    strength = claim_strength(event.kind) if isinstance(event, Call) else 0
    for claim in table.lost_claims:
        if claim_strength(claim.kind) > strength and _was_good(family, table, claim):
            name, tile = table.name(claim.seat), say(offer.tile)
            loser = msg("{name} had claimed {tile} for a win", name=name, tile=tile)
            if claim.kind:
                loser = msg(
                    "{name} had claimed {tile} for a {set}",
                    name=name,
                    tile=tile,
                    set=family.terms.melds[claim.kind],
                )
            if isinstance(event, Call):
                word = family.terms.melds[event.kind]
                message = msg(
                    "{loser}, which beats the {word} that {name} took it for.",
                    loser=loser,
                    word=word,
                    name=table.name(event.seat),
                )
                return [Fault(Code.CLAIM_PRIORITY, event.seat, message)]
            seat = event.seat if isinstance(event, Draw) else claim.seat
            return [
                Fault(
                    Code.CLAIM_PRIORITY,
                    seat,
                    msg("{loser}, but play went on without it.", loser=loser),
                )
            ]
    return []


def winner_faults(family: Family, table: Table, win: Win, wins: Sequence[Win]) -> list[Fault]:
    """For one of the good `wins` declared at the end of a hand."""
    name = table.name(win.seat)
    if len(wins) > 1 and (win.seat == wins[0].source or win.source != wins[0].source):
        message = msg(
            "{name} declared a win, but the hand had already been won on another tile.", name=name
        )
        return [] if win is wins[0] else [Fault(Code.OUT_OF_TURN, win.seat, message)]
    lost = [c.seat for c in table.lost_claims if c.kind is None and _was_good(family, table, c)]
    seats = [other.seat for other in wins]
    claimants = sorted({*seats, *lost}, key=lambda seat: table.distance(win.source, seat))
    entitled = claimants[: family.max_winners]
    if seats.count(win.seat) > 1:
        message = msg("{name} is listed as the winner twice.", name=name)
    elif win.seat not in entitled:
        alone = len(entitled) == 1
        rule = (
            msg("only the first after the discarder wins")
            if alone
            else msg("three claims abort the hand")
        )
        rival = table.name(claimants[0])
        message = msg(
            "{name} won on a tile that {rival} also claimed. Under these rules {rule}.",
            name=name,
            rival=rival,
            rule=rule,
        )
    elif win is wins[0] and (left_out := [seat for seat in entitled if seat not in seats]):
        message = msg(
            "{name} also claimed {other_name}'s winning tile, and wins too.",
            name=table.name(left_out[0]),
            other_name=name,
        )
    else:
        return []
    return [Fault(Code.CLAIM_PRIORITY, win.seat, message)]


def _was_good(family: Family, table: Table, claim: LostClaim) -> bool:
    return any(
        claim.kind is (move.kind if isinstance(move, Call) else None)
        for move in legal_moves(family, table, claim.seat)
        if isinstance(move, Call | Win)
    )
