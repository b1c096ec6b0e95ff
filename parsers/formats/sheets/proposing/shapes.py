"""Whether the rows of a table are games, or the hands of a paper pad."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from parsers.formats.sheets import words
from parsers.formats.sheets.body import Line
from parsers.formats.sheets.cells import Kind, label, number
from parsers.formats.sheets.entries import Entries, figures
from parsers.formats.sheets.proposing.evidence import Evidence, Trial
from parsers.formats.sheets.proposing.hand_columns import OF_A_HAND
from parsers.formats.sheets.sums import Figures, Sum, unit_of_gains
from parsers.sheet_layout import Role, Shape, Topic

# Between two games, just one player is better off about one time in four. In a hand, as a rule.
_MOSTLY = 0.75
_SUGGESTIVE = 3  # rows
_CONCLUSIVE = 8


def shape_of(evidence: Evidence, trial: Trial) -> Shape | None:
    """None where the titles and the figures disagree, or the figures only hint at hands."""
    if told := evidence.account.answer(Topic.SHAPE):
        return Shape(told)
    if evidence.stored and evidence.stored.shape:
        return evidence.stored.shape
    pairs = list(_at_one_table(trial))
    values = [[figures(trial.sheet, game, Role.SCORE) for game in pair] for pair in pairs]
    steps = [tuple(b - a for a, b in zip(*pair, strict=True)) for pair in values]
    said = _is_said(evidence, trial)
    labels = [at for at, role in counters(evidence, trial).items() if role is Role.GAME]
    shared = bool(labels) and any(
        all(one[0].line.cells.get(at) == other[0].line.cells.get(at) for at in labels)
        for one, other in pairs
    )
    if trial.usual_sum is Sum.START:
        if said:
            return Shape.RUNNING if not steps or _share_of_payments(steps) >= 0.5 else None
        from_start = any(len(set(before)) == 1 < len(set(after)) for before, after in values)
        return _if_hands(steps, Shape.RUNNING, shared, from_start)
    # Gains and running gains both add up to 0. A hand has one winner in only one reading.
    as_running, as_gains = map(_likeness_to_hands, (steps, [after for _, after in values]))
    if as_running > as_gains:
        return Shape.RUNNING if said else _if_hands(steps, Shape.RUNNING, shared, False)
    leaders = {row.index(max(row)) for pair in values for row in pair}
    if len(steps) >= _SUGGESTIVE and len(leaders) == 1 and _plain_hands(steps) * 2 > len(steps):
        return None  # one player won every hand, or led all along
    if said:
        return Shape.GAINS
    # Under Hong Kong rules each row may as well be a game. Under riichi rules it would get an uma.
    rows = [figures(trial.sheet, game, Role.SCORE) for game in trial.games]
    at_stake = rows and (unit_of_gains(rows, True) == 1 or any(v % 1 for r in rows for v in r))
    return _if_hands(rows, Shape.GAINS, shared, False) if at_stake or shared else Shape.GAMES


def _is_said(evidence: Evidence, trial: Trial) -> bool:
    own = {seen.at for seen in trial.main.columns.values()}
    titles = {seen.role for seen in evidence.columns.values() if seen.cells and seen.at not in own}
    starts = any(
        cell.lower() in words.START for row in evidence.sample[:2] for cell in row.cells.values()
    )
    outcomes = Role.WINNER in titles and bool(titles & OF_A_HAND)
    return Role.HAND in trial.plan.roles.values() or outcomes or starts


def _if_hands(changes: Sequence[Figures], shape: Shape, shared: bool, hint: bool) -> Shape | None:
    """With `shared`, several rows have one game's number. With `hint`, the first is level."""
    moving = [row for row in changes if any(row)]
    winners = {row.index(max(row)) for row in moving}
    share = _share_of_payments(moving)
    if share < _MOSTLY or (len(winners) == 1 and not (shared or hint)):
        return Shape.GAMES
    # Scores that stand still or move alike are seldom chance.
    exact = shape is Shape.GAINS or any(len(set(map(abs, row))) < len(row) for row in moving)
    if len(moving) >= _CONCLUSIVE or (exact and (shared or hint) and len(moving) >= 2 + hint):
        return shape
    is_suggestive = len(moving) >= _SUGGESTIVE and (share == 1 or len(moving) > _SUGGESTIVE + 1)
    return None if shared or hint or is_suggestive else Shape.GAMES


def _plain_hands(changes: Sequence[Figures]) -> int:
    """How many have one winner, or the payments of a draw."""
    return sum(sum(c > 0 for c in row) <= 1 or len(set(map(abs, row))) == 1 for row in changes)


def _likeness_to_hands(changes: Sequence[Figures]) -> tuple[int, int]:
    """Where that many are plain either way: in a hand, one pays, or two of three pay alike."""
    losses = ([change for change in row if change < 0] for row in changes)
    return _plain_hands(changes), sum(len(set(paid)) < max(len(paid), 2) for paid in losses)


def _share_of_payments(changes: Sequence[Figures]) -> float:
    """Of those, and of hands in which a player stands still."""
    return sum(bool(_plain_hands([row])) or 0 in row for row in changes) / max(len(changes), 1)


def _at_one_table(trial: Trial) -> Iterator[tuple[Entries, Entries]]:
    """Each two rows in turn with the same day and players."""
    for before, after in pairwise(trial.games):
        days = [trial.sheet.moment(game[0].line) for game in (before, after)]
        same_day = len({day and day.date() for day in days}) == 1
        if same_day and [entry.player for entry in before] == [entry.player for entry in after]:
            yield before, after


def counters(evidence: Evidence, trial: Trial) -> dict[int, Role]:
    """What the columns that count would be counting, if the rows were hands."""
    lines = [game[0].line for game in trial.games]
    owned = {
        seen.at
        for field in trial.plan.fields
        if None not in field.columns
        for seen in field.columns.values()
    }
    found: dict[int, Role] = {}
    for at, seen in evidence.columns.items():
        titled = trial.plan.roles.get(at) is Role.GAME
        untitled = (
            at not in trial.plan.roles and seen.title.role is None and seen.kind is Kind.NUMBER
        )
        if seen.told or at in owned or not (titled or untitled):
            found |= {at: Role.GAME} if titled else {}
            continue
        steps = list(_steps(lines, at))
        if not steps:
            found |= {at: Role.GAME} if titled else {}
        elif steps.count("on") * 2 > len(steps):
            found[at] = Role.HAND if "back" in steps else Role.UNUSED
        elif titled or ("other" not in steps and "1" in seen.cells):
            found[at] = Role.GAME
    if Role.HAND in trial.plan.roles.values():
        return {at: Role.UNUSED if role is Role.HAND else role for at, role in found.items()}
    return found


def _steps(lines: Sequence[Line], column: int) -> Iterator[str]:
    for one, other in pairwise(label(line.cells.get(column, "")) for line in lines):
        before, after = number(one), number(other)
        if one == other or not other:
            yield "same"
        elif after is not None and (before is None or after == before + 1):
            yield "on"
        else:
            yield "back" if after == 1 else "other"
