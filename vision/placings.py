"""The ways in which each sighting may sit on its card: which way up, and in which corner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.marks import Mark, Sighting
from vision.vocabulary import Role

ALIKE_TURNED = (0, 8)
_UNLIKELY = 0.02
_SIDEWAYS_ZERO = 0.15
_TELLING = 4  # numbers enough to show which corners a deck uses


@dataclass(frozen=True, eq=False)
class Placed:
    """A sighting taken one way up and in one role."""

    sighting: Sighting
    mark: Mark
    role: Role
    likelihood: float


def placings(sightings: Sequence[Sighting]) -> list[Placed]:
    """One or more for each sighting, its likeliest first."""
    likely = [_likely(sighting) for sighting in sightings]
    corners = _corners_in_use([ways[0] for ways in likely])
    return [way for ways in likely for way in (*ways, *_turned(ways[0], corners))]


def _likely(sighting: Sighting) -> list[Placed]:
    options = [
        Placed(sighting, mark, role, likelihood)
        for mark in sighting.views
        for role, likelihood in zip(
            Role, (mark.roles * (mark.values.sum() / sighting.presence)).tolist(), strict=True
        )
    ]
    options.sort(key=lambda option: -option.likelihood)
    return options[:1] + [option for option in options[1:4] if option.likelihood > _UNLIKELY]


def _corners_in_use(likeliest: Sequence[Placed]) -> set[Role]:
    """Where this deck prints its numbers, going by those that show which way up they are."""
    telling = [
        placed.role
        for placed in likeliest
        if placed.role != Role.CENTRE and placed.sighting.values.argmax() not in ALIKE_TURNED
    ]
    return set(telling if len(telling) >= _TELLING else Role)


def _turned(best: Placed, corners: set[Role]) -> Iterator[Placed]:
    """A 0 or an 8 taken another way up. Only faint edges tell, so a partner may overrule them."""
    sighting, mark, value = best.sighting, best.mark, best.sighting.values.argmax()
    if value not in ALIKE_TURNED or best.role >= Role.CENTRE or 1 - best.role not in corners:
        return
    role = Role(1 - best.role)
    other = next(view for view in sighting.views if view is not mark)
    yield Placed(sighting, replace(other, values=mark.values, reach=mark.reach), role, _UNLIKELY)
    if value == 0:
        # A round zero in a top left corner is, a quarter turn on, one in a top right corner.
        turn = np.array([0, 0, 0, np.pi / 2 if role == Role.TOP_LEFT else -np.pi / 2])
        yield Placed(sighting, replace(mark, pose=mark.pose + turn), role, _SIDEWAYS_ZERO)
