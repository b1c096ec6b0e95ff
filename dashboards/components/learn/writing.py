"""What the Write down page asks of the server, and the hand in the making as it is drawn."""

from collections.abc import Callable
from itertools import groupby
from typing import Annotated, Literal

from msgspec import Meta, Struct

import parsers
from analyzer import Replay
from analyzer.engine.prose import hand_label, say_value
from analyzer.engine.results import HandResult
from analyzer.recording.choices import RuleSet
from analyzer.recording.offers import Offered, expected_tiles, offers
from analyzer.recording.taps import CALLS, Ask, Line, Tap, Word, Writing
from analyzer.recording.transcript import MOST_HANDS, MOST_TAPS, Transcript, written
from analyzer.replaying import completed
from dashboards.components.learn.spots import Stakes, spot
from dashboards.components.scorepad import labels
from dashboards.components.scorepad.requests import answered
from dashboards.components.web import Json
from parsers.messages import joined, lowered, msg, msg_in, msg_n
from parsers.model.tiles import NAMES, format_tiles
from parsers.sources import Source

Saver = Callable[[Source, bool], Json]
"""Opens the game, and keeps it in the club if told to. Gives a `link`, and what is to be `told`."""


class Request(Struct):
    transcript: Transcript
    hand: Annotated[int, Meta(ge=0)]
    before: Annotated[int, Meta(ge=0)] | None = None  # the tap at which the table is shown
    save: Literal["look", "keep"] | None = None


def answer(sets: dict[str, RuleSet], save: Saver, request: Json) -> Json:
    return answered(request, Request, lambda asked: _answer(sets, save, asked))


def _answer(sets: dict[str, RuleSet], save: Saver, asked: Request) -> Json:
    transcript = asked.transcript
    if transcript.rules not in sets:
        return {"error": msg("Those rules are no longer on offer. Reload the page.")}
    game, hands = written(transcript, sets[transcript.rules].rules)
    whole = hands[number := min(asked.hand, len(hands) - 1)]
    taps, result = transcript.hands[number], game.hands[number] if whole.events else None
    now = (
        whole
        if asked.before is None
        else Writing(game.family, whole.table.start, taps[: asked.before])
    )
    findings = [finding for finding in game.findings if finding.hand == number]
    paid = _after_payment(game, number) if result and now is whole else None
    found = {
        "spot": spot(now.table, range(game.rules.seats), paid),
        "prompt": _prompt(now),
        "seat": None if now.ask is Ask.NOTHING else now.seat,
        "gathered": format_tiles(now.gathered),
        "expected": [NAMES[tile] for tile in expected_tiles(now)],
        "offers": [_offer(now, offered) for offered in offers(now)],
        "rows": _rows(whole, {finding.event for finding in findings}),
        "fouls": [finding.message for finding in findings],
        "outcome": _outcome(result, game) if result and result.outcome else [],
        "hands": [hand_label(each.table.start.label, each.table.start.honba) for each in hands],
        "goes_on": game.next_position is not None and len(hands) < MOST_HANDS,
        "room": MOST_TAPS,
    }
    return found | ({"saved": _saved(game, save, asked.save == "keep")} if asked.save else {})


def _after_payment(game: Replay, number: int) -> Stakes | None:
    if not (scores := game.hands[number].scores) or not game.hands[number].outcome:
        return None
    following = [*(hand.start for hand in game.hands), game.next_position][number + 1]
    return Stakes(scores, following.sticks if following else 0)


def _saved(game: Replay, save: Saver, keep: bool) -> Json:
    if not game.hands:
        return {"told": msg("There is nothing to save until the first deal is complete.")}
    name = f"game-{game.record.date:%Y-%m-%d-%H%M}.json"  # English: a file's name
    data = parsers.dumps(completed(game) if game.valid else game.record, "paifu")
    return save(Source(name, data), keep) | {"name": name, "text": data.decode()}


def _prompt(writing: Writing) -> str:
    name, count = writing.table.name(writing.seat), len(writing.gathered)
    if writing.is_exhausted and writing.ask is not Ask.NOTHING:
        return msg("No tile is left to draw. Does anybody win?")
    return {
        Ask.DEAL: msg("{name}'s 13 tiles: {count} so far", name=name, count=count),
        Ask.INDICATOR: msg("The new dora indicator")
        if writing.events
        else msg("The dora indicator"),
        Ask.DRAW: msg("{name} draws", name=name),
        Ask.DISCARD: msg("{name} declares riichi with", name=name)
        if writing.declaring
        else msg("{name} discards", name=name),
        Ask.SHOWN: msg(
            "{name}'s hand, without the winning tile: {count} so far", name=name, count=count
        ),
        Ask.WINNING: msg("The tile that {name} drew", name=name),
        Ask.URA: msg("The ura dora indicators: {count} so far", count=count),
        Ask.NOTHING: msg("The hand is over"),
    }[writing.ask]


def _word(writing: Writing, tap: Tap) -> str:
    words = writing.family.terms.labels
    named = {
        Word.OWN_KONG: words[Word.KONG],
        Word.NORTH: words["bonus"],
        Word.CHOMBO: words["penalty"],
        Word.UNKNOWN: msg("Not known"),
        Word.NINE: msg("Nine terminals"),
        Word.NO_WIN: msg("No win"),
        Word.DEAD: msg("Dead hand"),
    }
    return named.get(tap.word) or words[tap.word]


def _offer(writing: Writing, offered: Offered) -> Json:
    tap = offered.tap
    is_on = tap.seat in (writing.ready or ()) if tap.word is Word.READY else writing.declaring
    return {
        "tap": str(tap),
        "word": _word(writing, tap),
        "who": "" if tap.word in (Word.UNKNOWN, Word.NO_WIN) else writing.table.name(tap.seat),
        "tiles": format_tiles(tap.tiles),
        "usual": offered.legal and tap.word not in (Word.CHOMBO, Word.DEAD),
        "legal": offered.legal,
        "on": is_on if tap.word in (Word.READY, Word.RIICHI) else None,
    }


def _rows(writing: Writing, faulted: set[int | None]) -> list[Json]:
    """The taps, with those of one turn in a row."""
    ends = [*(line.event for line in writing.lines[1:]), len(writing.events)]

    def whose(numbered: tuple[int, Line]) -> tuple[int, Ask]:
        _, (ask, seat, tap, _) = numbered
        names_a_seat = tap and tap.word in (*CALLS, Word.RON, Word.READY, Word.CHOMBO, Word.DEAD)
        return (
            tap.seat if tap and names_a_seat else seat
        ), Ask.DRAW if ask is Ask.DISCARD or names_a_seat else ask

    def item(at: int, line: Line) -> Json:
        tap = line.tap
        return {
            "word": msg("Out of place") if tap is None else tap.word and _word(writing, tap),
            "tiles": format_tiles(tap.tiles) if tap else "",
            "drawn": line.ask is Ask.DRAW,
            "foul": tap is None or not faulted.isdisjoint(range(line.event, ends[at])),
            "at": at,
        }

    titles = {Ask.INDICATOR: msg("Dora"), Ask.URA: msg("Ura")}
    return [
        {
            "title": titles.get(ask) or writing.table.name(seat),
            "taps": [item(*each) for each in row],
        }
        for (seat, ask), row in groupby(enumerate(writing.lines), whose)
    ]


def _outcome(result: HandResult, game: Replay) -> list[str]:
    start, terms = result.start, game.family.terms
    wins = [
        msg_n(
            "{name} wins {n:,} point: {size}. {patterns}",
            "{name} wins {n:,} points: {size}. {patterns}",
            win.points,
            name=start.name(win.seat),
            size=say_value(win.value, terms),
            patterns=joined((item.name for item in win.value.patterns), " · "),
        )
        for win in result.wins
        if win.value and win.points
    ]
    reason = result.outcome and result.outcome.reason
    drawn = (
        [joined((msg_in("a hand's outcome", "Draw"), lowered(labels.DRAWS[reason])), " · ")]
        if reason in labels.DRAWS
        else []
    )
    if result.deltas is None:
        return [*wins, *drawn, msg("The payments are not known.")]
    seats = sorted(range(len(result.deltas)), key=start.seat_wind)
    paid = (f"{start.name(seat)} {labels.signed(result.deltas[seat])}" for seat in seats)
    return [*wins, *drawn, joined(paid, " · ")]
