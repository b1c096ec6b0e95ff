from analyzer.review.facts import fact_notes
from analyzer.review.walking import HandPlay
from tests.analyzer.typed import play


def facts_of(replay):
    hands = range(len(replay.hands))
    return [note for hand in hands for note in fact_notes(HandPlay(replay, hand))]


def notes(hands, *moves, code=None, valid=True, **start):
    """The facts of one typed hand, in the order of play."""
    replay = play(hands, *moves, **start)
    assert replay.valid == valid, replay.findings
    found = [note for note in facts_of(replay) if code in (None, note.code)]
    return sorted(found, key=lambda note: note.event)


def brief(found):
    return [(note.code.value, note.event, note.grade.value) for note in found]
