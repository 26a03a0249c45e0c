"""Whether a group of sightings is a card at all, from its own look and from the other cards."""

import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from vision.arrays import Floats
from vision.digits import Digits
from vision.joining import Group, shows_one_end
from vision.networks.crops import Pyramid
from vision.networks.outputs import COUNTER_OUTPUTS, ON_CARD, Position
from vision.networks.poses import Poses
from vision.outlines import outlines
from vision.wide_looks import first_answers

# Log odds for each clue. `vision.training.doubt` fits them to drawn scenes, on which the networks
# are surer than on other decks, so they were then adjusted on those.
WEIGHTS = {
    "intercept": -1.0,
    "presence": 0.7,
    "finder_score": 0.3,
    "legibility": 0.8,
    "colour": 0.8,
    "second number": 0.4,
    "second legible": 1.0,
    "more legible": 0.0,
    "on a card": 0.4,
    "alone": -2.0,
    "odd size": -0.9,
    "rare size": -1.6,
    "on another card": -1.4,
    "among amulets": -1.0,
    "odd position": 0.1,
    "lone among joined": -1.5,
    "lone beside a neighbour": 0.5,
    "next in line": 2.8,
    "same card nearby": -0.7,
}
_LIKE, _AS_TAUGHT = (0.93, 0.98), (-2.0, 1.5)  # likenesses to a lesson, and their log odds
_FOUND, _RARE = 0.45, 0.2  # a finder's score, and the strength of a clue
_HOPELESS = -3.0  # log odds, from its own clues, that no other card can make up for
_MOST_ON_CARD = 4.0  # log odds
_SURE = 1.5  # log odds, from its own clues, above which other groups are compared with a group


def judged(
    pyramid: Pyramid, groups: Sequence[Group], digits: Digits | None
) -> tuple[Floats, Floats]:
    """Each group's probability of being a card not counted elsewhere, and its `first_answers`."""
    found, answers = clues(pyramid, groups)
    odds = np.array([*map(_weighed, found)])
    if digits:
        odds += [_as_taught(*each, digits) for each in zip(groups, found, strict=True)]
    return np.asarray(1 / (1 + np.exp(-odds))), answers


def _as_taught(group: Group, clues: dict[str, float], digits: Digits) -> float:
    """Log odds. Amulets and half a number can be like a lesson, but their place or size tells."""
    likeness = max(digits.likeness(np.asarray(p.view.shape), p.view.values) for p in group)
    odds = float(np.interp(likeness, _LIKE, _AS_TAUGHT)) if likeness else 0
    odd = clues.get("among amulets", 0) > 0.5 or clues.get("rare size", 0) > _RARE
    # A round zero is read at any angle, which makes it less alike.
    if len(group) > 1 or group[0].view.values.argmax() == 0:
        odds = max(odds, 0)
    return min(odds, 0) if odd else odds


def clues(pyramid: Pyramid, groups: Sequence[Group]) -> tuple[list[dict[str, float]], Floats]:
    """For each group, the strength of each clue in WEIGHTS."""
    answers = np.full((len(groups), COUNTER_OUTPUTS), -_MOST_ON_CARD)
    if not groups:
        return [], answers
    own = [*map(_own_clues, groups)]
    hopeful = [index for index, each in enumerate(own) if _weighed(each) > _HOPELESS]
    answers[hopeful] = first_answers(pyramid, [groups[index] for index in hopeful])
    for each, odds in zip(own, answers[:, ON_CARD].tolist(), strict=True):
        each["on a card"] = min(max(odds, -_MOST_ON_CARD), _MOST_ON_CARD)
    context = _context_clues(groups, [*map(_weighed, own)])
    return [first | second for first, second in zip(own, context, strict=True)], answers


def _weighed(clues: dict[str, float]) -> float:
    return sum(WEIGHTS[name] * strength for name, strength in clues.items())


def _log_odds(shares: Sequence[float], most: float) -> float:
    """The mean log odds of the two highest probabilities, each capped at `most`."""
    best = (min(max(share, 0.02), most) for share in sorted(shares)[-2:])
    return fmean(math.log(share / (1 - share)) for share in best)


def _own_clues(group: Group) -> dict[str, float]:
    legible = sum(p.sighting.confidence > 0.3 for p in group)
    return {
        "intercept": 1,
        "presence": _log_odds([p.sighting.presence for p in group], 0.997),
        "finder_score": _log_odds([p.sighting.finder_score for p in group], 0.97),
        "legibility": np.log(max(p.sighting.values.max() for p in group)),
        "colour": np.log(np.mean([p.view.colours for p in group], axis=0).max()),
        "second number": len(group) > 1,
        "second legible": legible > 1,
        "more legible": legible > 2,
    }


def _context_clues(groups: Sequence[Group], own: Sequence[float]) -> list[dict[str, float]]:
    placements = [p for group in groups for p in group]
    poses = Poses.of(p.view.pose for p in placements)
    x, y, size = poses.x, poses.y, poses.size
    positions = np.array([p.position for p in placements])
    values = np.array([p.sighting.values.argmax() for p in placements])
    colours = np.array([p.view.colours.argmax() for p in placements])
    owner = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    odds = np.array(own)[owner]
    joined = np.bincount(owner)[owner] > 1
    centre = positions == Position.CENTRE
    whole = np.array([not shows_one_end(group) for group in groups])
    plain = np.array(
        [p.sighting.values.max() > 0.95 and p.sighting.finder_score > _FOUND for p in placements]
    )
    at = x + 1j * y
    lying = outlines(groups)
    within = lying.shrunk(0.6).outside(at) == 0
    # A card that shows one corner at both of its ends is not covered.
    bare = whole & [len({p.position for p in group}) < len(group) for group in groups]
    plain &= ~(lying.shrunk(0.8).outside(at)[:, bare] == 0).any(axis=1)
    apart = np.abs(lying.centres[:, None] - lying.centres) / lying.halves[:, 1]
    overlapped = ((apart < 2.4) & (np.array(own) > _SURE) & ~np.eye(len(groups), dtype=bool)).any(1)
    found: list[dict[str, float]] = []
    for index, group in enumerate(groups):
        mine = owner == index
        # Only surer groups serve as examples, so a false alarm cannot count against a card.
        examples = ~mine & (odds > max(_SURE, min(own[index], 4 * _SURE)))
        if own[index] < _HOPELESS or not examples.any():
            found.append({})
            continue
        alike = centre[mine, None] == centre[examples]
        growth = np.where(alike, np.abs(np.log(size[mine, None] / size[examples])), 0.6)
        gaps = np.hypot(x[mine, None] - x[examples], y[mine, None] - y[examples])
        gaps /= np.minimum(size[mine, None], size[examples])  # to number heights
        same = (values[mine, None] == values[examples]) & (colours[mine, None] == colours[examples])
        lone = len(group) == 1
        # For each of its numbers, the least difference in size on each card that is an example.
        by_card = np.minimum.reduceat(
            growth, np.flatnonzero(np.diff(owner[examples], prepend=-1)), 1
        )
        rarity = np.sort(by_card, axis=1)[:, by_card.shape[1] // 4]
        offset = (
            (at[mine, None] - at[examples]) * np.exp(-1j * poses.angle[examples]) / size[examples]
        )
        below = (np.abs(offset.real) < 0.7) & (offset.imag > 0.8) & (offset.imag < 3)
        parallel = np.cos(poses.angle[mine, None] - poses.angle[examples]) > 0.9
        next_to = (gaps > 1.3) & (gaps < 4) & (growth < 0.25) & parallel & ~same
        next_to &= odds[examples] > 2 * _SURE
        under = whole & (np.array(own) > max(_SURE, own[index]))
        found.append(
            {
                "odd size": np.clip(growth.min(axis=1).mean() - 0.05, 0, 0.5) * 2,
                "rare size": np.clip(rarity.mean() - 0.1, 0, 0.5) * 2,
                "on another card": within[mine][:, under].any(axis=1).mean(),
                # Amulets can pass for a 0 or an 8.
                "among amulets": (below.any(axis=1) & np.isin(values[mine], (0, 8))).mean(),
                "odd position": 1
                - (positions[mine, None] == positions[examples]).any(axis=1).mean(),
                # One number shows alone only where another card covers the rest.
                "lone among joined": lone * joined[examples].mean(),
                "alone": lone * joined[examples].mean() * (not overlapped[index]),
                "lone beside a neighbour": lone * ((gaps > 1) & (gaps < 3.2) & alike).any(),
                # With a faint edge, the next card of a fan looks like print on the one before.
                "next in line": (next_to.any(axis=1) & plain[mine]).any(),
                "same card nearby": (len(group) < 3) * (same & (gaps < 12)).any(),
            }
        )
    return found
