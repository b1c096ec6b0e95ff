"""The coach's first choices against an earlier review's or a bot's, in the simulator.

    python benchmarks/strength.py CHECKOUT [--walls N] [--seed S]
    python benchmarks/strength.py BOT --rules hkos [--walls N] [--seed S]

CHECKOUT is the last commit with `analyzer/review/riichi/calls.py`. Its networks choose discards,
riichi and calls, and a bot makes its kans.
Two seats play each way, and every wall is played twice, the seats exchanged.
"""

import argparse
import os
import pickle
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager, nullcontext

import numpy as np

from analyzer.engine.game import GameReferee
from analyzer.replaying import family_for
from analyzer.simulate.bot import Bot
from analyzer.simulate.hand import play_hand
from analyzer.simulate.randomness import Randomness
from analyzer.simulate.styles import STYLES
from parsers import preset
from parsers.model.events import Bonus, Call, Discard, MeldKind, Win
from parsers.model.record import Record

AT_ONCE = 100  # walls, so that the networks get their views in batches


def discard(moves, tile, declares):
    same = [move for move in moves if isinstance(move, Discard) and move.tile == tile]
    return max(same, key=lambda move: move.riichi == declares)


def coach(asked):
    from analyzer.review.coach.advice import Advice
    from analyzer.review.moments import moment_of
    from analyzer.review.reviewing import coach_for

    on_turn = [view for view, _ in asked if view.legal]
    moments = {view: moment_of(view, None if view.legal else moves, None) for view, moves in asked}
    moments = {view: moment for view, moment in moments.items() if moment}
    if not (on_turn or moments):
        return [None] * len(asked)
    school = coach_for(asked[0][0].rules).school
    advice, chosen = Advice(on_turn, list(moments.values()), school), {}
    for row, view in enumerate(on_turn):
        at = max(
            (advice.candidate(row, tile) for tile in view.legal), key=advice.shares.__getitem__
        )
        chosen[view] = discard(dict(asked)[view], advice.table.tiles[at], advice.declares[at] > 0.5)
    for (view, moment), weighed in zip(moments.items(), advice.weighed(), strict=True):
        if way := weighed.preferences.argmax():
            chosen[view] = moment.ways[way - 1].move
    return [chosen.get(view) for view, _ in asked]


def earlier(asked):
    """It runs in the other checkout."""
    from analyzer.review.riichi import advice, calls, network
    from analyzer.review.walking import PossibleCall

    models, chosen = network.load_models(), {}
    if on_turn := [(view, moves) for view, moves in asked if view.legal]:
        table, _, _, seen = advice.study([view for view, _ in on_turn], models.tenpai, models.waits)
        shares = network.preferences(models.discard, seen.tiles, seen.context, table.starts)
        best = np.lexsort((-shares, table.rows))[table.starts]
        declares = network.chance(models.riichi, seen.in_context(table, best)) > 0.5
        for (view, moves), tile, loud in zip(on_turn, table.tiles[best], declares, strict=True):
            chosen[view] = discard(moves, tile, loud)
            if not all(isinstance(move, Discard) for move in moves):
                other = Bot(STYLES["cautious"], Randomness(0)).choose(view, moves)
                chosen[view] = chosen[view] if isinstance(other, Discard) else other
    offers = [
        (view, PossibleCall(move, view.after(move), 0, False))
        for view, moves in asked
        for move in moves
        if isinstance(move, Call) and move.kind is not MeldKind.KONG
    ]
    if ways := [way for _, way in offers]:
        table, _, _, seen = advice.study([way.view for way in ways], models.tenpai, models.waits)
        features = calls.call_features(ways, table, seen, calls.effect_of(ways, table))
        liking, totals = network.chance(models.call, features), {}
        for at in liking.argsort():
            view, way = offers[at]
            totals[view] = totals.get(view, 0) + liking[at]
            chosen[view] = way.call if totals[view] > 0.5 else None
    return [chosen.get(view) for view, _ in asked]


def serve():
    family = family_for(preset("tenhou"))
    while asked := pickle.load(sys.stdin.buffer):
        for view, _ in asked:
            view.family = family
        pickle.dump(earlier(asked), sys.stdout.buffer)
        sys.stdout.flush()


class Seat:
    """Takes every win, shows every flower, and otherwise waits for its side's next batch."""

    def __init__(self, is_coach, requests):
        self.is_coach, self.requests, self.answers = is_coach, requests, queue.SimpleQueue()

    def choose(self, view, moves):
        if isinstance(moves[0], Win):
            return moves[0]
        if flowers := [move for move in moves if isinstance(move, Bonus)]:
            return flowers[0]
        self.requests.put((self, view, moves))
        return self.answers.get()


def play(family, wall, side, style, requests, results):
    referee, hands = GameReferee(family), []
    seats = [
        Bot(style, Randomness(wall, seat))
        if style and seat % 2 != side
        else Seat(seat % 2 == side, requests)
        for seat in range(4)
    ]
    try:
        while not referee.over:
            hands.append(play_hand(family, referee.position, seats, Randomness(wall, len(hands))))
            referee.add(hands[-1])
        game = referee.finish(Record(rules=family.rules, players=(*"ABCD",), hands=(*hands,)))
        assert game.valid, game.findings
        won = np.array(game.standing.scores) - game.hands[0].start.scores
        results[wall, side] = np.mean([game.standing.places[side::2], won[side::2]], axis=1)
    finally:
        requests.put(None)


def play_all(family, walls, style, other, results):
    requests, playing = queue.SimpleQueue(), 2 * len(walls)
    for game in ((family, wall, side, style) for wall in walls for side in (0, 1)):
        threading.Thread(target=play, args=(*game, requests, results), daemon=True).start()
    while waiting := list(filter(None, [requests.get() for _ in range(playing)])):
        playing = len(waiting)
        for number, (_, view, _) in enumerate(waiting):
            view.hand = number  # or the views would count as those of one hand
        for is_coach, choose in ((True, coach), (False, other)):
            if own := [request for request in waiting if request[0].is_coach == is_coach]:
                for (seat, _, _), move in zip(own, choose([r[1:] for r in own]), strict=True):
                    seat.answers.put(move)


@contextmanager
def served(checkout):
    environment = os.environ | {"PYTHONPATH": checkout}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, __file__, "--serve"], env=environment, **pipes) as child:

        def other(views):
            pickle.dump(views, child.stdin)
            child.stdin.flush()
            return views and pickle.load(child.stdout)

        yield other
        other([])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("against")
    parser.add_argument("--rules", default="tenhou")
    parser.add_argument("--walls", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    asked, results = parser.parse_args(), {}
    family, style = family_for(preset(asked.rules)), STYLES.get(asked.against)
    walls = [f"{asked.seed}-{number}" for number in range(asked.walls)]
    with nullcontext() if style else served(asked.against) as other:
        for first in range(0, len(walls), AT_ONCE):
            play_all(family, walls[first : first + AT_ONCE], style, other, results)
    means = np.array([(results[wall, 0] + results[wall, 1]) / 2 for wall in walls])
    margins = 1.96 * means.std(0, ddof=1) / len(means) ** 0.5
    for name, mean, margin in zip(("place", "points"), means.mean(0), margins, strict=True):
        print(f"The coach's mean {name} in {2 * len(walls):,} games: {mean:.3f} ± {margin:.3f}")


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["--serve"] else main()
