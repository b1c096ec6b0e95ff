"""The examples that the models learn from, and the training itself."""

import re
import subprocess
import sys
from importlib import import_module

import numpy as np
import pytest
from msgspec.structs import replace

import analyzer
from analyzer.engine.legal import legal_win
from analyzer.review.coach import danger, network, placement
from analyzer.review.coach.forecasts import ENDINGS, MOST_WINS, Forecasts
from analyzer.review.hong_kong.school import HONG_KONG
from analyzer.review.riichi.school import RIICHI
from analyzer.review.training.choice_examples import choice_examples
from analyzer.review.training.danger_examples import turns
from analyzer.review.training.first_examples import first_examples
from analyzer.review.training.games import Part, houou_sources, part_of, valid_games
from analyzer.review.training.simulated import simulated_sources
from parsers.model.events import Discard
from parsers.model.tiles import KIND
from tests.analyzer.review.reviewed import reviewed
from tests.simulated import simulated

pytestmark = pytest.mark.slow


def examples(game, school):
    """Of simulated games only a sample gives every kind, so this one is not marked as such."""
    game = analyzer.replay(replace(game.record, simulated=False))
    return first_examples(game, school) | choice_examples(game, school)


@pytest.fixture(scope="module")
def made():
    return examples(reviewed()[0], RIICHI)


@pytest.fixture
def nets():
    pytest.importorskip("torch").set_num_threads(1)
    return import_module("analyzer.review.training.nets")


def examples_of(made, model):
    return {key.split(".")[1]: array for key, array in made.items() if key.startswith(f"{model}.")}


def test_a_games_part_depends_on_its_first_deal_alone():
    record = simulated()
    assert part_of(record) is part_of(replace(record, source="b", hands=record.hands[:1]))
    parts = [part_of(replace(record, hands=(hand,))) for hand in record.hands]
    assert parts.count(Part.TRAIN) > len(parts) / 2


def test_real_parts_do_not_overlap(records):
    folder = records / "tenhou-xml"
    train, test = (
        {game.record.source for game in valid_games(houou_sources([folder], 100), [part])}
        for part in (Part.TRAIN, Part.TEST)
    )
    assert len(train) > len(test) > 0
    assert not train & test


def test_the_danger_labels_are_the_referees_legal_rons():
    game = reviewed()[0]
    tables, wins = {}, 0
    for view, event, _, can_ron, _ in turns(game):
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


@pytest.mark.parametrize(("preset", "school"), [("tenhou", RIICHI), ("hkos", HONG_KONG)])
def test_the_shipped_weights_name_the_features_that_they_are_given(preset, school):
    made, models = examples(reviewed(preset)[0], school), school.models
    names = {key: array for key, array in made.items() if key.endswith("_names")}
    names = {key: names[key] for key in names if school is RIICHI or not key.startswith("riichi")}
    assert {key.split(".")[0] for key in names} == {file.stem for file in models.folder.iterdir()}
    for key, array in names.items():
        model, part = key.split(".")
        assert models[model][part].tolist() == array.tolist(), key
        assert "games, sha256" in str(models[model]["data"])


def test_all_the_weights_stay_under_ten_megabytes():
    files = [file for school in (RIICHI, HONG_KONG) for file in school.models.folder.iterdir()]
    assert sum(file.stat().st_size for file in files) < 10**7


def test_the_games_for_hong_kong_are_valid_varied_and_played_once(tmp_path):
    sources = simulated_sources(tmp_path, 4, 0)
    games = list(valid_games(sources, list(Part)))
    assert len(games) == 4
    assert len({game.rules for game in games}) > 1
    assert all(game.record.simulated for game in games)
    written = [file.stat().st_mtime_ns for file in sorted(tmp_path.iterdir())]
    assert simulated_sources(tmp_path, 4, 0) == sources
    assert [file.stat().st_mtime_ns for file in sorted(tmp_path.iterdir())] == written


def test_a_forecast_is_labelled_with_the_hands_real_end(made):
    game, review = reviewed()
    found = examples_of(made, "forecast")
    hands = [(game.hands[decision.hand], decision.seat) for decision in review.decisions]
    wins = np.array([hand.deltas[seat] for hand, seat in hands]) / game.family.usual_win
    assert found["wins"] == pytest.approx(wins.clip(-MOST_WINS, MOST_WINS))
    endings = Forecasts(np.eye(ENDINGS)[found["ending"]], None)
    assert endings.win.tolist() == [any(w.seat == seat for w in h.wins) for h, seat in hands]
    assert (found["hit"] >= 0).sum() == len(review.deal_ins) > 0


def test_the_discard_network_is_the_same_in_numpy(made, nets):
    found = examples_of(made, "discard")
    net, sizes = nets.Discards(found, 24), found["sizes"]
    inputs = (found[name].astype(float) for name in ("tiles", "context"))
    shares = network.preferences(net.export(), *inputs, np.cumsum(sizes) - sizes)
    scores = net.scores(found, np.arange(len(sizes))).detach()
    assert shares == pytest.approx(scores.softmax(1)[scores.isfinite()].numpy(), rel=0.005)


@pytest.mark.parametrize("model", ["waits", "riichi_waits"])
def test_the_wait_loss_is_that_of_the_numpy_chances(made, nets, model):
    found = examples_of(made, model)
    net = nets.Waits(found, 18).eval()
    weights, tiles = net.export(), found["tiles"].astype(float)
    shapes = np.exp(danger.shape_logits(weights, tiles, found["whole"].astype(float)))
    odds = danger.wait_odds(weights, shapes.repeat(found["views"], axis=0), found["ways"])
    if "around" in found:
        odds = danger.riichi_odds(weights, odds, found["around"].astype(float))
    expected = -np.log(np.where(found["label"], odds, 1) / (1 + odds)).mean()
    assert net.loss(found, np.arange(len(tiles))).item() == pytest.approx(expected, rel=0.01)


def test_the_placement_loss_is_that_of_the_true_order(made, nets):
    found = examples_of(made, "placement")
    net = nets.Placement(found, 16)
    scores = network.perceptron(net.export(), found["inputs"][0].astype(float))
    chances = network.softmax((placement.orders(4) * scores).sum((1, 2)))
    (true,) = chances[(placement.orders(4).argmax(2) == found["label"][0]).all(1)]
    assert net.loss(found, np.array([0])).item() == pytest.approx(-np.log(true), rel=0.01)


@pytest.mark.usefixtures("nets")
def test_training_learns_is_seeded_and_keeps_the_weights_that_are_there(records, tmp_path):
    def train(out, *options):
        given = records / "tenhou-xml", "--every", 60, "--cache", tmp_path / "cache", "--out", out
        command = [sys.executable, "-m", "analyzer.review.training", *map(str, given), *options]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    first, second = tmp_path / "first", tmp_path / "second"
    losses = re.findall(r"discard, epoch \d: tuning loss ([\d.]+)", train(first))
    assert float(losses[-1]) < 1.5  # a blind choice has about 2.4
    assert {file.name for file in first.iterdir()} == {
        f.name for f in RIICHI.models.folder.iterdir()
    }
    assert train(first) == ""
    train(second, "--only", "tenpai")
    one, other = (network.Models(folder)["tenpai"] for folder in (first, second))
    assert all(np.array_equal(one[name], other[name]) for name in one)
