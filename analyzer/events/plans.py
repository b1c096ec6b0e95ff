"""Rounds for a fixed number of players, counted from 0, in which nobody meets twice."""

from collections import defaultdict
from collections.abc import Iterator

Round = list[list[int]]

# The first rounds of cyclic designs: each later one moves the players along their rings.
_FIRST_ROUNDS = {
    24: "3 9 20 21/5 10 19 22/0 8 16 23/4 7 11 13/12 15 17 18/1 2 6 14",
    28: "1 15 19 27/0 4 7 20/8 10 11 24/16 18 22 25/2 9 12 17/6 13 21 23/3 5 14 26",
    36: "5 17 25 33/3 16 28 34/6 14 27 35/15 22 30 32/4 11 19 21/0 8 10 26/2 9 12 18/"
    "13 20 23 29/1 7 24 31",
    40: "4 25 36 39/5 6 10 35/1 15 17 18/16 28 32 38/7 13 20 27/3 21 26 34/0 11 22 37/"
    "2 8 29 30/14 23 31 33/9 12 19 24",
}
_RINGS = 3
_POLYNOMIALS = {4: 0b111, 8: 0b1011, 16: 0b10011, 32: 0b100101}  # of the fields of these sizes


def known_plan(players: int, seats: int) -> list[Round]:
    """Empty where no construction is known."""
    if seats == 4 and players in _FIRST_ROUNDS:
        return list(_cyclic(players))
    tables = players // seats
    is_field = tables in _POLYNOMIALS or all(tables % factor for factor in range(2, seats))
    return list(_across_groups(tables, seats)) if is_field and tables >= seats else []


def _cyclic(players: int) -> Iterator[Round]:
    first = [[*map(int, table.split())] for table in _FIRST_ROUNDS[players].split("/")]
    ring = (players - 1) // _RINGS

    def moved(player: int, steps: int) -> int:
        at = player % ring
        # A ring of nine turns as two digits in base three, with no carry.
        new = (
            (at // 3 + steps // 3) % 3 * 3 + (at + steps) % 3 if ring == 9 else (at + steps) % ring
        )
        return player - at + new if player < _RINGS * ring else player

    return ([[moved(p, steps) for p in table] for table in first] for steps in range(ring))


def _across_groups(tables: int, seats: int) -> Iterator[Round]:
    """Each table takes one player of each group, and each group moves at its own speed."""

    def member(table: int, group: int, number: int) -> int:
        if tables not in _POLYNOMIALS:
            return (table + group * number) % tables
        doubled = number << 1 ^ (_POLYNOMIALS[tables] if 2 * number >= tables else 0)
        return table ^ (number if group & 1 else 0) ^ (doubled if group & 2 else 0)

    for number in range(tables):
        yield [[g * tables + member(t, g, number) for g in range(seats)] for t in range(tables)]
    if tables % seats == 0:
        yield [list(range(start, start + seats)) for start in range(0, tables * seats, seats)]


def with_even_winds(rounds: list[Round], seats: int) -> list[Round]:
    """In each run of as many rounds as there are seats, nobody has a wind twice."""
    runs = (rounds[start : start + seats] for start in range(0, len(rounds), seats))
    return [seated for run in runs for seated in _coloured(run, seats)]


def _coloured(rounds: list[Round], seats: int) -> list[Round]:
    """Players and tables are the two sides of a graph, and the winds colour its edges."""
    Node = int | tuple[int, int]
    by_wind: dict[Node, dict[int, Node]] = defaultdict(dict)
    for number, tables in enumerate(rounds):
        for at, players in enumerate(tables):
            for player in players:
                table = number, at
                his, its = (
                    next(wind for wind in range(seats) if wind not in by_wind[node])
                    for node in (player, table)
                )
                # Exchanging the two winds along a path frees the player's at this table.
                path: list[Node] = [table]
                while (step := by_wind[path[-1]].get(his if len(path) % 2 else its)) is not None:
                    path.append(step)
                exchanged = {his: its, its: his}
                for node in path:
                    by_wind[node] = {exchanged.get(w, w): to for w, to in by_wind[node].items()}
                by_wind[player][his], by_wind[table][his] = table, player
    return [
        [
            sorted(table, key=_wind_at(by_wind[number, at]).__getitem__)
            for at, table in enumerate(ts)
        ]
        for number, ts in enumerate(rounds)
    ]


def _wind_at(table: dict[int, int | tuple[int, int]]) -> dict[object, int]:
    return {player: wind for wind, player in table.items()}
