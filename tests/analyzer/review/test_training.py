"""The examples that the models learn from, and the training itself."""

import numpy as np
import pytest
from msgspec.structs import replace

from analyzer.engine.legal import legal_win
from analyzer.review.riichi import network
from analyzer.review.riichi.danger import wait_chances
from analyzer.review.training import examples
from analyzer.review.training.games import Part, houou_games, part_of
from analyzer.review.training.store import stored
from parsers.model.events import Discard
from parsers.model.tiles import KIND
from tests.analyzer.review.reviewed import reviewed
from tests.simulated import simulated

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def learned_from(tmp_path_factory):
    game, models = reviewed()[0], network.load_models()
    made = examples.danger_examples(game)
    made |= examples.choice_examples(game, models.tenpai, models.waits)
    made |= examples.call_examples(game, models.tenpai, models.waits)
    return stored(tmp_path_factory.mktemp("examples"), [made])


def test_a_games_part_depends_on_its_first_deal_alone():
    record = simulated()
    assert part_of(record) is part_of(replace(record, source="b", hands=record.hands[:1]))
    parts = [part_of(replace(record, hands=(hand,))) for hand in record.hands]
    assert parts.count(Part.TRAIN) > len(parts) / 2


def test_real_parts_do_not_overlap(records):
    folder = records / "tenhou-xml"
    train, test = (
        {game.record.source for game in houou_games(folder, [part], every=100)}
        for part in (Part.TRAIN, Part.TEST)
    )
    assert len(train) > len(test) > 0
    assert not train & test


def test_the_danger_labels_are_the_referees_legal_rons():
    game = reviewed()[0]
    tables, wins = {}, 0
    for view, event, _, can_ron in examples.turns(game):
        if view.hand not in tables:
            tables = {view.hand: game.tables(view.hand)}
        for tile in view.legal:
            after = tables[view.hand][event - 1].copy()
            after.apply(Discard(view.seat, tile))
            for seat, waits in zip(view.opponents, can_ron, strict=True):
                label = waits >> KIND[tile] & 1
                assert label == (legal_win(game.family, after, seat) is not None)
                wins += label
    assert wins


def test_training_learns_is_seeded_and_matches_numpy(learned_from):
    torch = pytest.importorskip("torch")
    from analyzer.review.training.fitting import Plan, fit, mean_loss
    from analyzer.review.training.nets import Discards

    def trained():
        torch.manual_seed(1)
        net = Discards(learned_from, 24)
        before = mean_loss(net, learned_from)
        fit(net, learned_from, learned_from, Plan(3, 64, 0.05, 0), seed=1)
        assert mean_loss(net, learned_from) < 0.85 * before
        return net

    torch.set_num_threads(1)
    net = trained()
    weights = net.export()
    assert all(np.array_equal(weights[name], again) for name, again in trained().export().items())

    sizes = learned_from["discard_sizes"]
    inputs = (learned_from[name].astype(float) for name in ("discard", "discard_context"))
    shares = network.preferences(weights, *inputs, np.cumsum(sizes) - sizes)
    scores = net.scores(learned_from, np.arange(len(sizes))).detach()
    assert shares == pytest.approx(scores.softmax(1)[scores.isfinite()].numpy(), abs=0.01)


def test_the_wait_loss_is_that_of_the_numpy_chances(learned_from):
    pytest.importorskip("torch")
    from analyzer.review.training.nets import Waits

    net = Waits(learned_from, 16)
    weights, tiles = net.export(), learned_from["waits"].astype(float)
    shapes = np.exp(network.perceptron(weights, tiles)).repeat(learned_from["waits_views"], axis=0)
    chances = wait_chances(weights, shapes, learned_from["waits_ways"])
    expected = -np.log(np.where(learned_from["waits_label"], chances, 1 - chances)).mean()
    loss = net.loss(learned_from, np.arange(len(tiles))).item()
    assert loss == pytest.approx(expected, rel=0.01)
