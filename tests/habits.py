"""Bots with one bad habit each, and their reviewed games."""

from msgspec.structs import replace

import analyzer
from analyzer.club.statistics.leaks import Played
from analyzer.simulate.bot import Bot
from analyzer.simulate.game import play_game, seating
from analyzer.simulate.styles import STYLES
from parsers import preset
from parsers.model.events import Call, Discard, MeldKind, Win


class NeverFolds(Bot):
    def _threats(self, view):
        return []


class NeverDeclares(Bot):
    def choose(self, view, moves):
        move = super().choose(view, moves)
        return replace(move, riichi=False) if isinstance(move, Discard) else move


class CallsEverything(Bot):
    def choose(self, view, moves):
        calls = [m for m in moves if isinstance(m, Call) and m.kind is not MeldKind.KONG]
        return calls[0] if calls and not isinstance(moves[0], Win) else super().choose(view, moves)


HABITS = {
    "never folds": NeverFolds,
    "never declares": NeverDeclares,
    "calls everything": CallsEverything,
}


def played_with(habit, seed):
    """The one closed bot at the table has the habit."""
    styles = seating(4, ("closed", "fast", "cautious", "fast"), None)
    planted = HABITS.get(habit, Bot)

    def make_bot(style, chance):
        return (planted if style is STYLES["closed"] else Bot)(style, chance)

    game = analyzer.replay(play_game(preset("tenhou"), seed, *styles, make_bot=make_bot))
    review = analyzer.review_game(game)
    notes = [note for note in review.notes if note.seat == 0]
    return Played(seed, len(game.hands), notes, review.seats[0].cost, review.seats[0].luck)
