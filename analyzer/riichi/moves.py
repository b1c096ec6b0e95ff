"""What riichi rules add to the legality of a discard, a call, a kan and a North."""

from analyzer.engine.checks import turn_faults
from analyzer.engine.findings import Code, Fault, Foul
from analyzer.engine.prose import counted, say, say_all
from analyzer.engine.table import Table
from analyzer.hands.shapes import is_thirteen_orphans, readings, waits
from analyzer.riichi.tenpai import is_tenpai
from parsers.model.events import AddedKong, Bonus, Call, ConcealedKong, Discard, MeldKind
from parsers.model.rules import RiichiRules
from parsers.model.rules.riichi import STICK
from parsers.model.tiles import HIDDEN, KIND, KINDS, NORTH, Kind, Tile

MAX_KANS = 4
MELD_WORDS = dict.fromkeys(MeldKind, "kan") | {MeldKind.CHOW: "chii", MeldKind.PUNG: "pon"}


def riichi_faults(rules: RiichiRules, table: Table, discard: Discard) -> list[Fault]:
    seat = discard.seat
    player = table.players[seat]
    counts, foul = player.counts(), None
    if counts and KIND[discard.tile] < KINDS:
        counts[KIND[discard.tile]] -= 1
    if player.riichi:
        why = "it was in riichi already"
    elif player.dead:
        why, foul = "its hand was dead", Foul.CALL_WITH_DEAD_HAND
    elif player.is_open:
        why, foul = "its hand was open", Foul.OPEN_RIICHI
    elif counts and discard.tile != HIDDEN and not is_tenpai(rules, counts, player.melds):
        why, foul = "that did not leave it tenpai", Foul.NOTEN_RIICHI
    elif not rules.allows_riichi_on(table.start.scores[seat]):
        why = f"it had only {table.start.scores[seat]:,} points, and the stick costs {STICK:,}"
    elif table.tiles_left < rules.riichi_min_tiles:
        left = counted(max(table.tiles_left, 0), "tile")
        why = f"the wall had {left} left, and riichi needs {rules.riichi_min_tiles}"
    else:
        return []
    message = f"{table.name(seat)} declared riichi with {say(discard.tile)}, but {why}."
    return [Fault(Code.ILLEGAL_RIICHI, seat, message, foul)]


def changed_hand_faults(table: Table, seat: int, tile: Tile, action: str) -> list[Fault]:
    """For a tile that a player in riichi gives up."""
    if table.drawn in (tile, HIDDEN, None) or tile == HIDDEN:
        return []
    message = (
        f"{table.name(seat)} was in riichi and drew {say(table.drawn or 0)}, "
        f"but {action} {say(tile)} from its hand."
    )
    return [Fault(Code.CHANGED_AFTER_RIICHI, seat, message, Foul.CHANGED_AFTER_RIICHI)]


def discard_faults(rules: RiichiRules, table: Table, discard: Discard) -> list[Fault]:
    faults = riichi_faults(rules, table, discard) if discard.riichi else []
    if table.players[discard.seat].riichi:
        faults += changed_hand_faults(table, discard.seat, discard.tile, "discarded")
    return faults


def call_faults(table: Table, call: Call) -> list[Fault]:
    is_kan, foul = call.kind is MeldKind.KONG, None
    code = Code.ILLEGAL_CALL
    if table.players[call.seat].riichi:
        why, foul = "it was in riichi", Foul.CALL_AFTER_RIICHI
    elif table.tiles_left <= 0:
        why, foul = "the last discard can only be won on", Foul.INVALID_MELD
    elif call.kind is MeldKind.CHOW and table.seats == 3:
        why, foul = "there is no chii with three players", Foul.INVALID_MELD
    elif is_kan and table.kongs >= MAX_KANS:
        code, why, foul = Code.ILLEGAL_KAN, "there were four kans already", Foul.INVALID_KONG
    else:
        return []
    message = (
        f"{table.name(call.seat)} called {MELD_WORDS[call.kind]} on {say(call.tile)}, but {why}."
    )
    return [Fault(code, call.seat, message, foul)]


def kan_faults(rules: RiichiRules, table: Table, kan: ConcealedKong | AddedKong) -> list[Fault]:
    tile = kan.tiles[0] if isinstance(kan, ConcealedKong) else kan.tile
    why, foul = "", Foul.INVALID_KONG
    if table.kongs >= MAX_KANS:
        why = "there were four kans already"
    elif table.tiles_left <= 0:
        why = "the wall had no tile left to draw"
    elif table.players[kan.seat].riichi:
        why, foul = _riichi_kan_problem(rules, table, KIND[tile]), Foul.KAN_AFTER_RIICHI
    message = f"{table.name(kan.seat)} declared a kan of {say(KIND[tile])}, but {why}."
    return [Fault(Code.ILLEGAL_KAN, kan.seat, message, foul)] if why else []


def _riichi_kan_problem(rules: RiichiRules, table: Table, kind: Kind) -> str:
    drawn = KIND[HIDDEN if table.drawn is None else table.drawn]
    if HIDDEN not in (drawn, kind) and drawn != kind and rules.riichi_kan != "any-tile":
        return "in riichi a kan must use the tile just drawn"
    before = table.players[table.turn].counts()
    if before is None or max(kind, drawn) >= KINDS:
        return ""
    after = before[:]
    before[drawn] -= 1
    after[kind] = 0
    old, new = waits(before), waits(after)
    if old != new:
        return f"that changes the wait of its riichi from {say_all(old)} to {say_all(new)}"
    if rules.riichi_kan == "strict":
        for wait in old:
            complete = [count + (other == wait) for other, count in enumerate(before)]
            if any(kind not in reading.pungs for reading in readings(complete)):
                return "in riichi the three tiles must be a triplet however the hand is read"
    return ""


def north_faults(table: Table, bonus: Bonus) -> list[Fault]:
    seat, action = bonus.seat, f"set {say(bonus.tile)} aside"
    if faults := turn_faults(table, seat, action):
        return faults
    if table.seats != 3 or bonus.tile != NORTH:
        why = "only a North can be set aside, and only with three players"
    elif table.drawn is None:
        why = "it had just called pon and had to discard"
    elif table.tiles_left <= 0:
        why = "the wall had no tile left to draw"
    elif table.players[seat].riichi:
        return changed_hand_faults(table, seat, bonus.tile, "set aside")
    else:
        return []
    return [Fault(Code.ILLEGAL_CALL, seat, f"{table.name(seat)} {action}, but {why}.")]


def may_rob_concealed_kan(rules: RiichiRules, counts: list[int]) -> bool:
    return rules.kokushi_robs_concealed_kan and is_thirteen_orphans(counts)
