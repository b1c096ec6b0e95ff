"""The networks of `riichi.network` in PyTorch, each with its loss on some examples."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from analyzer.review.riichi.danger import SHAPES
from analyzer.review.riichi.grid import Array, Features
from analyzer.review.riichi.network import Weights

_SAMPLE = 50_000  # rows that set the scale of the inputs
_LEAST_SPREAD = 0.2  # so that a rare flag is not blown up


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
    def count(self, examples: Features) -> int:
        raise NotImplementedError

    def loss(self, examples: Features, rows: Array) -> Tensor:
        raise NotImplementedError

    def export(self) -> Weights:
        tensors: dict[str, Tensor] = dict(self.named_parameters(recurse=False))
        for name, layer in self.named_children():
            assert isinstance(layer, Layer)
            weight, bias = layer.folded()
            tensors |= {name: weight.T, f"{name}_bias": bias}
        return {name: value.detach().numpy().astype(np.float16) for name, value in tensors.items()}


class YesOrNo(Net):
    def __init__(self, name: str, examples: Features, width: int, outputs: int = 1) -> None:
        super().__init__()
        self.name = name
        self.first = InputLayer(examples[name], width)
        self.second = Layer(width, width // 2)
        self.last = Layer(width // 2, outputs)
        with torch.no_grad():
            self.last.bias.fill_(floats(examples[f"{name}_label"][:_SAMPLE]).mean().logit(1e-3))

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.last(self.second(self.first(inputs).relu_()).relu_())
        return logits

    def count(self, examples: Features) -> int:
        return len(examples[self.name])

    def loss(self, examples: Features, rows: Array) -> Tensor:
        logits = self(rows_of(examples[self.name], rows))[:, 0]
        labels = rows_of(examples[f"{self.name}_label"], rows)
        return functional.binary_cross_entropy_with_logits(logits, labels)


class Waits(YesOrNo):
    """An example is one reading, with the ways and the true waits of several views of it."""

    def __init__(self, examples: Features, width: int) -> None:
        super().__init__("waits", examples, width, len(SHAPES))
        self.crowding = nn.Parameter(torch.ones(1))
        with torch.no_grad():
            self.last.bias.copy_(torch.tensor([-3.0, -3.0, -4.5, -3.5, -4.5, -7.0]))

    def loss(self, examples: Features, rows: Array) -> Tensor:
        views, reading = _members(examples["waits_views"], rows)
        tiles = rows_of(examples["waits"], rows)
        weights = self(tiles.flatten(0, 1)).exp().unflatten(0, tiles.shape[:2])
        mass = (weights.index_select(0, reading) * rows_of(examples["waits_ways"], views)).sum(-1)
        total = mass.sum(-1, keepdim=True) + 1
        logits = (mass + 1e-12).log() - self.crowding.sigmoid() * total.log()
        labels = rows_of(examples["waits_label"], views)
        return functional.binary_cross_entropy_with_logits(logits, labels, (mass > 0).float())


class Discards(Net):
    def __init__(self, examples: Features, width: int) -> None:
        super().__init__()
        inner = width * 2 // 3
        self.context = InputLayer(examples["discard_context"], inner)
        self.situation = Layer(inner, width)
        self.first = InputLayer(examples["discard"], width)
        self.second = Layer(width, inner)
        self.pooled = Layer(3 * inner, inner)
        self.hand = Layer(inner, inner)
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
        scores = self.last(own + self.fourth(beside).relu_())[:, 0]
        table = torch.full((len(sizes), int(sizes.max())), -torch.inf)
        return table.index_put((decision, each - starts[decision]), scores)

    def count(self, examples: Features) -> int:
        return len(examples["discard_sizes"])

    def scores(self, examples: Features, rows: Array) -> Tensor:
        sizes = examples["discard_sizes"]
        tiles = rows_of(examples["discard"], _members(sizes, rows)[0])
        context = rows_of(examples["discard_context"], rows)
        scores: Tensor = self(tiles, context, torch.from_numpy(sizes[rows]))
        return scores

    def loss(self, examples: Features, rows: Array) -> Tensor:
        labels = torch.from_numpy(examples["discard_label"][rows])
        return functional.cross_entropy(self.scores(examples, rows), labels)


def _members(sizes: Array, groups: Array) -> tuple[Array, Tensor]:
    """The rows of some groups that lie end to end, and which of those groups each row is in."""
    chosen = sizes[groups]
    member_of = np.repeat(np.arange(len(groups)), chosen)
    shift = np.cumsum(sizes)[groups] - np.cumsum(chosen)
    return np.arange(chosen.sum()) + shift[member_of], torch.from_numpy(member_of)
