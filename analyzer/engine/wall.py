"""A known wall: where the dice break it, and which tile comes next.

A record lists the wall stack by stack, top tile first, in the order of drawing: from the right end
of the dealer's side, on to the side at the dealer's left, and so round. Without dice, the list
starts at the break.
"""

from collections import deque
from collections.abc import Sequence

from parsers.model.tiles import Tile, Tiles


class Wall:
    def __init__(self, tiles: Tiles, dice: Sequence[int] | None, seats: int) -> None:
        start = _break(len(tiles), sum(dice), seats) if dice else 0
        self._from_break = tiles[start:] + tiles[:start]
        self._left = deque(self._from_break)
        self._last_stack_whole = True

    def __len__(self) -> int:
        return len(self._left)

    def deal(self, dealer: int, seats: int) -> tuple[Tiles, ...]:
        """Four tiles each, three times over, and then one each."""
        hands: list[list[Tile]] = [[] for _ in range(seats)]
        for count in (4, 4, 4, 1):
            for turn in range(seats):
                hands[(dealer + turn) % seats] += [self.draw() for _ in range(count)]
        return tuple(map(tuple, hands))

    def draw(self) -> Tile:
        return self._left.popleft()

    def replacement(self) -> Tile:
        """The next tile from the far end, the top of a stack before its bottom."""
        tile = self._left.pop()
        if self._last_stack_whole and self._left:
            tile, self._left[-1] = self._left[-1], tile
        self._last_stack_whole = not self._last_stack_whole
        return tile

    def stack_from_far_end(self, number: int) -> tuple[Tile, Tile]:
        """The top and bottom tile of a stack as it was built, counting from 0."""
        return self._from_break[-2 * number - 2], self._from_break[-2 * number - 1]


def _break(size: int, thrown: int, seats: int) -> int:
    # The throw picks a side in turn order, which runs against the order of drawing.
    sides_on = -(thrown - 1) % seats
    return (sides_on * (size // seats) + 2 * thrown) % size
