"""The review beside Mortal's reports, on the discards where Mortal would also discard.

python benchmarks/against_mortal.py FOLDER
"""

import gzip
import json
import sys
from pathlib import Path

import numpy as np

import analyzer
import parsers
from parsers.model.tiles import KIND, NAMES

LARGE = 0.5  # a loss, in Mortal's own units
HONOURS = dict(zip("ESWNPFC", (f"{number}z" for number in range(1, 8)), strict=True))


def name(tile):
    return HONOURS.get(tile) or (f"0{tile[1]}" if tile.endswith("r") else tile)


def discards(report):
    """Each with our decision, whether we graded it, and what Mortal takes off for each tile."""
    (record,) = parsers.read_bytes("\n".join(map(json.dumps, report["mjai_log"])))
    game, seat = analyzer.replay(record), report["player_id"]
    review = analyzer.review_game(game)
    graded = {(n.hand, n.event) for n in review.notes if n.seat == seat and n.grade.rank}
    for hand, theirs in enumerate(report["review"]["kyokus"]):
        tables = game.tables(hand)
        ours = {
            (tables[d.event].tiles_left, len(tables[d.event].players[seat].melds)): d
            for d in review.decisions
            if (d.hand, d.seat) == (hand, seat)
        }
        for entry in theirs["entries"]:
            if entry["expected"]["type"] == entry["actual"]["type"] == "dahai":
                decision = ours[entry["tiles_left"], len(entry["state"]["fuuros"])]
                assert NAMES[decision.played] == name(entry["actual"]["pai"])
                best = entry["details"][0]["q_value"]
                losses = {
                    name(each["action"]["pai"]): best - each["q_value"]
                    for each in entry["details"]
                    if each["action"]["type"] == "dahai"
                }
                yield decision, (hand, decision.event) in graded, losses


def main():
    rows = []
    for path in sorted(Path(sys.argv[1]).glob("*.json.gz")):
        for decision, graded, losses in discards(json.loads(gzip.decompress(path.read_bytes()))):
            # After a declared riichi Mortal rates only the tiles that keep the hand ready.
            names = (NAMES[tile] for o in decision.options for tile in (o.tile, KIND[o.tile]))
            first = next(losses[tile] for tile in names if tile in losses)
            rows.append((losses[NAMES[decision.played]] >= LARGE, graded, first))
    large, graded, first = map(np.array, zip(*rows, strict=True))
    print(f"{len(rows):,} discards, {large.sum()} of which lose {LARGE} or more")
    print(f"Those with a graded note: {graded[large].mean():.1%}")
    print(f"Graded notes that are among them: {large[graded].mean():.1%} of {graded.sum()}")
    print(f"Our first choice loses {first.mean():.3f} on average")


if __name__ == "__main__":
    main()
