"""A club player's rules of thumb for how dangerous a discard is."""

from analyzer.simulate.view import Opponent
from parsers.model.tiles import HONOURS, KIND, Kind

# Roughly the percent of ready hands that wait on a tile.
_HONOUR_BY_UNSEEN = (0, 1, 3, 6, 6)
_BY_NUMBER = (6, 8, 9, 12, 12, 12, 9, 8, 6)
_SUJI_BY_NUMBER = (2, 4, 5, 3, 3, 3, 5, 4, 2)


def riichi_danger(kind: Kind, opponent: Opponent, unseen: int) -> int:
    """Genbutsu are safe, and suji safer than the rest."""
    if kind in opponent.let_go:
        return 0
    if kind >= HONOURS:
        return _HONOUR_BY_UNSEEN[unseen]
    number = kind % 9
    partners = [kind + step for step in (-3, 3) if 0 <= number + step < 9]
    is_suji = opponent.let_go.issuperset(partners)
    return (_SUJI_BY_NUMBER if is_suji else _BY_NUMBER)[number]


def hong_kong_danger(kind: Kind, opponent: Opponent, unseen: int) -> int:
    """No tile is sure to pass, but open sets of one suit show which suit to hold back."""
    if kind >= HONOURS:
        return _HONOUR_BY_UNSEEN[unseen]
    suits = {KIND[meld.tiles[0]] // 9 for meld in opponent.melds} - {HONOURS // 9}
    if len(suits) == 1 and kind // 9 not in suits:
        return 1
    return 2 if kind in opponent.let_go else _BY_NUMBER[kind % 9]
