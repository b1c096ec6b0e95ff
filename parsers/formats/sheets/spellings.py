"""New names that look like others, in one file or beside those of a club."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from parsers.formats.sheets.questions import Question
from parsers.messages import msg
from parsers.model.names import likeness, slips, spelling
from parsers.model.spelling import is_nobody, quote
from parsers.sheet_layout import Topic


def same_people(
    tables: Sequence[Sequence[str]],
    known: Mapping[str, str],
    ask: Callable[[Question], str | None],
    *,
    online: bool,
) -> dict[str, str]:
    """Whom each new name stands for, if for somebody else. `known` has each old name's member.

    Two who sat at one table are two people. So, until the user says otherwise, are two `online`
    names, where a letter's case makes another account, and two that differ by a letter.
    """
    counts = Counter(name for table in tables for name in table if not is_nobody(name))
    members, alike = dict(known), defaultdict(list)
    met: dict[str, set[str]] = defaultdict(set)

    def keys(name: str) -> list[str]:
        return [likeness(name)] if online else sorted(slips(name))

    def file(name: str) -> None:
        for key in keys(name):
            alike[key].append(name)

    for name in sorted(known, key=lambda name: known[name] != name):
        file(name)
    for table in tables:
        for name in table:
            met[name].update(table)

    def merit(name: str) -> tuple[int, bool, bool, bool]:
        plain, accented = spelling(name) == name.casefold(), spelling(name) != likeness(name)
        return counts[name], plain and "*" not in name, accented, name.istitle()

    same = {}
    for name in sorted((name for name in counts if name not in known), key=merit, reverse=True):
        opponents = {members.get(other) for other in met[name]}
        near = [other for key in keys(name) for other in alike[key]]
        near = [other for other in near if likeness(other) == likeness(name)] or near
        others = {members[other]: other for other in reversed(near)}
        choices = [other for member, other in others.items() if member not in opponents]
        chosen = (choices and ask(_question(name, choices, online))) or name
        members[name] = members.get(chosen, chosen)
        file(name)
        if chosen != name:
            same[name] = members[name]
    return same


def _question(name: str, others: list[str], online: bool) -> Question:
    text = msg(
        "{name} and {others} look alike, and were taken for one person",
        name=quote(name),
        others=quote(others[0]),
    )
    assumed = others[0]
    if online or len(others) > 1 or likeness(name) != likeness(others[0]):
        text = msg(
            "{name} and {others} look alike, but were taken for two people",
            name=quote(name),
            others=quote(others[0]),
        )
        assumed = name
    return Question(Topic.NAME, name, text, (*others, name), assumed=assumed)
