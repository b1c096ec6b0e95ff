"""The entries of the history that an event keeps from being undone or redone."""

from analyzer.club.store.aliases import merged
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import Merge, SetEvent, SetRound, Split
from analyzer.club.store.entries import Entry, in_force
from analyzer.club.store.originals import draft_of, table_source
from parsers.messages import listed, msg

_Decisions = dict[int, SetEvent | SetRound | Merge | Split]


def why_fixed(db: Connection, entry: Entry) -> str:
    """Empty for an entry that can be undone, or redone if it is undone."""
    decision = entry.decision
    if isinstance(decision, SetRound) and not (decision.confirmed or entry.undone):
        # The tables' drafts and games hang on it, and would not follow.
        return msg("a round's seating is changed on its event's page")
    if not isinstance(decision, SetEvent | Merge | Split):
        return ""
    now: _Decisions = dict(in_force(db, SetEvent, SetRound, Merge, Split))
    later = (each for number, each in now.items() if number > entry.id)
    if isinstance(decision, SetEvent) and any(
        isinstance(each, SetEvent) and each.event == decision.event for each in later
    ):
        return msg("the event has been changed since. Change it again on its page")
    then = now | {entry.id: decision}
    if not entry.undone:
        del then[entry.id]
    query = "SELECT source, name FROM games JOIN seats ON game = id WHERE source LIKE ?"
    played: dict[str, list[str]] = {}
    for source, name in db.execute(query, (table_source("%"),)):
        played.setdefault(draft_of(source), []).append(name)
    if dropped := {name for _, name in _unlisted(then, played) - _unlisted(now, played)}:
        return msg("that would take {names} off an event's list", names=listed(sorted(dropped)))
    return ""


def _unlisted(decisions: _Decisions, played: dict[str, list[str]]) -> set[tuple[str, str]]:
    """Each with a table's draft. The games of such a player are ranked as a member's."""
    in_order = [decisions[number] for number in sorted(decisions)]
    members = merged(each for each in in_order if isinstance(each, Merge | Split))
    events = {each.event: each for each in in_order if isinstance(each, SetEvent)}
    rounds = {(each.event, each.number): each for each in in_order if isinstance(each, SetRound)}
    entered = {
        (key, members.get(entrant.name, entrant.name))
        for key, about in events.items()
        for entrant in about.entrants
        if not about.deleted
    }
    return {
        (table.draft, name)
        for each in rounds.values()
        for table in each.tables
        for name in (*table.players, *played.get(table.draft, ()))
        if (each.event, members.get(name, name)) not in entered
    }
