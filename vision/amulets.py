"""Looks at the card under each number: how many amulets it shows, and its colour."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.joining import Group
from vision.networks import COUNTER, outputs
from vision.networks.crops import Pyramid, classifier_input
from vision.networks.outputs import COVERED, Position
from vision.networks.poses import Pose, Poses
from vision.placements import Placement
from vision.sightings import softmax

_BATCH = 32
_MOST_CORNERS = 3
_SETTLED = 0.93  # after a count this sure, a card's other corners are not looked at
_GIVEN = 0.65  # the least probability of a count that is given
_GIVEN_IN_COLUMN = 0.85  # and where the next card lies close under the number
_IN_COLUMN, _ROOM_FOR_TWO = 3.5, 2.65  # number heights down to the next card's number


@dataclass(frozen=True, eq=False)
class WideLook:
    amulets: int | None
    colours: Floats  # (12,) probabilities, as in the classifier's COLOUR


def wide_looks(pyramid: Pyramid, groups: Sequence[Group]) -> list[WideLook]:
    """One for each card. Its value plays no part."""
    corners = [sorted(group, key=_worth, reverse=True) for group in groups]
    answers = [[answer] for answer in _answers(pyramid, [each[0] for each in corners])]
    # An unsure card's other corners are counted too, and all of them again in a mirror.
    unsure = [
        (index, order, corner)
        for index, (first,) in enumerate(answers)
        if softmax(first[outputs.COUNT]).max() < _SETTLED
        or first[outputs.COUNT].argmax() == COVERED
        for order, corner in enumerate(corners[index][:_MOST_CORNERS])
        if corner.position < Position.CENTRE
    ]
    others = iter(_answers(pyramid, [corner for _, order, corner in unsure if order]))
    flipped = _answers(pyramid, [corner for *_, corner in unsure], flipped=True)
    for (index, order, _), answer in zip(unsure, flipped, strict=True):
        if order:
            answers[index].append(next(others))
        answers[index][order] = (answers[index][order] + answer) / 2
    numbers = Poses.of(placement.view.pose for group in groups for placement in group)
    rooms = np.array([max(_room(c.view.pose, numbers) for c in own) for own in corners])
    logits = [np.array(rows) for rows in answers]
    counts = given_counts([softmax(rows[:, outputs.COUNT]) for rows in logits], rooms)
    return [
        WideLook(
            count if own[0].position < Position.CENTRE else None,
            softmax(rows[:, outputs.WIDE_COLOUR].mean(axis=0)),
        )
        for count, rows, own in zip(counts, logits, corners, strict=True)
    ]


def given_counts(shares: Sequence[Floats], rooms: Floats) -> list[int | None]:
    """For each card, from a row of probabilities for each corner, whose last is of COVERED.

    `rooms` is how far the next card's number lies below each card's own, in number heights.
    """
    # One amulet just above the next card may be the top of a column of them, unless the photo
    # shows that this deck fits more into as little room.
    several = np.array([rows[:, 2:COVERED].max(axis=0).sum() > 0.5 for rows in shares], bool)
    room_for_two = rooms[several].min(initial=_ROOM_FOR_TWO)
    counts = [_pooled(rows, room < _IN_COLUMN) for rows, room in zip(shares, rooms, strict=True)]
    return [
        None if count == 1 and room < room_for_two else count
        for count, room in zip(counts, rooms, strict=True)
    ]


def _pooled(shares: Floats, in_column: bool) -> int | None:
    # Covered amulets may be of any count.
    likelihoods = shares[:, :COVERED] + shares[:, [COVERED]] / COVERED + 0.002
    counts = softmax(np.log(likelihoods).sum(axis=0) / len(shares) ** 0.55)
    best = int(counts.argmax())
    # Where the first amulet's place is bare, the next card can be hiding no others.
    least = _GIVEN_IN_COLUMN if in_column and best else _GIVEN
    return best if counts[best] >= least and shares[:, best].max() > 0.5 else None


def _room(pose: Pose, numbers: Poses) -> float:
    offset = (numbers.x - pose.x + 1j * (numbers.y - pose.y)) * np.exp(-1j * pose.angle) / pose.size
    return float(offset.imag[(np.abs(offset.real) < 1.2) & (offset.imag > 1)].min(initial=np.inf))


def _worth(placement: Placement) -> tuple[bool, float]:
    return placement.position < Position.CENTRE, placement.likelihood * placement.sighting.presence


def _answers(pyramid: Pyramid, placements: Sequence[Placement], flipped: bool = False) -> Floats:
    poses = Poses.of(placement.view.pose for placement in placements)
    batches = (poses[start : start + _BATCH] for start in range(0, len(poses), _BATCH))
    crops = (pyramid.wide_crops(batch)[:, :, :: -1 if flipped else 1] for batch in batches)
    answers = [COUNTER(classifier_input(each)) for each in crops]
    return np.concatenate([np.empty((0, outputs.COUNTER_OUTPUTS)), *answers])
