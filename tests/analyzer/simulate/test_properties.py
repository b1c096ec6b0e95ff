"""What holds for every simulated game, under every preset."""

from collections import Counter

import pytest
from msgspec.structs import replace

import parsers
from analyzer import replay
from analyzer.simulate.samples.tenhou_xml import to_xml
from parsers.model.events import Deal, Draw, Win
from tests.simulated import EVERY_PRESET, RIICHI, simulated

pytestmark = pytest.mark.slow


def game_of(preset):
    """Another seed for each preset, since many of them would play the same walls alike."""
    return simulated(preset, EVERY_PRESET.index(preset) + 1)


def results(game):
    hands = [
        (h.start, h.deltas, [(w.seat, w.value.han, w.points) for w in h.wins]) for h in game.hands
    ]
    return game.findings, hands, game.standing


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_a_game_is_valid_finished_and_fully_checked(preset):
    record = game_of(preset)
    game = replay(record)
    assert (game.findings, game.unchecked, game.finished) == ((), (), True)
    assert record.simulated
    assert (record.final_scores, record.final_results) == (
        game.standing.scores,
        game.standing.results,
    )
    wins = [event for hand in record.hands for event in hand.events if isinstance(event, Win)]
    assert wins
    assert all(win.points and win.deltas for win in wins)
    assert all(hand.dice and hand.wall for hand in record.hands)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_tiles_are_conserved(preset):
    game = replay(game_of(preset))
    for number, hand in enumerate(game.record.hands):
        deal = hand.events[0]
        assert isinstance(deal, Deal)
        taken = Counter(tile for tiles in deal.hands for tile in tiles)
        taken.update(event.tile for event in hand.events if isinstance(event, Draw))
        *_, (_, table) = game.walk(number)
        lying = Counter()
        for player in table.players:
            lying.update([*player.tiles, *player.bonus])
            lying.update(tile for meld in player.melds for tile in meld.tiles)
            lying.update(offer.tile for offer in player.river if offer.taken_by is None)
        assert lying == taken
        assert taken + Counter(table.indicators) <= Counter(hand.wall) == Counter(game.family.tiles)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_points_are_conserved(preset):
    record = game_of(preset)
    total = record.rules.start_points * record.rules.seats
    assert {sum(hand.scores) + 1000 * hand.sticks for hand in record.hands} == {total}
    if getattr(record.rules, "leftover_sticks", "first") == "first":
        assert sum(record.final_scores) == total
        assert sum(record.final_results) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("preset", EVERY_PRESET)
def test_our_json_keeps_everything(preset):
    record = game_of(preset)
    data = parsers.dumps(record)
    (back,) = parsers.read_bytes(data)
    assert replace(back, source="") == record
    assert parsers.dumps(back) == data


@pytest.mark.parametrize("to", ["mjai", "tenhou-json"])
@pytest.mark.parametrize("preset", RIICHI)
def test_an_export_replays_to_the_same_results(preset, to):
    record = game_of(preset)
    (back,) = parsers.read_bytes(parsers.dumps(record, to))
    assert results(replay(back)) == results(replay(record))


def test_tenhou_xml_replays_to_the_same_results():
    game = replay(game_of("tenhou"))
    (back,) = parsers.read_bytes(to_xml(game))
    assert results(replay(back)) == results(game)
