"""The chance to deal in, and its reason."""

import pytest

from analyzer.engine.legal import legal_win
from parsers.model.events import Discard
from parsers.model.tiles import KIND
from tests.analyzer.review.reviewed import last_options, review_of, reviewed

# East's river is 9p 4m 2z and it is in riichi. South has since passed 3s; West is to discard.
RIICHI = (
    "0 pass 9p, 1 pass 3z, 2 pass 3z, 3 pass 3z, 0 pass 4m, 1 pass 7s, 2 pass 7s, 3 pass 7s, "
    "0 draw ?, 0 riichi 2z, 1 pass 3s, 2 pass 9m"
)


def against_riichi(hand):
    return last_options({2: hand}, RIICHI, indicator="1p")


@pytest.mark.parametrize(
    ("hand", "reasons"),
    [
        (
            "147m56p3s3555z6z27z",
            {
                "4m": "genbutsu",
                "2z": "genbutsu",
                "3s": "passed after the riichi",
                "1m": "suji",
                "7m": "suji",
                "6p": "half suji",
                "5p": "no suji",
                "3z": "honour, all four visible",
                "5z": "honour, three visible",
                "6z": "live honour",
            },
        ),
        ("123m123p78s11155z", {"8s": "kabe", "5z": "honour, two visible"}),
        ("123m123p18s11155z", {"8s": "one-chance"}),
    ],
)
def test_reasons_are_in_players_terms(hand, reasons):
    options = against_riichi(hand)
    assert {tile: options[tile].danger_reasons[0] for tile in reasons} == reasons


def test_danger_follows_the_known_order_of_classes():
    danger = {tile: o.danger[0] for tile, o in against_riichi("147m56p3s3555z6z27z").items()}
    assert danger["4m"] == danger["3s"] == 0
    assert 0 < danger["3z"] < danger["1m"] < danger["5p"]
    assert danger["5z"] < danger["6z"] < danger["5p"]
    assert 0.07 < danger["5p"] < 0.25


def test_the_last_honour_is_safe_once_thirteen_orphans_is_impossible():
    assert against_riichi("1111m567p345s355z")["3z"].danger[0] == 0


def test_a_tile_passed_without_riichi_is_safe_only_until_that_seats_next_discard():
    hands = {2: "123m456p3578s115z"}
    turn = "0 pass 9p, 1 pass 3s, 2 pass 9m"
    now = last_options(hands, turn)["3s"]
    later = last_options(hands, turn, "3 pass 9m, 0 pass 9p, 1 pass 9p, 2 pass 9m")["3s"]
    assert (now.danger[0], now.danger_reasons[0]) == (0, "passed this turn")
    assert later.danger[0] > 0


def test_a_riichi_is_tenpai_and_a_first_discard_hardly_is():
    east, south, west, _ = review_of({2: "147m56p3s3555z6z27z"}, RIICHI).decisions[-1].tenpai
    assert (east, west) == (1, None)
    assert south < 0.1


@pytest.mark.parametrize("preset", ["tenhou", "tenhou-sanma"])
def test_no_tile_that_could_be_won_on_is_called_safe(preset):
    game, review = reviewed(preset)
    decisions = iter(review.decisions)
    winning = 0
    for hand in range(len(game.hands)):
        for event, table in game.walk(hand):
            for option in next(decisions).options if isinstance(event, Discard) else ():
                after = table.copy()
                after.apply(Discard(event.seat, option.tile))
                for seat, danger in enumerate(option.danger):
                    river = [KIND[offer.tile] for offer in table.players[seat].river]
                    if seat == event.seat:
                        assert danger is None
                    elif KIND[option.tile] in river:
                        assert danger == 0
                    elif legal_win(game.family, after, seat):
                        winning += 1
                        assert 0 < danger < 1
    assert winning > 20
