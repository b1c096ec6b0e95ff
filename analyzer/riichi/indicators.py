"""When each kan's dora indicator is turned, and where in the wall it lies."""

from analyzer.engine.findings import Code, Fault
from analyzer.engine.prose import say, say_all
from analyzer.engine.state import HOLDING, REPLACING, Act
from analyzer.engine.table import Table
from analyzer.engine.wall import Wall
from parsers.messages import msg, msg_n
from parsers.model.events import Deal, Event, Indicator, Win
from parsers.model.rules import RiichiRules
from parsers.model.tiles import HIDDEN, Tile, Tiles

_OPEN_KANS = (Act.KONG, Act.ADDED_KONG)


def _is_delayed(rules: RiichiRules, table: Table, back: int) -> bool:
    """Whether the declaration so many back in this turn is a kan whose indicator has to wait."""
    declared = table.declared
    return (
        rules.open_kan_dora == "with-discard"
        and len(declared) >= back
        and declared[-back] in _OPEN_KANS
    )


def indicators_due(rules: RiichiRules, table: Table) -> int:
    """How many may be face up now, given that play goes on with a replacement draw or a discard."""
    waits = table.phase is REPLACING and _is_delayed(rules, table, 1)
    return 1 + table.kongs - waits if rules.kan_dora else 1


def face_up(rules: RiichiRules, table: Table) -> Tiles:
    """A record turns an open kan's indicator before the discard, but the player chose without."""
    return table.indicators[: table.kongs] if _is_delayed(rules, table, 1) else table.indicators


def _due_at_win(rules: RiichiRules, table: Table) -> range:
    if not rules.kan_dora:
        return range(1, 2)
    due = 1 + table.kongs
    if table.phase is HOLDING:
        due -= _is_delayed(rules, table, 1)
    elif table.phase is REPLACING:
        # A robbed kan turns nothing, and nor does an open kan just before it. Records differ on
        # what is already face up when a concealed kan or a North is robbed.
        robbed = table.declared[-1]
        fewest = due - (robbed is not Act.BONUS) - _is_delayed(rules, table, 2)
        return range(fewest, 1 + (fewest if robbed is Act.ADDED_KONG else due))
    return range(due, due + 1)


def early_faults(rules: RiichiRules, table: Table, indicator: Indicator) -> list[Fault]:
    if len(table.indicators) < indicators_due(rules, table):
        return []
    if len(table.indicators) > table.kongs or not rules.kan_dora:
        why, seat = msg("no kan called for one"), None
    else:
        why, seat = msg("after an open kan it waits for the discard"), table.turn
    message = msg(
        "{tile} was turned as a new dora indicator, but {why}.", tile=say(indicator.tile), why=why
    )
    return [Fault(Code.WRONG_DORA, seat, message[0].upper() + message[1:])]


def missing_faults(rules: RiichiRules, table: Table) -> list[Fault]:
    """For the moment when a discard has passed."""
    if not (table.kongs and rules.kan_dora) or len(table.indicators) > table.kongs:
        return []
    message = msg("No new dora indicator was turned for {name}'s kan.", name=table.name(table.turn))
    return [Fault(Code.WRONG_DORA, table.turn, message)]


def win_faults(rules: RiichiRules, table: Table, win: Win) -> list[Fault]:
    shown, due = len(table.indicators), _due_at_win(rules, table)
    if shown not in due:
        message = msg_n(
            "The win has {n:,} dora indicator face up instead of {due}.",
            "The win has {n:,} dora indicators face up instead of {due}.",
            shown,
            due=due[0],
        )
    elif win.indicators and not _same(win.indicators, table.indicators):
        message = msg(
            "The win is scored with {tiles} as dora indicators, but the wall shows {other_tiles}.",
            tiles=say_all(win.indicators),
            other_tiles=say_all(table.indicators),
        )
    elif (
        win.ura
        and table.players[win.seat].riichi
        and len(win.ura) not in (shown, rules.ura_of(shown))
    ):
        message = msg_n(
            "The win has {n:,} ura indicator instead of {shown}.",
            "The win has {n:,} ura indicators instead of {shown}.",
            len(win.ura),
            shown=shown,
        )
    else:
        return []
    return [Fault(Code.WRONG_DORA, win.seat, message)]


def _same(claimed: Tiles, actual: Tiles) -> bool:
    if claimed == actual:
        return True
    pairs = zip(claimed, actual, strict=False)
    return len(claimed) == len(actual) and all(a == b or HIDDEN in (a, b) for a, b in pairs)


def in_wall(rules: RiichiRules, wall: Wall, number: int) -> tuple[Tile, Tile]:
    """An indicator and the ura under it. They lie past the replacement tiles: four, or eight."""
    return wall.stack_from_far_end((2 if rules.seats == 4 else 4) + number)


def wall_faults(rules: RiichiRules, table: Table, wall: Wall, event: Event) -> list[Fault]:
    turned = min(len(table.indicators), 5)
    if isinstance(event, Win) and event.ura:
        claimed, due = event.ura, tuple(in_wall(rules, wall, n)[1] for n in range(turned))
    elif isinstance(event, Indicator):
        claimed, due = (event.tile,), in_wall(rules, wall, turned)[:1]
    elif isinstance(event, Deal) and event.indicator is not None:
        claimed, due = (event.indicator,), in_wall(rules, wall, 0)[:1]
    else:
        return []
    if _same(claimed, due):
        return []
    message = msg(
        "The record has {tiles} turned up, but the dead wall holds {other_tiles}.",
        tiles=say_all(claimed),
        other_tiles=say_all(due),
    )
    return [Fault(Code.WRONG_DORA, None, message)]
