"""The training loop: on a GPU if there is one, with checkpoints, and within a time limit."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_CHECKPOINT_SECONDS = 600
_WARM_UP = 0.04
_UNTIMED_STEPS = 5
_REPORTS = 4


@dataclass(frozen=True)
class Schedule:
    """The learning rate falls to zero at whichever limit comes first."""

    steps: int
    minutes: float = math.inf
    averaged_with: float = math.inf
    """The share of training whose weights are averaged with the last, to undo some overfitting."""


def half_precision() -> torch.autocast:
    """Products in bfloat16, where that is faster."""
    is_faster = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(DEVICE.type, torch.bfloat16, is_faster)


def save(state: object, path: Path) -> None:
    torch.save(state, f"{path}.part")
    Path(f"{path}.part").replace(path)


def is_finished(checkpoint: Path) -> bool:
    return checkpoint.exists() and torch.load(checkpoint, map_location="cpu", mmap=True)[0] >= 1


def saved_weights(checkpoint: Path) -> dict[str, Tensor]:
    return torch.load(checkpoint, map_location="cpu")[1]


def _optimiser(network: nn.Module, rates: dict[str, float]) -> torch.optim.Optimizer:
    groups = {prefix: [] for prefix in rates}
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            groups[next(filter(name.startswith, rates))].append(weight)
    return torch.optim.AdamW(
        [{"params": weights} for weights in groups.values()],
        betas=(0.9, 0.98),
        weight_decay=0.02,
        fused=True,
    )


def _average(network: nn.Module, progress: float, path: Path) -> None:
    """Keeps the weights when it is first called, and at the end takes the mean with them."""
    state = network.state_dict()
    if not path.exists():
        save(state, path)
    if progress >= 1:
        early = torch.load(path, map_location=DEVICE)
        for name, weight in network.named_parameters():
            weight.data = (state[name] + early[name]) / 2
        path.unlink()


def train(
    network: nn.Module,
    loss: Callable[[float], Tensor],
    rates: dict[str, float],
    schedule: Schedule,
    checkpoint: Path,
    report: Callable[[], Sequence[str]] = tuple,
) -> None:
    """Go on from `checkpoint`, if it exists, until the schedule ends.

    `loss` draws a batch, given the share of training that is done. A weight learns at the first
    of `rates` that its name starts with. `report` gives lines on held-out data.
    """
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high" if DEVICE.type == "cuda" else "highest")
    # This kind of attention is compiled anew for each shape of batch.
    torch.backends.cuda.enable_cudnn_sdp(False)
    optimiser = _optimiser(network.to(DEVICE), rates)
    weights = [weight for group in optimiser.param_groups for weight in group["params"]]
    progress, steps, losses = 0.0, 0, []
    if checkpoint.exists():
        progress, state, moments = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(state)
        if moments:
            optimiser.load_state_dict(moments)
    torch.manual_seed(round(1e6 * progress))
    network.train()
    resumed = progress
    started = saved = time.monotonic()
    while progress < 1:
        factor = min((progress + 1 / schedule.steps) / _WARM_UP, 1 - progress)
        for group, rate in zip(optimiser.param_groups, rates.values(), strict=True):
            group["lr"] = rate * factor
        value = loss(progress)
        value.backward()
        nn.utils.clip_grad_norm_(weights, 2.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(value.detach())

        steps, now, before = steps + 1, time.monotonic(), progress
        # A GPU's first steps load its kernels, and would use up the warm-up.
        started = now if steps <= _UNTIMED_STEPS else started
        progress = resumed + max(steps / schedule.steps, (now - started) / 60 / schedule.minutes)
        if progress >= schedule.averaged_with:
            _average(network, progress, checkpoint.with_suffix(".early"))
        if progress >= 1 or now - saved > _CHECKPOINT_SECONDS:
            moments = optimiser.state_dict() if progress < 1 else None
            save((progress, network.state_dict(), moments), checkpoint)
            saved = now
        if int(progress * _REPORTS) > int(before * _REPORTS):
            mean, losses = torch.stack(losses).mean(), []
            head = f"{checkpoint.stem} {progress:.0%}, {steps} steps, {now - started:.0f} s"
            network.eval()
            with torch.no_grad():
                print(f"{head}: loss {mean:.3f}", *report(), sep="\n  ", flush=True)
            network.train()
    network.eval()
    # The setting would change the arithmetic of the rest of the process.
    torch.set_flush_denormal(False)
