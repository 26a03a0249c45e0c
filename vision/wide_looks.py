"""Looks at the card under each number: its amulets, its colour, and whether it is a card at all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Pixels, softmax
from vision.joining import Group
from vision.networks import COUNTER, outputs
from vision.networks.crops import WIDE_DOWN, Pyramid, classifier_input
from vision.networks.outputs import COVERED, Position
from vision.networks.poses import Pose, Poses
from vision.placements import Placement

_BATCH = 32
_MOST_CORNERS = 3
_SETTLED = 0.93  # after a count this sure, a card among many has no other corner looked at
_FEW = 20  # cards, among which too few share a value to outvote a miscount
_DEPTHS = np.arange(1, 5.5, 0.5)  # number heights


@dataclass(frozen=True, eq=False)
class WideLook:
    counts: Floats  # (corners, 7) probabilities of each count of amulets, and of COVERED
    colours: Floats  # (12,) probabilities, as in the classifier's COLOUR


def first_answers(pyramid: Pyramid, groups: Sequence[Group]) -> Floats:
    """(n, COUNTER_OUTPUTS), for the clearest corner of each."""
    return _answers(pyramid, [max(group, key=_worth) for group in groups])


def wide_looks(pyramid: Pyramid, groups: Sequence[Group], firsts: Floats) -> list[WideLook]:
    """One for each card. Its value plays no part."""
    corners = [sorted(group, key=_worth, reverse=True) for group in groups]
    answers = [[answer] for answer in firsts]
    # Other corners are counted where one is not enough, and the unsure ones again in a mirror.
    wanted = [
        (index, order, corner)
        for index, first in enumerate(firsts)
        if len(groups) <= _FEW or softmax(first[outputs.COUNT])[:COVERED].max() < _SETTLED
        for order, corner in enumerate(corners[index][:_MOST_CORNERS])
        if corner.position < Position.CENTRE
    ]
    others = iter(_answers(pyramid, [corner for _, order, corner in wanted if order]))
    for index, order, _ in wanted:
        if order:
            answers[index].append(next(others))
    unsure = [u for u in wanted if softmax(answers[u[0]][u[1]][outputs.COUNT]).max() < _SETTLED]
    flipped = _answers(pyramid, [corner for *_, corner in unsure], flipped=True)
    for (index, order, _), answer in zip(unsure, flipped, strict=True):
        answers[index][order] = (answers[index][order] + answer) / 2
    no_count = np.eye(COVERED + 1)[[COVERED]]
    return [
        WideLook(
            softmax(rows[:, outputs.COUNT]) if own[0].position < Position.CENTRE else no_count,
            softmax(rows[:, outputs.WIDE_COLOUR].mean(axis=0)),
        )
        for rows, own in zip(map(np.array, answers), corners, strict=True)
    ]


def amulet_counts(pyramid: Pyramid, poses: Sequence[Pose]) -> list[int]:
    """Those that are plain to see under these numbers."""
    if not poses:
        return []
    shares = softmax(_counted(pyramid.wide_crops(Poses.of(poses)))[:, outputs.COUNT])[:, :COVERED]
    return [int(row.argmax()) for row in shares if row.max() > _SETTLED]


def reach_of_amulets(pyramid: Pyramid, pose: Pose, count: int) -> float:
    """How many number heights below a number must show for all its amulets to be counted, or 0."""
    crops = pyramid.wide_crops(Poses.of([pose] * len(_DEPTHS)))
    for crop, depth in zip(crops, _DEPTHS, strict=True):
        crop[depth < WIDE_DOWN] = np.median(crop[:24, 20:44], axis=(0, 1))
    counted = _counted(crops)[:, outputs.COUNT].argmax(axis=1) == count
    return float(_DEPTHS[counted.argmax()]) if counted.any() else 0


def _worth(placement: Placement) -> tuple[bool, float]:
    return (
        placement.position < Position.CENTRE,
        placement.sighting.confidence * placement.likelihood,
    )


def _answers(pyramid: Pyramid, placements: Sequence[Placement], flipped: bool = False) -> Floats:
    poses = Poses.of(placement.view.pose for placement in placements)
    batches = (poses[start : start + _BATCH] for start in range(0, len(poses), _BATCH))
    crops = (pyramid.wide_crops(batch)[:, :, :: -1 if flipped else 1] for batch in batches)
    return np.concatenate([np.empty((0, outputs.COUNTER_OUTPUTS)), *map(_counted, crops)])


def _counted(crops: Pixels) -> Floats:
    return COUNTER(classifier_input(crops))
