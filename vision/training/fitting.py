"""The training loop. It resumes from its checkpoint, and exports ONNX as it goes."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from vision.arrays import Floats, Pixels
from vision.finder import finder_input
from vision.networks.crops import classifier_input
from vision.training import models, onnx_files, samples
from vision.training.corners import Corners
from vision.training.drawing.materials import Materials

_CHECKPOINT_STEPS = 250
_WARM_UP_STEPS = 60
_AVERAGED_STEPS = 8
_COOLING = 0.8  # the share of the steps over which the learning rate falls
# Twice as fast where the processor has it, and far slower where it is emulated.
_BFLOAT = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


@dataclass(frozen=True)
class Recipe:
    name: str
    build: Callable[[], nn.Module]
    losses: Callable[[Tensor, Tensor], models.Losses]
    cut: samples.Sampler
    prepare: Callable[[Pixels], Floats]
    batch: int
    hardest: int | None = None  # how many of each batch to learn from, if not all
    corners: bool = False  # whether drawn corners are added to each batch


FINDER = Recipe(
    "finder", models.finder, models.finder_losses, samples.finder_patches, finder_input, 32
)
CLASSIFIER = Recipe(
    "classifier",
    models.classifier,
    models.classifier_losses,
    samples.classifier_crops,
    classifier_input,
    320,
    hardest=128,
)
COUNTER = Recipe(
    "counter",
    models.counter,
    models.counter_losses,
    samples.counter_crops,
    classifier_input,
    48,
    corners=True,
)


class _Muon:
    """Momentum with orthogonalised steps, which needs far fewer samples than Adam here.

    PyTorch's own takes only matrices and always works in bfloat16.
    """

    def __init__(self, weights: list[nn.Parameter]) -> None:
        self.weights = weights
        self.momenta = [torch.zeros(weight.shape) for weight in weights]

    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.08)
            step = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            step = (step / (step.norm() + 1e-7)).to(torch.bfloat16 if _BFLOAT else torch.float32)
            for _ in range(4):
                gram = step @ step.T
                step = 3.4445 * step + (-4.775 * gram + 2.0315 * gram @ gram) @ step
            weight.data.mul_(1 - rate * 0.03).sub_(step.float().view(weight.shape), alpha=rate)


def _answers(model: nn.Module, inputs: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16, enabled=_BFLOAT):
        answers: Tensor = model(inputs)
    return answers.float()


def _hardest(losses: models.Losses, count: int) -> tuple[Tensor, Tensor]:
    """Priority sampling: mostly the samples with something to teach, weighted to stay unbiased."""
    errors = torch.stack([*losses.values()]).sum(0)
    priorities, chosen = (errors / (1 - torch.rand_like(errors))).topk(count + 1)
    weights = (priorities[-1] / errors[chosen[:-1]]).clamp(min=1)
    return chosen[:-1], weights / len(errors)


def _with_corners(
    rng: np.random.Generator, batches: Iterator[samples.Samples], corners: Corners
) -> Iterator[samples.Samples]:
    for pictures, labels in batches:
        crops, counts = corners.batch(rng)
        yield np.concatenate([pictures, crops]), np.concatenate([labels, counts])


def _next_batch(
    recipe: Recipe, batches: Iterator[samples.Samples], averaged: nn.Module
) -> tuple[Tensor, Tensor, Tensor]:
    """Inputs, targets and the weight of each."""
    pictures, labels = next(batches)
    inputs, targets = torch.from_numpy(recipe.prepare(pictures)), torch.from_numpy(labels)
    inputs = inputs.contiguous(memory_format=torch.channels_last)
    if recipe.hardest is None:
        return inputs, targets, torch.full((len(inputs),), 1 / len(inputs))
    with torch.no_grad():
        losses = recipe.losses(_answers(averaged, inputs), targets)
        chosen, shares = _hardest(losses, recipe.hardest)
    return inputs[chosen], targets[chosen], shares


def fit(recipe: Recipe, work: Path, steps: int, seed: int, start: Path | None) -> Path:
    """Train on the scenes under `work` until `steps` are done; return the ONNX file.

    `start` is a folder of earlier models to go on from.
    """
    torch.manual_seed(seed)
    model = recipe.build()
    if start and (start / f"{recipe.name}.onnx").exists():
        pictures, _ = next(
            samples.batches(np.random.default_rng(seed), work / "scenes", recipe.cut, recipe.batch)
        )
        example = torch.from_numpy(recipe.prepare(pictures))
        onnx_files.restore(model, example, start / f"{recipe.name}.onnx")
    for kernel in (weight for weight in model.parameters() if weight.ndim == 4):
        kernel.data = kernel.data.contiguous(memory_format=torch.channels_last)
    hidden = [weight for weight in model.parameters() if weight.ndim > 1][1:-1]
    rest = [weight for weight in model.parameters() if all(weight is not h for h in hidden)]
    muon, adam = _Muon(hidden), torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01)
    checkpoint, onnx, done = work / f"{recipe.name}.pt", work / f"{recipe.name}.onnx", 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint)
        model.load_state_dict(weights)
        adam.load_state_dict(moments)
    # The running average is what ships: it is steadier than the last step's weights.
    mean = AveragedModel(
        model, avg_fn=lambda old, new, _: 0.96 * old + 0.04 * new, use_buffers=True
    ).eval()
    rng = np.random.default_rng([seed, done])
    batches = samples.batches(rng, work / "scenes", recipe.cut, recipe.batch)
    if recipe.corners:
        batches = _with_corners(rng, batches, Corners(Materials(work / "materials")))
    totals: defaultdict[str, float] = defaultdict(float)
    background = ThreadPoolExecutor(1, initializer=torch.set_flush_denormal, initargs=(True,))
    next_batch = background.submit(_next_batch, recipe, batches, mean)
    for step in range(done + 1, steps + 1):
        inputs, targets, shares = next_batch.result()
        if step % _AVERAGED_STEPS == 0:
            mean.update_parameters(model)
        next_batch = background.submit(_next_batch, recipe, batches, mean)
        errors = recipe.losses(_answers(model, inputs), targets)
        losses = {name: (error * shares).sum() for name, error in errors.items()}
        model.zero_grad()
        torch.autograd.backward(list(losses.values()))
        rate = min(step / _WARM_UP_STEPS, 1, 0.01 + (1 - step / steps) / _COOLING)
        adam.param_groups[0]["lr"] = 0.003 * rate
        adam.step()
        muon.step(0.016 * rate)
        for name, loss in losses.items():
            totals[name] += loss.item() / _CHECKPOINT_STEPS
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            torch.save((model.state_dict(), adam.state_dict(), step), checkpoint)
            next_batch.result()
            onnx_files.export(mean.module, inputs[:2], onnx)
            report = " ".join(f"{name} {total:.3f}" for name, total in totals.items())
            print(time.strftime("%X"), recipe.name, f"{step}/{steps}", report, flush=True)
            totals.clear()
    background.shutdown()
    return onnx
