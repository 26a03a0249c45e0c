"""A round zero passes for an amulet or an action card's sign, but Gargon has no such signs."""

from dataclasses import replace

import numpy as np

from vision.networks.crops import Pyramid
from vision.networks.outputs import SYMBOL, VALUES, Position
from vision.search import Search
from vision.sightings import NumberSighting
from vision.wide_looks import amulet_counts

_SAMPLE, _WITH_AMULETS = 12, 0.25  # sure numbers, and the share that tells a deck with amulets
_LIKELIEST, _SYMMETRIC = 0.7, 0.85  # the least share of the values, and likeness when turned over
_ODDS = 5.0  # gained against being nothing


def with_round_zeros(search: Search) -> list[NumberSighting]:
    """Its sightings, with the round ones taken for zeros if the deck has amulets."""
    unsure = [one for one in search.sightings if one.values[0] * one.presence < 0.95]
    rounds = set(filter(_is_round, unsure))
    if not rounds or not _has_amulets(search.pyramid, search.sure()):
        return search.sightings
    return [_as_zero(one) if one in rounds else one for one in search.sightings]


def _is_round(sighting: NumberSighting) -> bool:
    shape, values = np.maximum(sighting.views[0].shape, 0), sighting.values[:VALUES]
    symmetric = shape @ shape[::-1] > _SYMMETRIC * (shape @ shape)
    return bool(symmetric and values[0] > _LIKELIEST * values.sum())


def _has_amulets(pyramid: Pyramid, sure: list[NumberSighting]) -> bool:
    views = [s.views[0] for s in sure if s.views[0].positions.argmax() < Position.CENTRE]
    counts = amulet_counts(pyramid, [view.pose for view in views[:_SAMPLE]])
    return bool(np.count_nonzero(counts) >= max(2, _WITH_AMULETS * len(counts)))


def _as_zero(sighting: NumberSighting) -> NumberSighting:
    gain = _ODDS / (1 + (_ODDS - 1) * sighting.presence)
    views = []
    for view in sighting.views:
        values = view.values * gain
        values[0], values[SYMBOL] = values[0] + values[SYMBOL], 0
        views.append(replace(view, values=values))
    return replace(sighting, views=(views[0], views[1]), presence=sighting.presence * gain)
