"""The `mahjong` package scores the same seeded random wins."""

import random
from collections import Counter

import pytest
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, HandConstants, OptionalRules
from mahjong.meld import Meld as TheirMeld

from analyzer.hands.winning import Circumstance, WinningHand
from analyzer.riichi.scoring import score
from parsers.model.events import Meld, MeldKind
from parsers.model.patterns import YAKU, YAKUMAN
from parsers.model.rules import RiichiRules
from parsers.model.tiles import ORPHANS, TERMINALS, parse_tiles

pytestmark = pytest.mark.slow

# The kinds that pungs and pairs are made of, and those that chows start on.
CHOWS = [kind for kind in range(27) if kind % 9 < 7]
STYLES = [
    (range(34), CHOWS),
    (range(34), CHOWS),
    (range(9), range(7)),
    ([*range(9, 18), *range(27, 34)], range(9, 16)),
    (ORPHANS, [0, 6, 9, 15, 18, 24]),
    (TERMINALS, [0, 6, 9, 15, 18, 24]),
    (range(27, 34), CHOWS),
    ([*range(27, 31), 4], [0]),
    ([1, 10, 19, 4, 13, 22], [1, 10, 19]),
    (range(27), [0, 3, 6]),
    (parse_tiles("23468s6z"), [19]),
]
PUNG_MELDS = [MeldKind.PUNG, MeldKind.KONG, MeldKind.ADDED_KONG, MeldKind.CONCEALED_KONG]


def random_tiles(rng):
    kinds, firsts = rng.choice(STYLES)
    luck = rng.random()
    if luck < 0.01:
        return [*ORPHANS, rng.choice(ORPHANS)], []
    if luck < 0.02:
        return [*parse_tiles("1112345678999m"), rng.randrange(9)], []
    if luck < 0.1 and len(kinds) >= 7:
        return rng.sample(kinds, 7) * 2, []
    chow_rate, meld_rate = rng.choice([0, 0.3, 0.6, 0.9]), rng.choice([0, 0, 0.4, 0.9])
    tiles, melds = [rng.choice(kinds)] * 2, []
    for _ in range(4):
        if rng.random() < chow_rate:
            first = rng.choice(firsts)
            kind, group = MeldKind.CHOW, (first, first + 1, first + 2)
        else:
            kind, group = rng.choice(PUNG_MELDS), (rng.choice(kinds),) * 3
        if rng.random() < meld_rate:
            melds.append(Meld(kind, group + group[:1] * ("kong" in kind)))
        else:
            tiles += group
    return tiles, melds


def random_circumstances(rng, melds, self_drawn, dealer):
    possible = [None, None, None, Circumstance.LAST_TILE]
    if not self_drawn:
        possible.append(Circumstance.ROBBING_KONG)
    elif any(len(meld.tiles) == 4 for meld in melds):
        possible.append(Circumstance.KONG_REPLACEMENT)
    elif not melds and rng.random() < 0.03:
        return {Circumstance.HEAVENLY if dealer else Circumstance.EARTHLY}
    found = {rng.choice(possible)} - {None}
    if all(meld.kind is MeldKind.CONCEALED_KONG for meld in melds) and rng.random() < 0.5:
        found.add(rng.choice([Circumstance.RIICHI, Circumstance.DOUBLE_RIICHI]))
        if Circumstance.KONG_REPLACEMENT not in found and rng.random() < 0.3:
            found.add(Circumstance.IPPATSU)
    return found


def random_win(rng):
    while True:
        tiles, melds = random_tiles(rng)
        if max(Counter(sum((meld.tiles for meld in melds), tuple(tiles))).values()) <= 4:
            break
    rng.shuffle(tiles)
    self_drawn, seat_wind = rng.random() < 0.5, rng.randrange(4)
    return WinningHand(
        concealed=tuple(tiles[1:]),
        tile=tiles[0],
        melds=tuple(melds),
        self_drawn=self_drawn,
        seat_wind=seat_wind,
        round_wind=rng.randrange(4),
        indicators=tuple(rng.sample(range(34), rng.randint(1, 3))),
        ura=(rng.randrange(34),),
        circumstances=frozenset(random_circumstances(rng, melds, self_drawn, seat_wind == 0)),
    )


def their_score(hand, rules):
    used = Counter()

    def numbered(kinds):
        for kind in kinds:
            yield 4 * kind + used[kind]
            used[kind] += 1

    tiles = list(numbered((hand.tile, *hand.concealed)))
    melds = []
    for meld in hand.melds:
        own = sorted(numbered(meld.tiles))
        sort = {MeldKind.CHOW: TheirMeld.CHI, MeldKind.PUNG: TheirMeld.PON}.get(
            meld.kind, TheirMeld.KAN
        )
        melds.append(TheirMeld(sort, own, opened=meld.kind is not MeldKind.CONCEALED_KONG))
        tiles += own
    has = hand.circumstances.__contains__
    config = HandConfig(
        is_tsumo=hand.self_drawn,
        is_riichi=has("riichi") or has("double_riichi"),
        is_daburu_riichi=has("double_riichi"),
        is_ippatsu=has("ippatsu"),
        is_rinshan=has("kong_replacement"),
        is_chankan=has("robbing_kong"),
        is_haitei=has("last_tile") and hand.self_drawn,
        is_houtei=has("last_tile") and not hand.self_drawn,
        is_tenhou=has("heavenly"),
        is_chiihou=has("earthly"),
        player_wind=27 + hand.seat_wind,
        round_wind=27 + hand.round_wind,
        options=OptionalRules(
            has_open_tanyao=rules.open_tanyao,
            has_double_yakuman=rules.double_yakuman,
            kiriage=rules.kiriage,
            kazoe_limit=HandConstants.KAZOE_LIMITED
            if rules.counted_yakuman
            else HandConstants.KAZOE_SANBAIMAN,
        ),
    )
    return HandCalculator.estimate_hand_value(
        tiles,
        tiles[0],
        melds,
        [4 * kind for kind in hand.indicators],
        config,
        ura_dora_indicators=[4 * kind for kind in hand.ura],
    )


@pytest.mark.parametrize(
    "rules",
    [
        RiichiRules(),
        RiichiRules(open_tanyao=False, double_yakuman=True, kiriage=True, counted_yakuman=False),
    ],
)
def test_random_wins_are_worth_the_same(rules):
    rng = random.Random(rules.kiriage)
    seen = set()
    for _ in range(8000):
        hand = random_win(rng)
        if rules.double_yakuman and Circumstance.HEAVENLY in hand.circumstances:
            continue  # we let any of the dealer's tiles be the last, as Mahjong Soul does
        ours, theirs = score(hand, rules), their_score(hand, rules)
        assert theirs.error == (None if ours.legal else "no_yaku"), hand
        if not ours.legal:
            continue
        seen.update(item.id for item in ours.patterns)
        # The largest share that any one player pays.
        shares = 2 if hand.self_drawn else 4 if hand.seat_wind else 6
        assert -(-ours.unit * shares // 100) * 100 == theirs.cost["main"], hand
        assert ours.han == theirs.han, hand
        assert ours.fu == theirs.fu, hand
        closed = all(meld.kind is MeldKind.CONCEALED_KONG for meld in hand.melds)
        their_han = [yaku.han_closed if closed else yaku.han_open for yaku in theirs.yaku]
        assert sorted(item.amount for item in ours.patterns) == sorted(their_han), hand
    left_out = {"renhou", "tenhou"} if rules.double_yakuman else {"renhou"}
    assert seen >= {*YAKU, *YAKUMAN} - left_out
