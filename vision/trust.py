"""Whether a group of sightings is a card at all, from its own look and from the other cards."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from vision.arrays import Floats
from vision.joining import Group
from vision.vocabulary import Role

# Log odds for each clue, from a logistic fit on drawn scenes.
_OWN = {
    "always": -1.5,
    "presence": 1.0,
    "score": 0.5,
    "legibility": 1.1,
    "colour": 1.4,
    "second number": 1.3,
    "more numbers": 1.0,
}
_BESIDE = {
    "odd size": -2.8,
    "odd place": -0.4,
    "uncovered": -1.6,
    "neighboured": 1.5,
    "echo": -0.7,
}
_SURE = 1.5  # log odds, by its own look, for a group to stand as an example of the deck


def trust(groups: Sequence[Group]) -> Floats:
    """For each group, the probability that it is a card, and one not counted elsewhere."""
    own = [_weighed(_own_clues(group), _OWN) for group in groups]
    beside = [_weighed(clues, _BESIDE) for clues in _clues_beside(groups, own)]
    return np.asarray(1 / (1 + np.exp(-np.add(own, beside))))


def _weighed(clues: dict[str, float], weights: dict[str, float]) -> float:
    return sum(weights[name] * strength for name, strength in clues.items())


def _log_odds(shares: Sequence[float], most: float) -> float:
    """Of the two most convincing."""
    best = (min(max(share, 0.02), most) for share in sorted(shares)[-2:])
    return fmean(math.log(share / (1 - share)) for share in best)


def _own_clues(group: Group) -> dict[str, float]:
    return {
        "always": 1,
        "presence": _log_odds([p.sighting.presence for p in group], 0.997),
        "score": _log_odds([p.sighting.score for p in group], 0.97),
        "legibility": np.log(max(p.sighting.values.max() for p in group)),
        "colour": np.log(np.mean([p.mark.colours for p in group], axis=0).max()),
        "second number": len(group) > 1,
        "more numbers": len(group) > 2,
    }


def _clues_beside(groups: Sequence[Group], own: Sequence[float]) -> list[dict[str, float]]:
    placed = [p for group in groups for p in group]
    x, y, size, _ = np.array([p.mark.pose for p in placed]).reshape(-1, 4).T
    roles = np.array([p.role for p in placed])
    values = np.array([p.sighting.values.argmax() for p in placed])
    colours = np.array([p.mark.colours.argmax() for p in placed])
    owner = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    odds = np.array(own)[owner]
    joined = np.bincount(owner)[owner] > 1
    centre = roles == Role.CENTRE
    found: list[dict[str, float]] = []
    for index, group in enumerate(groups):
        mine = owner == index
        # A weak group is judged by the strong, never the reverse.
        examples = ~mine & (odds > max(_SURE, min(own[index], 4 * _SURE)))
        if not examples.any():
            found.append({})
            continue
        alike = centre[mine, None] == centre[examples]
        growth = np.where(alike, np.abs(np.log(size[mine, None] / size[examples])), 0.6)
        gaps = np.hypot(x[mine, None] - x[examples], y[mine, None] - y[examples])
        gaps /= np.minimum(size[mine, None], size[examples])
        same = (values[mine, None] == values[examples]) & (colours[mine, None] == colours[examples])
        lone = len(group) == 1
        found.append(
            {
                "odd size": np.clip(growth.min(axis=1).mean() - 0.05, 0, 0.5) * 2,
                "odd place": 1 - (roles[mine, None] == roles[examples]).any(axis=1).mean(),
                # One number shows alone only where another card covers the rest.
                "uncovered": lone * joined[examples].mean(),
                "neighboured": lone * ((gaps > 1) & (gaps < 3.2) & alike).any(),
                "echo": (len(group) < 3) * (same & (gaps < 12)).any(),
            }
        )
    return found
