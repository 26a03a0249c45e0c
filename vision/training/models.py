"""The three networks in PyTorch, with their losses."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.networks import outputs
from vision.training.drawing.faces import IGNORED

Losses = dict[str, Tensor]


def _layer(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = _layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        return torch.add(features, self.body(features))


def finder() -> nn.Module:
    """For each cell: a logit, the offset to the number and its log size, then the cosine and
    sine of twice its angle and of the angle itself."""
    head = nn.Conv2d(48, 8, 1)
    head.bias = nn.Parameter(torch.tensor([-4.0] + [0] * 7))
    stem = _layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 48, 2)
    return nn.Sequential(*stem, _Residual(48), _Residual(48), _Residual(48), head)


def finder_losses(maps: Tensor, cells: Tensor) -> Losses:
    present, weight = cells[:, 0], cells[:, 1]
    count = present.sum().clamp(min=1)
    error = functional.binary_cross_entropy_with_logits(maps[:, 0], present, reduction="none")
    focus = (maps[:, 0].sigmoid() - present).abs()
    off = functional.smooth_l1_loss(maps[:, 1:], cells[:, 2:], reduction="none", beta=0.15)
    off = (off * present[:, None]).sum((0, 2, 3)) / count
    return {
        "present": 1.5 * (error * focus * weight).sum() / count,
        "place": off[:2].sum() * 0.7,
        "size": off[2] * 1.5,
        "angle": off[3:5].sum() * 0.7,
        "way up": off[5:].sum() * 0.25,
    }


def classifier() -> nn.Module:
    return nn.Sequential(
        _layer(3, 24, 2),
        _layer(24, 48, 2),
        _Residual(48),
        _layer(48, 96, 2),
        _Residual(96),
        _layer(96, 128, 2),
        _Residual(128),
        nn.Flatten(),
        nn.Linear(128 * 9, 256, bias=False),
        nn.BatchNorm1d(256),
        nn.ReLU(inplace=True),
        nn.Linear(256, outputs.OUTPUTS),
    )


def classifier_losses(out: Tensor, labels: Tensor) -> Losses:
    """One of each loss for every crop."""
    kind, colour, position = labels[:, :3].long().T
    corner = (position != IGNORED) & (position != outputs.Position.CENTRE)
    choice = partial(functional.cross_entropy, ignore_index=IGNORED, reduction="none")
    distance = partial(functional.smooth_l1_loss, reduction="none")
    nudge = distance(out[:, outputs.NUDGE], labels[:, 3:7], beta=0.05).mean(1)
    to_centre = distance(out[:, outputs.TO_CENTRE], labels[:, 7:9], beta=0.1).mean(1)
    shape = (out[:, outputs.SHAPE] - labels[:, 9:]).square().sum(1)
    printed = (kind != outputs.NOTHING) & (kind < outputs.MIRRORED)
    return {
        "class": choice(out[:, outputs.CLASS], kind, label_smoothing=0.002),
        "colour": 0.45 * choice(out[:, outputs.COLOUR], colour),
        "position": 0.25 * choice(out[:, outputs.POSITION], position),
        "nudge": 3 * nudge * printed,
        "to_centre": 0.4 * to_centre * corner,
        "shape": 0.6 * shape * printed,
    }


def counter() -> nn.Module:
    return nn.Sequential(
        _layer(3, 16, 2),
        _layer(16, 32, 2),
        _Residual(32),
        _layer(32, 64, 2),
        _Residual(64),
        _layer(64, 64, 2),
        nn.Flatten(),
        nn.Linear(64 * 20, 128, bias=False),
        nn.BatchNorm1d(128),
        nn.ReLU(inplace=True),
        nn.Linear(128, outputs.COUNTER_OUTPUTS),
    )


def counter_losses(out: Tensor, labels: Tensor) -> Losses:
    """One of each loss for every crop."""
    count, colour, on_card = labels.long().T
    either = functional.binary_cross_entropy_with_logits(
        out[:, outputs.ON_CARD], on_card.float().clamp(min=0), reduction="none"
    )
    choice = partial(functional.cross_entropy, ignore_index=IGNORED, reduction="none")
    return {
        "count": choice(out[:, outputs.COUNT], count),
        "colour": 0.4 * choice(out[:, outputs.WIDE_COLOUR], colour),
        "on card": 0.8 * either * (on_card != IGNORED),
    }
