"""Proposing a table's layout: of the ways to read it, the one in which most games add up."""

from msgspec.structs import replace

from parsers.formats.sheets.account import Account
from parsers.formats.sheets.cells import Kind, number
from parsers.formats.sheets.proposing.evidence import (
    MOST_TRIED,
    WHICH,
    Evidence,
    Field,
    Plan,
    Seen,
    Trial,
)
from parsers.formats.sheets.proposing.fields import figure_roles
from parsers.formats.sheets.proposing.hand_columns import hand_columns
from parsers.formats.sheets.proposing.members import by_member
from parsers.formats.sheets.proposing.seats import by_row, by_seat
from parsers.formats.sheets.proposing.shapes import counters, shape_of
from parsers.formats.sheets.sections import Section
from parsers.formats.sheets.sums import UNITS, Sum, says_sticks, sticks_short
from parsers.formats.sheets.words import NOBODY
from parsers.model.names import likeness
from parsers.sheet_layout import Column, Role, Shape, Table

# Which figure is taken for the scores, where several add up.
_MAIN = (Role.SCORE, Role.CHANGE, None, Role.PLAYER, Role.RESULT, Role.TOTAL, Role.IGNORE)


def propose(section: Section, account: Account) -> tuple[Table, int] | None:
    """The layout, and a measure of how much adds up by it. None if this is no score sheet."""
    evidence = Evidence(section, account)
    if columns := hand_columns(evidence):
        return _table(evidence, columns, Shape.OUTCOMES), 1 + 8 * len(evidence.sample)
    plans = (*by_seat(evidence), *by_member(evidence), *by_row(evidence))
    trials = [trial for plan in plans if (trial := _best_trial(evidence, plan))]
    sound = [trial for trial in trials if trial.adds_up and not _names_head_columns(trial)]
    if not (options := sound or [trial for trial in trials if _is_titled(evidence, trial)]):
        return None
    best = max(options, key=lambda trial: trial.fit)
    shape = shape_of(evidence, best)
    by_hand = shape is not Shape.GAMES
    figures = figure_roles(best, by_hand)
    units = {seen.at: unit for field, _, unit in figures for seen in field.columns.values()}
    found = evidence.columns_of(best.plan, [(field, role) for field, role, _ in figures])
    columns = [replace(column, unit=units.get(column.index)) for column in found]
    for at in evidence.columns.keys() - {column.index for column in found}:
        seen = evidence.columns[at]
        columns.append(Column(at, seen.text, _role_of_leftover(seen, best, by_hand)))
    roles = counters(evidence, best) if by_hand else {}
    if (names := best.plan.names.get(None)) and names.title.role is None:
        # No title says which column has the players, and another would do as well.
        rivals = (t.plan.names.get(None) for t in sound if t.fit == best.fit and t is not best)
        roles |= {seen.at: Role.UNKNOWN for seen in rivals if seen}
    columns = [replace(column, role=roles.get(column.index, column.role)) for column in columns]
    return _table(evidence, columns, shape), best.fit


def _table(evidence: Evidence, columns: list[Column], shape: Shape | None) -> Table:
    in_order = tuple(sorted(columns, key=lambda column: column.index))
    return Table(columns=in_order, shape=shape, across=evidence.section.grid.across)


def _best_trial(evidence: Evidence, plan: Plan) -> Trial | None:
    def may_be_scores(field: Field) -> bool:
        role, kinds = field.title.role, {seen.kind for seen in field.columns.values()}
        has_numbers = Kind.NUMBER in kinds or (field.title.exact and role is Role.SCORE)
        return role in _MAIN and has_numbers and not (field.told and role is Role.IGNORE)

    def merit(trial: Trial) -> tuple[bool, bool, bool, int]:
        told, role = trial.main.told, trial.main.title.role
        at_the_table = trial.adds_up and trial.usual_sum is Sum.START
        return (
            told and role is not Role.RESULT,
            told or trial.adds_up,
            at_the_table,
            -_MAIN.index(role),
        )

    fields = sorted(filter(may_be_scores, plan.fields), key=lambda f: _MAIN.index(f.title.role))
    trials = [evidence.trial(plan, field) for field in fields[:MOST_TRIED]]
    if None in plan.names and not any(trial.share > 0.9 for trial in trials):
        trials[:2] = (_relabelled(evidence, trial) for trial in trials[:2])
    return max(trials, key=merit, default=None)


def _relabelled(evidence: Evidence, trial: Trial) -> Trial:
    """Which rows are one game may be told by a column of any title, and not by one titled "No"."""
    plan, options = trial.plan, [trial]
    for at, role in plan.roles.items():
        if role in WHICH and not evidence.columns[at].told:
            without = plan._replace(roles={**plan.roles, at: Role.UNUSED})
            options.append(evidence.trial(without, trial.main))
    for field in plan.fields[:MOST_TRIED]:
        is_free = field is not trial.main and not field.told
        if is_free and field.title.role in (None, Role.IGNORE, *WHICH):
            roles = {**plan.roles, field.columns[None].at: Role.GAME}
            others = [other for other in plan.fields if other is not field]
            options.append(evidence.trial(Plan(roles, plan.names, others), trial.main))
    best = max(options, key=lambda option: option.share)
    return best if best.share > max(trial.share, 0.5) else trial


def _names_head_columns(trial: Trial) -> bool:
    """Beside a column for each member, "1st" to "4th" only repeat the names."""
    titles = {likeness(seen.text) for seen in trial.main.columns.values()} - {""}
    return bool(trial.plan.names) and any(likeness(e.player) in titles for e in trial.games[0])


def _is_titled(evidence: Evidence, trial: Trial) -> bool:
    """Whether the header alone makes it a score sheet, whose rows are then wrong."""
    plan, sizes = trial.plan, [len(game) for game in trial.games]
    labelled = bool({*plan.roles.values()} & {Role.DATE, Role.GAME, Role.HAND})
    at_tables = sum(size in (3, 4) for size in sizes) * 2 >= max(len(sizes), 1)
    if not plan.names:
        return labelled and at_tables
    named = all(seen.title.exact or seen.title.slot is not None for seen in plan.names.values())
    scored = trial.main.title.role in (Role.SCORE, Role.RESULT, Role.CHANGE)
    return named and (scored or at_tables) and (labelled or None not in plan.names)


def _role_of_leftover(seen: Seen, trial: Trial, by_hand: bool) -> Role:
    """Of a column that is no one player's."""
    role = seen.title.role
    if role and (seen.told or seen.role is Role.IGNORE):
        return role
    if seen.kind is Kind.NUMBER and (role is Role.STICKS or (not role and _explains(seen, trial))):
        return Role.STICKS
    if trial.plan.names and seen.title.slot is not None and seen.role is Role.SCORE and seen.cells:
        return Role.UNKNOWN  # of a seat whose names were not found
    if by_hand:  # whatever happened in a hand, its payments say
        return Role.UNUSED
    if role in (Role.PENALTY, Role.OFFENDER):
        matters = seen.share(lambda cell: number(cell) != 0 and cell.lower() not in NOBODY) > 0
    elif seen.kind is Kind.NUMBER:  # a member's, in rows that add up without it?
        matters = not trial.plan.names and seen.share(lambda cell: (number(cell) or 0) < 0) > 0
    else:  # a player is singled out now and then
        players = {entry.player for game in trial.games for entry in game}
        matters = len(seen.cells) * 2 < len(trial.games) and seen.share(players.__contains__) > 0.5
    known = seen.role not in (None, Role.PENALTY, Role.OFFENDER)
    return Role.UNKNOWN if matters and not known else Role.UNUSED


def _explains(seen: Seen, trial: Trial) -> bool:
    """Whether it holds the sticks that games lack, and nothing where they lack none."""
    starts = (0, *trial.sheet.account.starts)
    for game, scores, total in zip(trial.games, trial.scores, trial.sums, strict=True):
        typed = number(game[0].line.cells.get(seen.at, ""))
        lacking = (sticks_short(scores, s * len(game), unit) for s in starts for unit in UNITS)
        explained = typed and any(sticks and says_sticks(typed, sticks) for sticks in lacking)
        if (total is Sum.SHORT and not explained) or (total.weight == 2 and typed):
            return False
    return Sum.SHORT in trial.sums
