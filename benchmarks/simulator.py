"""How the bots fare under each preset, and how fast they play: `python benchmarks/simulator.py`.

Every game is refereed again, and any finding is counted.
"""

import time
from collections import Counter, defaultdict

import typer

from analyzer import replay
from analyzer.simulate import simulate_game
from analyzer.simulate.styles import STYLES
from parsers.model.events import Call
from parsers.model.rules.presets import PRESETS


def measure(preset: str, games: int) -> None:
    total: Counter[str] = Counter()
    by_style: defaultdict[str, Counter[str]] = defaultdict(Counter)
    seconds = 0.0
    for number in range(games):
        styles = [*STYLES][: 3 if preset.endswith("sanma") else 4]
        first = number % len(styles)
        styles = styles[first:] + styles[:first]
        started = time.process_time()
        record = simulate_game(preset, f"{preset}-{number}", styles)
        seconds += time.process_time() - started
        game = replay(record)
        total["findings"] += len(game.findings)
        for hand, result in zip(record.hands, game.hands, strict=True):
            total.update(hands=1, won=bool(result.wins))
            for seat, style in enumerate(styles):
                by_style[style].update(
                    wins=any(win.seat == seat for win in result.wins),
                    deal_ins=any(win.source == seat != win.seat for win in result.wins),
                    calls=any(isinstance(e, Call) and e.seat == seat for e in hand.events),
                    riichi=seat in result.riichi_paid,
                )
    hands = total["hands"]
    print(
        f"{preset}: {games} games, {hands} hands, {total['won'] / hands:.0%} won, "
        f"{total['findings']} findings, {seconds / games:.2f} CPU s a game"
    )
    for style, counts in by_style.items():
        print(f"  {style:9}", "  ".join(f"{key} {n / hands:4.0%}" for key, n in counts.items()))


def main(games: int = 20) -> None:
    for preset in (*PRESETS, "tenhou-sanma"):
        measure(preset, games)


if __name__ == "__main__":
    typer.run(main)
