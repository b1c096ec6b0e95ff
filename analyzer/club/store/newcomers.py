"""The names that an import brings. One that looks like a member's is never added in silence."""

from collections import defaultdict
from collections.abc import Sequence

from analyzer.club.store.aliases import aliases
from analyzer.club.store.database import Connection
from analyzer.club.store.decisions import Split
from analyzer.club.store.history import decide
from analyzer.club.store.members import all_names, is_in_use, merge_names
from parsers.formats.sheets.questions import Question
from parsers.formats.sheets.spellings import same_people
from parsers.model.names import likeness, slips
from parsers.sheet_layout import Answer


class Newcomers:
    """For one import. Two names that the club has both are settled, and not asked about again."""

    def __init__(self, db: Connection) -> None:
        self._names: dict[str, set[str]] = defaultdict(set)
        for name in all_names(db):
            self._names[likeness(name)].add(name)
        self._by_slip: dict[str, set[str]] | None = None  # likenesses; only typed names need it

    def _near(self, name: str, online: bool) -> set[str]:
        if online:
            return self._names[likeness(name)]
        if self._by_slip is None:
            self._by_slip = defaultdict(set)
            for known in set[str]().union(*self._names.values()):
                self._add(known)
        keys = {key for slip in slips(name) for key in self._by_slip[slip]}
        return set[str]().union(*(self._names[key] for key in keys))

    def _add(self, name: str) -> None:
        self._names[likeness(name)].add(name)
        if self._by_slip is not None:
            for slip in slips(name):
                self._by_slip[slip].add(likeness(name))

    def settle(
        self,
        db: Connection,
        tables: Sequence[Sequence[str]],
        answers: Sequence[Answer],
        *,
        online: bool,
    ) -> list[Question]:
        """Once a file's games are stored, merge the names of one person. Returns what it assumed.

        Not before: a spelling that the file has just mended is then no longer a member's.
        """
        typed = {name for table in tables for name in table}
        told = {a.subject: a.value for a in answers if a.is_about_spelling and a.subject in typed}
        old = {name for each in typed for name in self._near(each, online)}
        for name in typed:
            self._add(name)
        if all(len(self._near(name, online)) == 1 for name in typed):
            return []
        assumed = []

        def ask(question: Question) -> str | None:
            if told.get(question.subject) in question.choices:
                return told[question.subject]
            assumed.append(question)
            return question.assumed

        members = aliases(db)
        known = {name: members.get(name, name) for name in sorted(old) if is_in_use(db, name)}
        stored = {name for name in typed if is_in_use(db, name)}
        for name in typed - stored:  # a duplicate's spelling is still new to the next file
            self._names[likeness(name)].discard(name)
        kept = [[name for name in table if name in stored] for table in tables]
        same = same_people(kept, known, ask, online=online)
        for name, other in told.items():
            if other != name and name in known and other in known:
                same[name] = known[other]
            elif other == name and name in members:
                decide(db, Split(name))
        for name, member in same.items():
            merge_names(db, member, [name])
        return assumed
