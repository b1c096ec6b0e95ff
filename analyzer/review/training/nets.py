"""The review's networks in PyTorch, each with its loss on some examples."""

# All English: training is for programmers.

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from analyzer.review.coach.danger import SHAPES, SUIT_MEANS, TINY
from analyzer.review.coach.forecasts import DEAL_IN, ENDINGS, OPPONENTS, READY_AT_DRAW
from analyzer.review.coach.grid import SUIT, Array, Features
from analyzer.review.coach.network import Weights
from analyzer.review.coach.placement import MOST_SEATS, orders
from parsers.model.tiles import KINDS

_SAMPLE = 50_000  # rows that set the scale of the inputs
_LEAST_SPREAD = 0.2  # so that a rare flag is not blown up
_FOR_POINTS = 0.5  # the weight of a squared error in points, beside the log loss of the ending
_FROM_LATER = 0.6  # λ: how much of a goal comes from beyond the next turn
_FOR_HELD = 0.3  # guessing the whole hidden hand teaches more than its wait alone


def floats(array: Array) -> Tensor:
    return torch.from_numpy(array).float()


def rows_of(examples: Array, rows: Array) -> Tensor:
    return torch.from_numpy(examples).index_select(0, torch.from_numpy(rows)).float()


class Layer(nn.Linear):
    def folded(self) -> tuple[Tensor, Tensor]:
        return self.weight, self.bias


class InputLayer(Layer):
    """Standardises its inputs through its weights, so that inference has nothing extra to do."""

    def __init__(self, examples: Array, size: int) -> None:
        super().__init__(examples.shape[-1], size)
        rows = examples.reshape(-1, examples.shape[-1])
        sample = floats(rows[:: len(rows) // _SAMPLE | 1])
        self.mean, self.spread = sample.mean(0), sample.std(0).clamp(min=_LEAST_SPREAD)

    def folded(self) -> tuple[Tensor, Tensor]:
        weight = self.weight / self.spread
        return weight, self.bias - weight @ self.mean

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, *self.folded())


class Net(nn.Module):
    counted = "label"  # the array that has a row for each example

    def count(self, examples: Features) -> int:
        return len(examples[self.counted])

    def prepare(self, examples: Features) -> None:
        """Before a pass through the examples."""

    def loss(self, examples: Features, rows: Array) -> Tensor:
        raise NotImplementedError

    def export(self) -> Weights:
        tensors: dict[str, Tensor] = dict(self.named_parameters(recurse=False))
        for name, layer in self.named_children():
            assert isinstance(layer, Layer)
            weight, bias = layer.folded()
            tensors |= {name: weight.T, f"{name}_bias": bias}
        return {name: value.detach().numpy().astype(np.float16) for name, value in tensors.items()}


class Perceptron(Net):
    def __init__(self, examples: Features, width: int, outputs: int = 1) -> None:
        super().__init__()
        self.first = InputLayer(examples["inputs"], width)
        self.second = Layer(width, width // 2)
        self.last = Layer(width // 2, outputs)

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.last(self.second(self.first(inputs).relu_()).relu_())
        return logits


class YesOrNo(Perceptron):
    def loss(self, examples: Features, rows: Array) -> Tensor:
        logits = self(rows_of(examples["inputs"], rows))[:, 0]
        return functional.binary_cross_entropy_with_logits(logits, rows_of(examples["label"], rows))


def _ending_losses(outputs: Tensor, chances: Tensor, shares: Tensor) -> Tensor:
    """For each row: how the hand ended, and what that brought. Both are as in `Forecasts`."""
    error = outputs[:, ENDINGS : 2 * ENDINGS] - shares / chances.clamp(min=1e-9)
    surprise = functional.cross_entropy(outputs[:, :ENDINGS], chances, reduction="none")
    return surprise + _FOR_POINTS * (chances * error.square()).sum(1)


def _as_ended(examples: Features, rows: Array) -> tuple[Tensor, Tensor]:
    chances = functional.one_hot(rows_of(examples["ending"], rows).long(), ENDINGS).float()
    return chances, chances * rows_of(examples["wins"], rows)[:, None]


class Forecast(Perceptron):
    """The hand that is left learns only from discards that passed; the others give the price."""

    counted = "ending"

    def __init__(self, examples: Features, width: int) -> None:
        super().__init__(examples, width, 2 * ENDINGS + OPPONENTS)

    def goals(self, examples: Features, rows: Array) -> tuple[Tensor, Tensor]:
        return _as_ended(examples, rows)

    def loss(self, examples: Features, rows: Array) -> Tensor:
        outputs, hit = (
            self(rows_of(examples["inputs"], rows)),
            rows_of(examples["hit"], rows).long(),
        )
        price = outputs[:, 2 * ENDINGS :].gather(1, hit.clamp(min=0)[:, None])[:, 0]
        # Deal-ins are one discard in a hundred, and would be drowned out.
        mispriced = 4 * _FOR_POINTS * (price - rows_of(examples["wins"], rows)).square()
        passed = _ending_losses(outputs, *self.goals(examples, rows))
        return torch.where(hit < 0, passed, mispriced).mean()


class SteadyForecast(Forecast):
    """It learns partly from its own forecast a turn later (TD(λ)), which leaves out much luck.

    That suits players who choose by nothing that the features lack, as bots do.
    """

    def prepare(self, examples: Features) -> None:
        every = np.arange(self.count(examples))
        with torch.no_grad():
            parts = np.array_split(every, len(every) // _SAMPLE + 1)
            outputs = torch.cat([self(rows_of(examples["inputs"], rows)) for rows in parts])
        chances = outputs[:, :ENDINGS].softmax(1)
        forecast = torch.stack([chances, chances * outputs[:, ENDINGS : 2 * ENDINGS]], 1)
        # Each turn has the opponents in an order of its own, so the columns are put by seat.
        columns = torch.arange(ENDINGS).repeat(len(every), 1)
        for first in range(DEAL_IN, READY_AT_DRAW, OPPONENTS):
            columns[:, first : first + OPPONENTS] = first + torch.from_numpy(examples["order"])
        columns = columns[:, None].expand(-1, 2, -1)
        ended = torch.stack(_as_ended(examples, every), 1)
        forecast, goals = (each.scatter(2, columns, each) for each in (forecast, ended))
        later = every + examples["next"]
        waiting = (later > every) & (examples["hit"][later] < 0)
        while len(rows := np.flatnonzero(waiting & ~waiting[later])):
            goals[rows] = forecast[later[rows]].lerp(goals[later[rows]], _FROM_LATER)
            waiting[rows] = False
        examples["goals"] = goals.gather(2, columns).numpy()

    def goals(self, examples: Features, rows: Array) -> tuple[Tensor, Tensor]:
        if "goals" not in examples:
            return _as_ended(examples, rows)
        goals = rows_of(examples["goals"], rows)
        return goals[:, 0], goals[:, 1]


class Moves(Perceptron):
    """An example is a moment, with a row for each way to call or declare. Doing nothing has 0."""

    def __init__(self, examples: Features, width: int) -> None:
        super().__init__(examples, width, 1 + 4 * ENDINGS)

    def loss(self, examples: Features, rows: Array) -> Tensor:
        ways, moment = _members(examples["sizes"], rows)
        outputs, sizes = self(rows_of(examples["inputs"], ways)), examples["sizes"][rows]
        label = torch.from_numpy(examples["label"][rows])  # 0 for nothing
        logits = functional.pad(_by_group(outputs[:, 0], torch.from_numpy(sizes)), (1, 0))
        way = torch.arange(len(ways)) - torch.from_numpy(np.cumsum(sizes) - sizes)[moment] + 1
        made, passed = way == label[moment], label[moment] == 0
        without, change = outputs[:, 1:].chunk(2, dim=1)
        ended = (each[moment] for each in _as_ended(examples, rows))
        losses = _ending_losses(without + made[:, None] * change, *ended)
        share = made + passed / torch.from_numpy(sizes)[moment]
        return functional.cross_entropy(logits, label) + 0.2 * (losses * share).sum() / len(rows)


class Placement(Perceptron):
    """An example is a position. Each order of the seats gets the sum of their scores for it."""

    def __init__(self, examples: Features, width: int) -> None:
        super().__init__(examples, width, MOST_SEATS)

    def loss(self, examples: Features, rows: Array) -> Tensor:
        scores, places = self(rows_of(examples["inputs"], rows)), examples["label"][rows]
        seats, total = (places >= 0).sum(1), torch.zeros(())
        for count in np.unique(seats).tolist():
            own, every = scores[seats == count][:, :count, :count], floats(orders(count))
            true = functional.one_hot(torch.from_numpy(places[seats == count, :count]), count)
            logits = own.flatten(1) @ every.flatten(1).T
            total = total + (logits.logsumexp(1) - (own * true).sum((1, 2))).sum()
        return total / len(rows)


class Waits(Net):
    """An example is one reading, with the ways and the true waits of several views of it."""

    counted = "views"

    def __init__(self, examples: Features, width: int) -> None:
        super().__init__()
        self.whole = InputLayer(examples["whole"], width)
        self.first = InputLayer(examples["tiles"], width)
        self.second = Layer(width, inner := width * 2 // 3)
        self.last = Layer(inner, len(SHAPES) + 2)
        self.crowding = nn.Parameter(torch.ones(1))
        self.of_riichi = "around" in examples
        if self.of_riichi:
            for name in ("suit", "own_suit", "all", "third", "fourth"):
                self.add_module(name, Layer(inner, inner))
            around = examples["around"][:_SAMPLE]
            self.around = InputLayer(np.concatenate([around, around[..., :1]], axis=-1), 24)
            self.shift = Layer(24, 1)
            nn.init.zeros_(self.shift.weight)
        with torch.no_grad():
            self.last.bias.copy_(torch.tensor([-3.0, -3.0, -4.5, -3.5, -4.5, -7.0, -1.0, -2.5]))

    def forward(self, tiles: Tensor, whole: Tensor) -> Tensor:
        own = self.second((self.first(tiles) + self.whole(whole)[:, None]).relu_()).relu()
        if self.of_riichi:
            layer = self.get_submodule
            suits = layer("suit")(floats(SUIT_MEANS) @ own).relu_()
            beside = layer("own_suit")(suits) + layer("all")(suits.mean(1))[:, None]
            own = own + layer("fourth")((layer("third")(own) + beside[:, SUIT]).relu_()).relu_()
        logits: Tensor = self.last(own)
        return logits

    def loss(self, examples: Features, rows: Array) -> Tensor:
        views, reading = _members(examples["views"], rows)
        outputs = self(rows_of(examples["tiles"], rows), rows_of(examples["whole"], rows))
        weights = outputs[..., : len(SHAPES)].clamp(max=30).exp().index_select(0, reading)
        mass = (weights * rows_of(examples["ways"], views)).sum(-1)
        total = mass.sum(-1, keepdim=True) + 1
        logits = (mass + 1e-12).log() - self.crowding.sigmoid() * total.log()
        if self.of_riichi:
            plain = (logits.exp() + TINY).log()[..., None]
            around = torch.cat([rows_of(examples["around"], views), plain], -1)
            logits = logits + self.shift(self.around(around).relu_())[..., 0]
        cross = functional.binary_cross_entropy_with_logits
        loss = cross(logits, rows_of(examples["label"], views), (mass > 0).float())
        if not self.training:
            return loss
        held = rows_of(examples["held"], rows).reshape(-1, KINDS, 1) >= torch.tensor([1, 2])
        return loss + _FOR_HELD * cross(outputs[..., len(SHAPES) :], held.float())


class Discards(Net):
    def __init__(self, examples: Features, width: int) -> None:
        super().__init__()
        inner = width * 2 // 3
        self.context = InputLayer(examples["context"], width)
        self.situation = Layer(width, width)
        self.first = InputLayer(examples["tiles"], width)
        self.second = Layer(width, inner)
        self.pooled = Layer(2 * inner + width, width)
        self.hand = Layer(width, inner)
        self.third = Layer(inner, inner)
        self.fourth = Layer(inner, inner)
        self.last = Layer(inner, 1)

    def forward(self, tiles: Tensor, context: Tensor, sizes: Tensor) -> Tensor:
        """[decision, candidate] scores. Those past the last candidate are minus infinity."""
        decision = torch.repeat_interleave(sizes)
        starts = sizes.cumsum(0) - sizes
        situation = self.context(context).relu_()
        own = self.first(tiles).add_(self.situation(situation).index_select(0, decision)).relu_()
        own = self.second(own).relu_()
        each = torch.arange(len(tiles))
        most, mean = (functional.embedding_bag(each, own, starts, mode=m) for m in ("max", "mean"))
        hand = self.pooled(torch.cat([most, mean, situation], 1)).relu_()
        beside = self.third(own).add_(self.hand(hand).index_select(0, decision)).relu_()
        return _by_group(self.last(own + self.fourth(beside).relu_())[:, 0], sizes)

    def scores(self, examples: Features, rows: Array) -> Tensor:
        sizes = examples["sizes"]
        tiles = rows_of(examples["tiles"], _members(sizes, rows)[0])
        context = rows_of(examples["context"], rows)
        scores: Tensor = self(tiles, context, torch.from_numpy(sizes[rows]))
        return scores

    def loss(self, examples: Features, rows: Array) -> Tensor:
        labels = torch.from_numpy(examples["label"][rows])
        return functional.cross_entropy(self.scores(examples, rows), labels)


def _by_group(scores: Tensor, sizes: Tensor) -> Tensor:
    """Groups that lie end to end as rows, filled up with minus infinity."""
    group = torch.repeat_interleave(sizes)
    place = torch.arange(len(scores)) - (sizes.cumsum(0) - sizes)[group]
    return torch.full((len(sizes), int(sizes.max())), -torch.inf).index_put((group, place), scores)


def _members(sizes: Array, groups: Array) -> tuple[Array, Tensor]:
    """The rows of some groups that lie end to end, and which of those groups each row is in."""
    chosen = sizes[groups]
    member_of = np.repeat(np.arange(len(groups)), chosen)
    shift = np.cumsum(sizes)[groups] - np.cumsum(chosen)
    return np.arange(chosen.sum()) + shift[member_of], torch.from_numpy(member_of)
