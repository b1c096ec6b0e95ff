"""The training loop."""

# All English: training is for programmers.

import time
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from analyzer.review.riichi.grid import Features
from analyzer.review.training.nets import Net

_MOMENTUM = 0.9
_WARM_UP = 0.02  # of all steps


class Plan(NamedTuple):
    epochs: int
    batch: int
    rate: float
    decay: float


def fit(net: Net, train: Features, tune: Features, plan: Plan, seed: int) -> None:
    """Muon for the hidden layers and Adam for the rest, at a rate that falls to zero."""
    matrices = {p: torch.zeros_like(p) for p in net.parameters() if p.ndim == 2 and len(p) > 8}
    adam = torch.optim.Adam([p for p in net.parameters() if p not in matrices])
    random, count = np.random.default_rng(seed), net.count(train)
    batches = max(1, count // plan.batch)
    for epoch in range(plan.epochs):
        for step, rows in enumerate(np.array_split(random.permutation(count), batches)):
            done = (epoch * batches + step + 0.5) / (plan.epochs * batches)
            rate = plan.rate * min(done / _WARM_UP, 1 - done)
            net.zero_grad()
            torch.autograd.backward(net.loss(train, np.sort(rows)))
            adam.param_groups[0]["lr"] = rate / 4
            adam.step()
            _muon_step(matrices, rate, plan.decay)
        spent = time.process_time()
        print(f"  epoch {epoch + 1}: tuning loss {mean_loss(net, tune):.4f} ({spent:.0f} s)")


def mean_loss(net: Net, examples: Features) -> float:
    count = net.count(examples)
    with torch.no_grad():
        parts = np.array_split(np.arange(count), max(1, count // 512))
        return float(np.mean([net.loss(examples, rows).item() for rows in parts]))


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
