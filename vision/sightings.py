"""Reads each found number on its own: value, colour and where on its card it sits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from vision.arrays import Floats, Mask, softmax
from vision.digits import Digits
from vision.networks import CLASSIFIER, outputs
from vision.networks.crops import Pyramid, classifier_input
from vision.networks.poses import Pose, Poses

_BATCH = 32
_UNLIKELY, _PROMISING, _LIKELY = 0.25, 0.35, 0.6  # finder's scores
_ENOUGH = 8  # sure numbers, to tell which sizes the deck prints
_WORTH_ANOTHER_LOOK = 0.01  # a less confident reading is hopeless
_SETTLED = 0.85  # a more confident one is not read again
# A first look is reused if it is this sure of its class, and asks for no larger a nudge.
_REUSED_CONFIDENCE, _REUSED_NUDGE = 0.93, 0.25
_ONE_WAY_UP = (2, 3, 4, 5, 7, 10, 12, 13, 14, 15)  # values that look like none when turned over
_PLAINLY_UPRIGHT = 0.99  # for the other values, whose card must show it
_UPSIDE_DOWN = outputs.TURNED + 1
_LEAST_PRESENCE = 0.05


@dataclass(frozen=True, eq=False)
class NumberView:
    """A sighting taken one way up."""

    pose: Pose
    values: Floats  # (17,) probability of lying this way up and being each value, or a symbol
    colours: Floats  # (6,) probabilities, in the order of COLOURS
    positions: Floats  # (5,) probabilities of each Position
    to_centre: Floats  # (2,) distance to the card's centre, across and along, in number heights
    inked: Floats | float = 0.0  # (6,) for each colour, the probability that only the ink has it
    shape: Floats | float = 0.0  # as in the classifier's SHAPE


@dataclass(frozen=True, eq=False)
class NumberSighting:
    """One number or symbol in a photo, read both ways up: only its card may tell a 6 from a 9."""

    views: tuple[NumberView, NumberView]  # the likelier first
    presence: float  # the probability that it is a card's number or symbol at all, legible or not
    finder_score: float

    @cached_property
    def values(self) -> Floats:
        """(17,) probabilities of each value and of a symbol, either way up, if it is on a card."""
        return np.asarray((self.views[0].values + self.views[1].values) / self.presence)

    @cached_property
    def confidence(self) -> float:
        """The probability of its likeliest reading."""
        return float(self.values.max() * self.presence)


@dataclass(frozen=True, eq=False)
class _FirstLooks:
    answers: Floats  # (n, OUTPUTS) from the classifier
    reusable: Mask  # (n,) which of them still hold for the corrected pose


def read_sightings(
    pyramid: Pyramid, poses: Poses, scores: Floats, digits: Digits | None
) -> tuple[list[NumberSighting], float]:
    """The finds that are no false alarms, and how many more are numbers in mirror writing."""
    poses, scores, answers, usual = _worth_reading(pyramid, poses, scores)
    if digits and digits.fit(softmax(answers[:, outputs.CLASS]), answers[:, outputs.SHAPE]):
        answers = digits.applied(answers)
    else:
        digits = None
    classify = partial(_classify, pyramid, digits=digits)
    mirrored = softmax(answers[:, outputs.CLASS])[:, outputs.MIRRORED]
    poses, scores, first_looks = _first_looks(poses, scores, answers)
    sightings = _read(classify, poses, scores, first_looks)
    # The finder's angle can be a quarter turn out, and a number read off-centre loses a digit.
    promising = _is_usual(poses.size, usual) & (scores > _PROMISING)
    for turn, ratio_to_beat, settled in ((0, 0.7, _SETTLED), (np.pi / 2, 1.2, 0.7)):
        unsure = [
            index
            for index in np.flatnonzero(promising).tolist()
            if _WORTH_ANOTHER_LOOK < sightings[index].confidence < settled
        ]
        again = Poses.of(sightings[index].views[0].pose for index in unsure)
        others = _read(classify, again.turned(turn), scores[unsure])
        for index, other in zip(unsure, others, strict=True):
            if other.confidence > sightings[index].confidence * ratio_to_beat:
                sightings[index] = other
    # A +4 or a pair of cards on its side looks like an 8, but an 8 on its side like no symbol.
    eights = [
        i for i, s in enumerate(sightings) if s.values[8] > 0.5 and s.values[outputs.SYMBOL] > 0.002
    ]
    again = Poses.of(sightings[index].views[0].pose for index in eights).turned(np.pi / 2)
    for index, other in zip(eights, _read(classify, again, scores[eights]), strict=True):
        if other.values[outputs.SYMBOL] * other.presence > 0.5:
            sightings[index] = other
    present = [sighting for sighting in sightings if sighting.presence > _LEAST_PRESENCE]
    return present, float(mirrored[mirrored > 0.4].sum())


def _worth_reading(
    pyramid: Pyramid, poses: Poses, scores: Floats
) -> tuple[Poses, Floats, Floats, Floats]:
    """The finds worth classifying, their answers, and the sizes of those that are surely printed.

    The best finds go first. Most of the rest are in the art, and of no size that the deck prints.
    """
    best = scores > _LIKELY
    answers = _classify(pyramid, poses[best])
    usual = poses.size[best][_on_a_card(softmax(answers[:, outputs.CLASS])) > 0.97]
    rest = (
        ~best
        & _is_usual(poses.size, usual)
        & (scores > _UNLIKELY if len(usual) >= _ENOUGH else True)
    )
    order = np.concatenate([np.flatnonzero(best), np.flatnonzero(rest)])
    return poses[order], scores[order], np.vstack([answers, _classify(pyramid, poses[rest])]), usual


def _is_usual(sizes: Floats, usual: Floats) -> Mask:
    if len(usual) < _ENOUGH:
        return np.ones(len(sizes), bool)
    return np.asarray((np.abs(np.log(sizes[:, None] / usual)) < 0.25).sum(axis=1) >= 2)


def _first_looks(
    poses: Poses, scores: Floats, answers: Floats
) -> tuple[Poses, Floats, _FirstLooks]:
    """Drops the hopeless finds, and centres and straightens the rest."""
    classes = softmax(answers[:, outputs.CLASS])
    kept = _on_a_card(classes) > _WORTH_ANOTHER_LOOK / scores
    poses, scores, answers, classes = poses[kept], scores[kept], answers[kept], classes[kept]
    # (n, 4): the probability of needing no, one, two or three quarter turns.
    turns = np.column_stack(
        [classes[:, : outputs.NOTHING].sum(axis=1), classes[:, outputs.TURNED : outputs.MIRRORED]]
    )
    sideways = turns[:, 1::2].sum(axis=1) > turns[:, ::2].sum(axis=1)
    poses = _corrected(poses, answers, classes).turned(sideways * np.pi / 2)
    centred = np.abs(answers[:, outputs.NUDGE]).max(axis=1) < _REUSED_NUDGE
    reusable = ~sideways & centred & (classes.max(axis=1) >= _REUSED_CONFIDENCE)
    answers[:, outputs.NUDGE] = 0  # it has been applied
    distinct = poses.distinct(0.3)
    return poses[distinct], scores[distinct], _FirstLooks(answers[distinct], reusable[distinct])


def _read(
    classify: Callable[[Poses], Floats],
    poses: Poses,
    scores: Floats,
    first: _FirstLooks | None = None,
) -> list[NumberSighting]:
    # Even rows are each pose as given, and odd rows the same upside down.
    both = Poses.of(way for pose in poses for way in (pose, pose.turned(np.pi)))
    answers = np.zeros((len(both), outputs.OUTPUTS))
    known = np.zeros(len(both), bool)
    if first is not None:
        answers[::2] = answers[1::2] = first.answers
        known[::2] = first.reusable
        # A number that is plainly upright needs no second look to show that the other way is not.
        classes = softmax(first.answers[:, outputs.CLASS])
        one_way_up = np.isin(classes.argmax(axis=1), _ONE_WAY_UP)
        one_way_up |= classes[:, : outputs.VALUES].max(axis=1) > _PLAINLY_UPRIGHT
        answers[1::2, outputs.CLASS] = np.where(np.arange(outputs.CLASSES) == _UPSIDE_DOWN, 0, -12)
        known[1::2] = first.reusable & one_way_up
    answers[~known] = classify(both[~known])
    classes = softmax(answers[:, outputs.CLASS])
    return _sightings(
        scores,
        list(_corrected(both, answers, classes)),
        answers.reshape(-1, 2, outputs.OUTPUTS),
        classes.reshape(-1, 2, outputs.CLASSES),
    )


def without_overlaps(sightings: list[NumberSighting]) -> list[NumberSighting]:
    """Two numbers cannot show in one place, so the less convincing is part of the other."""

    def two_digits(sighting: NumberSighting) -> float:
        return float(sighting.values[10 : outputs.VALUES].sum())

    # Two digits are preferred: half of a 12 reads well as a 2, but a 2 seldom reads as a 12.
    sightings = sorted(
        sightings,
        key=lambda s: (
            -s.finder_score * s.presence * s.values.max() ** 0.5 * (1 + two_digits(s) / 3)
        ),
    )
    poses = Poses.of(sighting.views[0].pose for sighting in sightings)
    half_width = 0.55 + 0.3 * np.array([two_digits(sighting) for sighting in sightings])
    at = poses.x + 1j * poses.y
    offset = (at[:, None] - at) * np.exp(-1j * poses.angle) / poses.size
    inside = np.hypot(offset.real / half_width, offset.imag / 0.55) < 1
    clash = inside | inside.T
    kept: list[int] = []
    for index in range(len(sightings)):
        if not clash[index, kept].any():
            kept.append(index)
    return [sightings[index] for index in kept]


def shapes_at(pyramid: Pyramid, poses: Poses) -> Floats:
    """(n, 144): the classifier's SHAPE of whatever is printed there, as it lies."""
    return _classify(pyramid, poses)[:, outputs.SHAPE]


def _classify(pyramid: Pyramid, poses: Poses, digits: Digits | None = None) -> Floats:
    """Shape (n, OUTPUTS)."""
    batches = (poses[start : start + _BATCH] for start in range(0, len(poses), _BATCH))
    answers = [CLASSIFIER(classifier_input(pyramid.crops(batch))) for batch in batches]
    joined = np.concatenate([np.empty((0, outputs.OUTPUTS)), *answers])
    return digits.applied(joined) if digits else joined


def _on_a_card(classes: Floats) -> Floats:
    return np.asarray(1 - classes[:, outputs.NOTHING] - classes[:, outputs.MIRRORED])


def _corrected(poses: Poses, answers: Floats, classes: Floats) -> Poses:
    # The classifier's nudge is arbitrary for a crop that shows no number, so it is scaled down.
    weight = np.minimum(1, 5 * (_on_a_card(classes) - classes[:, outputs.UNREADABLE]))[:, None]
    return poses.nudged(np.clip(answers[:, outputs.NUDGE], -0.7, 0.7) * weight)


def _sightings(
    scores: Floats, poses: list[Pose], answers: Floats, classes: Floats
) -> list[NumberSighting]:
    """From two views of each: 2n poses, (n, 2, OUTPUTS) answers and (n, 2, CLASSES) classes."""
    # Each view says how likely it is to be upright, and how likely the other one is.
    upright = classes[..., : outputs.VALUES].sum(axis=2, keepdims=True)
    way_up = upright + classes[:, ::-1, [_UPSIDE_DOWN]]
    numbers = classes[..., : outputs.VALUES] / (upright + 1e-9) * way_up / 2
    # An unreadable number may be any.
    numbers += classes[..., [outputs.UNREADABLE]].mean(axis=1, keepdims=True) / 2 / outputs.VALUES
    symbol = classes[..., [outputs.SYMBOL]].mean(axis=1, keepdims=True).repeat(2, axis=1) / 2
    values = np.concatenate([numbers, symbol], axis=2)
    of_card, of_ink = np.split(softmax(answers[..., outputs.COLOUR].mean(axis=1)), 2, axis=1)
    colours = of_card + of_ink
    inked = of_ink / (colours + 1e-12)
    positions, to_centre = (
        softmax(answers[..., outputs.POSITION]),
        np.exp(np.clip(answers[..., outputs.TO_CENTRE], -1, 3)),
    )
    presence = values.sum(axis=(1, 2)) + 1e-9

    def view(index: int, way: int) -> NumberView:
        at = index, way
        seen = values[at], colours[index], positions[at], to_centre[at], inked[index]
        return NumberView(poses[2 * index + way], *seen, answers[at][outputs.SHAPE])

    return [
        NumberSighting((view(i, way), view(i, 1 - way)), float(presence[i]), float(scores[i]))
        for i, way in enumerate(way_up[..., 0].argmax(axis=1).tolist())
    ]
