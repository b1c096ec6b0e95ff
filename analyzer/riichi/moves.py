"""What riichi rules add to the legality of a discard, a call, a kan and a North."""

from analyzer.engine.checks import turn_faults
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.prose import say, say_all
from analyzer.engine.table import Table
from analyzer.hands.shapes import is_thirteen_orphans, readings, waits
from analyzer.riichi.tenpai import is_tenpai
from analyzer.riichi.terms import TERMS
from parsers.messages import msg, msg_n
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Discard, MeldKind
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HIDDEN, KIND, KINDS, NORTH, Kind, Tile

MAX_KANS = 4


def riichi_faults(rules: RiichiRules, table: Table, discard: Discard) -> list[Fault]:
    seat = discard.seat
    player = table.players[seat]
    counts, foul = player.counts(), None
    if counts and KIND[discard.tile] < KINDS:
        counts[KIND[discard.tile]] -= 1
    if player.riichi:
        why = msg("it was in riichi already")
    elif player.dead:
        why, foul = msg("its hand was dead"), Foul.CALL_WITH_DEAD_HAND
    elif player.is_open:
        why, foul = msg("its hand was open"), Foul.OPEN_RIICHI
    elif counts and discard.tile != HIDDEN and not is_tenpai(rules, counts, player.melds):
        why, foul = msg("that did not leave it tenpai"), Foul.NOTEN_RIICHI
    elif not rules.allows_riichi_on(table.start.scores[seat]):
        why = msg(
            "it had only {scores:,} points, and the stick costs {stick:,}",
            scores=table.start.scores[seat],
            stick=rules.stick,
        )
    elif table.tiles_left < rules.riichi_min_tiles:
        left, needed = max(table.tiles_left, 0), rules.riichi_min_tiles
        why = msg_n(
            "the wall had {n:,} tile left, and riichi needs {needed}",
            "the wall had {n:,} tiles left, and riichi needs {needed}",
            left,
            needed=needed,
        )
    else:
        return []
    message = msg(
        "{name} declared riichi with {tile}, but {why}.",
        name=table.name(seat),
        tile=say(discard.tile),
        why=why,
    )
    return [Fault(Code.ILLEGAL_RIICHI, seat, message, foul)]


def changed_hand_faults(table: Table, seat: int, tile: Tile, set_aside: bool) -> list[Fault]:
    """For a tile that a player in riichi gives up."""
    if table.drawn in (tile, HIDDEN, None) or tile == HIDDEN:
        return []
    name, drawn = table.name(seat), say(table.drawn or 0)
    message = (
        msg(
            "{name} was in riichi and drew {drawn}, but set aside {tile} from its hand.",
            name=name,
            drawn=drawn,
            tile=say(tile),
        )
        if set_aside
        else msg(
            "{name} was in riichi and drew {drawn}, but discarded {tile} from its hand.",
            name=name,
            drawn=drawn,
            tile=say(tile),
        )
    )
    return [Fault(Code.CHANGED_AFTER_RIICHI, seat, message, Foul.CHANGED_AFTER_RIICHI)]


def discard_faults(rules: RiichiRules, table: Table, discard: Discard) -> list[Fault]:
    faults = riichi_faults(rules, table, discard) if discard.riichi else []
    if table.players[discard.seat].riichi:
        faults += changed_hand_faults(table, discard.seat, discard.tile, set_aside=False)
    return faults


def call_faults(table: Table, call: Call) -> list[Fault]:
    code = Code.ILLEGAL_CALL
    if table.players[call.seat].riichi:
        why, foul = msg("it was in riichi"), Foul.CALL_AFTER_RIICHI
    elif table.tiles_left <= 0:
        why, foul = msg("the last discard can only be won on"), Foul.INVALID_MELD
    elif table.seats == 3 and call.kind is MeldKind.CHOW:
        why, foul = msg("there is no chii with three players"), Foul.INVALID_MELD
    elif table.kongs >= MAX_KANS and call.kind is MeldKind.KONG:
        code, why, foul = Code.ILLEGAL_KAN, msg("there were four kans already"), Foul.INVALID_KONG
    else:
        return []
    message = msg(
        "{name} called {set} on {tile}, but {why}.",
        name=table.name(call.seat),
        set=TERMS.melds[call.kind],
        tile=say(call.tile),
        why=why,
    )
    return [Fault(code, call.seat, message, foul)]


def kan_faults(rules: RiichiRules, table: Table, kan: ConcealedKong | AddedKong) -> list[Fault]:
    tile = kan.tiles[0] if isinstance(kan, ConcealedKong) else kan.tile
    why, foul = "", Foul.INVALID_KONG
    if table.kongs >= MAX_KANS:
        why = msg("there were four kans already")
    elif table.tiles_left <= 0:
        why = msg("the wall had no tile left to draw")
    elif table.players[kan.seat].riichi:
        why, foul = _riichi_kan_problem(rules, table, KIND[tile]), Foul.KAN_AFTER_RIICHI
    if not why:
        return []
    message = msg(
        "{name} declared a kan of {tile}, but {why}.",
        name=table.name(kan.seat),
        tile=say(KIND[tile]),
        why=why,
    )
    return [Fault(Code.ILLEGAL_KAN, kan.seat, message, foul)]


def _riichi_kan_problem(rules: RiichiRules, table: Table, kind: Kind) -> str:
    drawn = KIND[HIDDEN if table.drawn is None else table.drawn]
    if HIDDEN not in (drawn, kind) and drawn != kind and rules.riichi_kan != "any-tile":
        return msg("in riichi a kan must use the tile just drawn")
    before = table.players[table.turn].counts()
    if before is None or max(kind, drawn) >= KINDS:
        return ""
    after = before[:]
    before[drawn] -= 1
    after[kind] = 0
    old, new = waits(before), waits(after)
    if old != new:
        return msg(
            "that changes the wait of its riichi from {tiles} to {other_tiles}",
            tiles=say_all(old),
            other_tiles=say_all(new),
        )
    if rules.riichi_kan == "strict":
        for wait in old:
            complete = [count + (other == wait) for other, count in enumerate(before)]
            if any(kind not in reading.pungs for reading in readings(complete)):
                return msg("in riichi the three tiles must be a triplet however the hand is read")
    return ""


def north_faults(table: Table, bonus: Bonus) -> list[Fault]:
    seat = bonus.seat

    def action(name: str) -> str:
        return msg("{name} set {tile} aside", name=name, tile=say(bonus.tile))

    if faults := turn_faults(table, seat, action):
        return faults
    if table.seats != 3 or bonus.tile != NORTH:
        why = msg("only a North can be set aside, and only with three players")
    elif table.drawn is None:
        why = msg("it had just called pon and had to discard")
    elif table.tiles_left <= 0:
        why = msg("the wall had no tile left to draw")
    elif table.players[seat].riichi:
        return changed_hand_faults(table, seat, bonus.tile, set_aside=True)
    else:
        return []
    return [
        Fault(
            Code.ILLEGAL_CALL,
            seat,
            msg("{action}, but {why}.", action=action(table.name(seat)), why=why),
        )
    ]


def may_rob_concealed_kan(rules: RiichiRules, counts: list[int]) -> bool:
    return rules.kokushi_robs_concealed_kan and is_thirteen_orphans(counts)
