"""How good the riichi review is, on Houou games that were left out of training.

    python benchmarks/review_quality.py RECORDS... [--part test|tune] [--every N] [--simulated N]
    python benchmarks/review_quality.py --rules hkos --simulated N

With Hong Kong rules all the figures are for simulated games, from seeds that training did not use.
Every figure comes from the finished review, as a user gets it. The simulated games seat two
beginners with two stronger bots. Times are CPU time.
"""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from msgspec.structs import asdict

import analyzer
from analyzer.review.results import Grade, Verdict
from analyzer.review.training.danger_examples import turns
from analyzer.review.training.games import Part, houou_sources, valid_games
from analyzer.simulate import simulate_game
from parsers.model.tiles import KIND

BINS = 10
WALKS = 4000
SWING = 1.2  # how far a seat's points move in one hand, in usual wins
STYLES = ("beginner", "cautious", "beginner", "fast")


class Tally:
    def __init__(self):
        self.shares = defaultdict(list)
        self.forecasts = defaultdict(list)  # pairs of a chance and what happened
        self.points = defaultdict(list)  # likewise, of expected points
        self.means = defaultdict(list)
        self.seats = Counter()
        self.notes = defaultdict(Counter)
        self.accuracy = defaultdict(list)

    def add_discards(self, review, group):
        for decision in review.decisions:
            if not decision.forced:
                self._add_discard(decision, group)
            if decision.riichi_preference is not None:
                self.forecasts[f"Riichi or not, {group}"] += [
                    (decision.riichi_preference, decision.riichi)
                ]
        self.forecasts[f"Call or pass, {group}"] += [(c.preference, c.called) for c in review.calls]

    def _add_discard(self, decision, group):
        kinds = list(dict.fromkeys(KIND[option.tile] for option in decision.options))
        place = kinds.index(KIND[decision.played])
        speed = {KIND[o.tile]: (-o.shanten, o.acceptance) for o in decision.options}
        fastest = [kind for kind in speed if speed[kind] == max(speed.values())]
        for name, share in {
            "top 1": place == 0,
            "top 3": place < 3,
            "about as good as the best": decision.chosen.good,
            "top 1 of plain tile efficiency": (KIND[decision.played] in fastest) / len(fastest),
        }.items():
            self.shares[f"Discards, {group}: {name}"].append(share)

    def add_danger(self, game, review, group):
        decisions = {(decision.hand, decision.event): decision for decision in review.decisions}
        for view, event, ready, can_ron, _ in turns(game):
            decision = decisions[view.hand, event]
            options = {KIND[option.tile]: option for option in decision.options}
            for seat, is_ready, waits in zip(view.opponents, ready, can_ron, strict=True):
                shown = view.players[seat]
                pairs = [(o.danger[seat], waits >> kind & 1) for kind, o in options.items()]
                self.shares["Winning tiles that were called safe"] += [
                    danger == 0 for danger, wins in pairs if wins
                ]
                whom = "a riichi" if shown.riichi else "others"
                self.forecasts[f"Danger against {whom}, {group}"] += [p for p in pairs if p[0]]
                if not shown.riichi:
                    forecast = decision.tenpai[seat], is_ready
                    self.forecasts[f"Tenpai without riichi, {group}"].append(forecast)
                    if shown.is_open:
                        self.forecasts[f"Tenpai of open hands, {group}"].append(forecast)

    def add_forecasts(self, game, review, group):
        for decision in review.decisions:
            hand, seat, played = game.hands[decision.hand], decision.seat, decision.chosen
            won = any(win.seat == seat for win in hand.wins)
            dealt_in = not won and any(win.source == seat for win in hand.wins)
            self.forecasts[f"Win, {group}"].append((played.win, won))
            self.forecasts[f"Deal-in, {group}"].append((played.deal_in, dealt_in))
            self.points[group].append((played.value, hand.deltas[seat]))
        places = np.array(game.standing.places) - 1
        for hand, found in zip(game.hands, review.hands, strict=True):
            for name, odds in (("ours", found.odds), ("a random walk", walk(game, hand.start))):
                chances = np.array(odds)[np.arange(len(places)), places].clip(1e-4)
                self.means[f"Log loss of the places, {group}: {name}"] += [*-np.log(chances)]
        for summary in review.seats:
            for name, points in asdict(summary.luck_from).items() | {("cost", summary.cost)}:
                self.means[f"Points a game, {group}: {name}"].append(points)
        for deal_in in review.deal_ins:
            for verdict in Verdict:
                self.shares[f"Deal-ins: {verdict}"].append(deal_in.verdict is verdict)

    def add_notes(self, review, groups):
        self.seats.update(groups)
        for group, summary in zip(groups, review.seats, strict=True):
            self.notes[group].update(summary.grades)
            self.accuracy[group] += [] if summary.accuracy is None else [summary.accuracy]
        for note in review.notes:
            if note.grade.rank >= Grade.MISTAKE.rank:
                self.notes[groups[note.seat]][note.code] += 1

    def show(self):
        for name, shares in sorted(self.shares.items()):
            print(f"{name}: {np.mean(shares):.2%} of {len(shares):,}")
        for name, pairs in sorted(self.forecasts.items()):
            chances, happened = np.array(pairs, float).T
            print(
                f"{name}: AUC {auc(chances, happened):.3f}, "
                f"calibration error {calibration_error(chances, happened):.4f} "
                f"(worst bin {worst_bin(chances, happened):.4f}), "
                f"{happened.mean():.1%} of {len(pairs):,} happened"
            )
        for group, pairs in sorted(self.points.items()):
            expected, got = np.array(pairs, float).T
            explained = 1 - np.mean((got - expected) ** 2) / got.var()
            print(
                f"Points, {group}: off by {calibration_error(expected, got):.3g} "
                f"(worst bin {worst_bin(expected, got):.3g}), {explained:.1%} of the variance"
            )
        for name, values in sorted(self.means.items()):
            print(f"{name}: {np.mean(values):.3f}, deviation {np.std(values):.3f}")
        for group, seats in self.seats.items():
            each = {key: count / seats for key, count in self.notes[group].most_common()}
            grades = {grade: each.pop(grade, 0) for grade in Grade}
            grave = grades[Grade.MISTAKE] + grades[Grade.BLUNDER]
            print(f"{group}: accuracy {np.mean(self.accuracy[group]):.1f} over {seats:,} seats")
            print(f"  notes a game: {listing(grades)}")
            print(f"  mistake or worse: {grave:.2f} ({listing(each)})")


def listing(rates):
    return ", ".join(f"{name} {rate:.2f}" for name, rate in rates.items())


def auc(chances, happened):
    """The chance that a true case was rated above a false one; a tie counts half."""
    _, value, copies = np.unique(chances, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(copies) - (copies - 1) / 2)[value]
    true = happened.sum()
    return (ranks @ happened - true * (true + 1) / 2) / (true * (len(happened) - true))


def gaps(forecasts, happened):
    """Between forecast and outcome, in bins of equal size."""
    bins = np.array_split(np.argsort(forecasts, kind="stable"), BINS)
    return np.abs([np.mean(forecasts[part] - happened[part]) for part in bins])


def calibration_error(forecasts, happened):
    return gaps(forecasts, happened).mean()


def worst_bin(forecasts, happened):
    return gaps(forecasts, happened).max()


def walk(game, start):
    """[seat, place] if each hand left, with its repeats, moved the scores at random."""
    rules, seats = game.rules, game.rules.seats
    left = 1.3 * max(rules.rounds(rules.length) * seats - start.deal_number, 1)
    moved = np.random.default_rng(0).normal(
        0, SWING * game.family.usual_win * left**0.5, (WALKS, seats)
    )
    places = (-(np.array(start.scores) + moved)).argsort(1).argsort(1)
    return ((places[..., None] == np.arange(seats)).sum(0) + 1) / (WALKS + seats)


def timed(game, seconds):
    started = time.process_time()
    review = analyzer.review_game(game)
    seconds.append(time.process_time() - started)
    return review


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("records", type=Path, nargs="*")
    parser.add_argument("--rules", default="tenhou", help="of the simulated games")
    parser.add_argument("--part", type=Part, choices=list(Part), default=Part.TEST)
    parser.add_argument("--every", type=int, default=1, help="use one file in so many")
    parser.add_argument("--simulated", type=int, default=20, help="games between bots")
    asked = parser.parse_args()

    tally, seconds = Tally(), defaultdict(list)
    for game in valid_games(houou_sources(asked.records, asked.every), [asked.part]):
        seats, length = game.rules.seats, game.rules.length
        review = timed(game, seconds[f"{seats} players, {length}"])
        group = f"{seats} players" + f", {length}" * (seats == 4)
        tally.add_discards(review, group)
        tally.add_danger(game, review, group)
        tally.add_forecasts(game, review, group)
        tally.add_notes(review, [f"Houou, {group}"] * seats)
    for seed in range(asked.simulated):
        game = analyzer.replay(simulate_game(asked.rules, seed, STYLES))
        review = timed(game, seconds[f"simulated {asked.rules}"])
        if not game.rules.has_riichi:
            tally.add_danger(game, review, asked.rules)
            tally.add_forecasts(game, review, asked.rules)
        tally.add_notes(review, [f"Simulated {style} bot" for style in STYLES])
    tally.show()
    for group, times in seconds.items():
        print(f"Review time, {group}: {np.mean(times):.2f} s a game over {len(times):,} games")


if __name__ == "__main__":
    main()
