"""Hands played from walls that make rare things happen."""

from collections import Counter

from analyzer import replay
from analyzer.engine.wall import Wall
from analyzer.replaying import completed, family_for
from analyzer.simulate.bot import Bot
from analyzer.simulate.hand import play_hand
from analyzer.simulate.randomness import Randomness
from analyzer.simulate.styles import STYLES
from parsers.model.record import Record
from parsers.model.tiles import parse_tiles


class Stacked(Randomness):
    """Deals these hands, then `draws` from the front and `replacements` from the far end."""

    def __init__(self, hands, draws="", replacements=""):
        super().__init__(0)
        self.hands, self.draws, self.replacements = hands, draws, replacements

    def below(self, limit):
        return 0

    def shuffled(self, items):
        """A wall of place numbers tells where each tile has to lie."""
        dice = (1,) * (3 if len(items) == 144 else 2)
        places = Wall(tuple(range(len(items))), dice, len(self.hands))
        laid = {}
        for spots, hand in zip(places.deal(0, len(self.hands)), self.hands, strict=True):
            laid |= zip(spots, parse_tiles(hand), strict=True)
        laid |= {places.draw(): tile for tile in parse_tiles(self.draws)}
        laid |= {places.replacement(): tile for tile in parse_tiles(self.replacements)}
        rest = iter(Randomness(0).shuffled((Counter(items) - Counter(laid.values())).elements()))
        return [laid[place] if place in laid else next(rest) for place in range(len(items))]


class BadlyShuffled(Randomness):
    """Like tiles stay together, which makes kongs, calls and limit hands common."""

    def shuffled(self, items):
        size = 2 + self.below(3)
        clumps = super().shuffled(items[at : at + size] for at in range(0, len(items), size))
        return [tile for clump in clumps for tile in clump]


def one_hand(rules, chance, style="fast"):
    family = family_for(rules)
    bots = [Bot(STYLES[style], Randomness(seat)) for seat in range(rules.seats)]
    hand = play_hand(family, family.first_position(), bots, chance)
    record = Record(rules=rules, players=tuple("ABCD"[: rules.seats]), hands=(hand,))
    return replay(completed(replay(record)))
