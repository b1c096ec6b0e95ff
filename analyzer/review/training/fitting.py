"""The training loop."""

# All English: training is for programmers.

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from analyzer.review.coach.grid import Features
from analyzer.review.coach.network import Weights
from analyzer.review.training.nets import Net
from analyzer.review.training.store import data_hash, joined, read_shard

_MOMENTUM = 0.9
_WARM_UP = 0.02  # of all steps


class Plan(NamedTuple):
    build: Callable[[Features, int], Net]
    width: int
    epochs: int
    batch: int
    decay: float
    at_once: int  # shards in memory
    rate: float = 0.02


def fit(name: str, plan: Plan, train: Sequence[Path], tune: Sequence[Path], seed: int) -> Weights:
    """Muon for the hidden layers and Adam for the rest, at a rate that falls to zero."""

    def read(shards: Sequence[Path]) -> Features:
        return joined(read_shard(shard, name) for shard in shards)

    torch.manual_seed(seed)
    random, kept_back, sample = np.random.default_rng(seed), read(tune), read(train[:2])
    net = plan.build(sample, plan.width)
    names = {key: array for key, array in sample.items() if key.endswith("_names")}
    del sample
    matrices = {p: torch.zeros_like(p) for p in net.parameters() if p.ndim == 2 and len(p) > 8}
    adam = torch.optim.Adam([p for p in net.parameters() if p not in matrices])
    groups, started = -(-len(train) // plan.at_once), time.monotonic()
    for epoch in range(plan.epochs):
        for group, chosen in enumerate(np.array_split(random.permutation(len(train)), groups)):
            examples = read([train[number] for number in chosen])
            net.prepare(examples)
            count = net.count(examples)
            batches = np.array_split(random.permutation(count), max(1, count // plan.batch))
            for step, rows in enumerate(batches):
                done = (epoch + (group + (step + 0.5) / len(batches)) / groups) / plan.epochs
                rate = plan.rate * min(done / _WARM_UP, 1 - done)
                net.zero_grad()
                torch.autograd.backward(net.loss(examples, np.sort(rows)))
                adam.param_groups[0]["lr"] = rate / 4
                adam.step()
                _muon_step(matrices, rate, plan.decay)
            del examples
        loss, spent = mean_loss(net, kept_back), time.monotonic() - started
        print(f"{name}, epoch {epoch + 1}: tuning loss {loss:.4f} ({spent:.0f} s)", flush=True)
    return net.export() | names | {"data": np.array(data_hash(train))}


def mean_loss(net: Net, examples: Features) -> float:
    count = net.eval().count(examples)
    with torch.no_grad():
        parts = np.array_split(np.arange(count), max(1, count // 512))
        losses = [net.loss(examples, rows).item() for rows in parts]
    net.train()
    return float(np.mean(losses))


def _muon_step(matrices: dict[torch.nn.Parameter, Tensor], rate: float, decay: float) -> None:
    """PyTorch's own Muon works in bfloat16, which is very slow on most processors."""
    with torch.no_grad():
        for matrix, momentum in matrices.items():
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            update = _orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
            matrix.mul_(1 - rate * decay).sub_(update, alpha=rate)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """The Newton-Schulz iteration of Jordan and others, 2024."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        mixed = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, mixed, matrix, beta=3.4445)
    return matrix
