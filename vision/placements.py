"""The ways in which each sighting may sit on its card: which way up, and in which corner."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from vision.networks.outputs import Position
from vision.sightings import NumberSighting, NumberView

ALIKE_TURNED = (0, 8)  # values that look the same upside down
_UNLIKELY = 0.02  # the least likelihood worth keeping
_SIDEWAYS_ZERO = 0.15  # the likelihood that a zero was read a quarter turn out
_ENOUGH_CORNERS = 4  # numbers needed to tell which corners a deck uses


@dataclass(frozen=True, eq=False)
class Placement:
    """A sighting taken one way up and in one position."""

    sighting: NumberSighting
    view: NumberView
    position: Position
    likelihood: float


def placements(sightings: Sequence[NumberSighting], taught: Set[Position]) -> list[Placement]:
    """One or more for each sighting, its likeliest first."""
    likely = [_likely(sighting) for sighting in sightings]
    corners = _corners_in_use([ways[0] for ways in likely], taught)
    return [way for ways in likely for way in (*ways, *_turned(ways[0], corners))]


def _likely(sighting: NumberSighting) -> list[Placement]:
    options = [
        Placement(sighting, view, position, likelihood)
        for view in sighting.views
        for position, likelihood in zip(
            Position,
            (view.positions * (view.values.sum() / sighting.presence)).tolist(),
            strict=True,
        )
    ]
    options.sort(key=lambda option: -option.likelihood)
    return options[:1] + [option for option in options[1:4] if option.likelihood > _UNLIKELY]


def _corners_in_use(likeliest: Sequence[Placement], taught: Set[Position]) -> set[Position]:
    """Where this deck prints its numbers, going by those that show which way up they are."""
    corners = [
        placement.position
        for placement in likeliest
        if placement.position != Position.CENTRE
        and placement.sighting.confidence > 0.5
        and placement.sighting.values.argmax() not in ALIKE_TURNED
    ]
    return set(corners if len(corners) >= _ENOUGH_CORNERS else taught)


def _turned(best: Placement, corners: set[Position]) -> Iterator[Placement]:
    """Other ways up for a 0 or an 8, whose own shape does not show which is right."""
    sighting, view, value = best.sighting, best.view, best.sighting.values.argmax()
    if (
        value not in ALIKE_TURNED
        or best.position >= Position.CENTRE
        or 1 - best.position not in corners
    ):
        return
    position = Position(1 - best.position)  # the other top corner
    other = next(other for other in sighting.views if other is not view)
    yield Placement(
        sighting, replace(other, values=view.values, to_centre=view.to_centre), position, _UNLIKELY
    )
    if value == 0:
        # A round zero in a top left corner is, a quarter turn on, one in a top right corner.
        turn = np.pi / 2 if position == Position.TOP_LEFT else -np.pi / 2
        yield Placement(
            sighting, replace(view, pose=view.pose.turned(turn)), position, _SIDEWAYS_ZERO
        )
