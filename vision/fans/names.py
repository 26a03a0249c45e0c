"""Names the colours of backs, in whatever light suits them and the face-up cards best."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from vision.arrays import Floats, softmax
from vision.cards import SeenCard
from vision.networks.outputs import COLOURS
from vision.tints import as_rgb

# In white light: the hue in degrees, the saturation and the log of the value, then their spreads.
_SUITS = {
    "white": (0, 0.03, -0.15, 1e4, 0.07, 0.16),
    "blue": (214, 0.72, -0.35, 14, 0.15, 0.3),
    "violet": (282, 0.56, -0.42, 21, 0.16, 0.25),
    "red": (357, 0.82, -0.3, 10, 0.13, 0.25),
    "yellow": (47, 0.78, -0.1, 8, 0.14, 0.15),
    "green": (122, 0.7, -0.5, 28, 0.15, 0.25),
}
_MEANS, _SPREADS = np.split(np.array([_SUITS[colour] for colour in COLOURS]), 2, axis=1)
# Lights: the logs of warmth and of green.
_STEPS = np.array([*product(np.arange(-4, 13) / 14, (-0.06, 0, 0.06))])
_LIGHTS = np.exp(_STEPS @ np.array([(0.25, -0.08, -0.9), (0, 1, 0)]))
_LIGHT_ODDS = -np.square((_STEPS - (0.15, 0)) / (0.4, 0.05)).sum(axis=1) / 2
_EXPOSURES = np.arange(-6, 2) / 6


def named(rgb: Floats, widths: Floats, face_up: Sequence[SeenCard]) -> list[str]:
    """`rgb` is (n, 3), from 0 to 1. A narrow stripe is partly its neighbours' colour."""
    trust = np.clip(widths / np.median(widths), 0.3, 1) ** 2
    alike = np.exp(-_apart(rgb[:, None], rgb) / 2) @ trust
    # A suit's cards mislead alike, so together they count as little more than one.
    weights = trust / (alike + 1e-6) ** 0.8
    hsv = _hsv(rgb / _LIGHTS[:, None])
    fits = _fits(hsv, _EXPOSURES[:, None, None, None])  # exposure, light, stripe, suit
    odds = np.log(np.exp(fits).sum(axis=-1) + 1e-3) @ weights + _LIGHT_ODDS
    if face_up:
        own = [COLOURS.index(card.colour) for card in face_up]
        faces = _hsv(as_rgb(np.array([card.tint for card in face_up])) / _LIGHTS[:, None])
        seen = _fits(faces, None)[:, np.arange(len(own)), own]
        odds += np.log(np.exp(seen / 2) + 0.02) @ (1 / np.bincount(own)[own])
    exposure, light = np.unravel_index(odds.argmax(), odds.shape)
    shares = softmax(fits[exposure, light])
    # Each suit is then known by its own cards in this photo.
    for _ in range(2):
        held = shares * trust[:, None]
        middles = held.T @ rgb / (held.sum(axis=0)[:, None] + 1e-9)
        near = -5 * np.log1p(_apart(rgb[:, None], middles) / 8)
        shares = softmax(
            near + fits[exposure, light] / 2 + np.log(np.minimum(held.sum(axis=0), 2) + 1e-9)
        )
    return [COLOURS[index] for index in shares.argmax(axis=1).tolist()]


def _apart(first: Floats, second: Floats) -> Floats:
    """The squared distance, in usual differences between backs of one suit."""
    means = [part.mean(axis=-1, keepdims=True) + 0.02 for part in (first, second)]
    hue = np.square(first / means[0] - second / means[1]).sum(axis=-1) / 0.12**2
    return np.asarray(hue + np.square(np.log(means[0] / means[1])[..., 0] / 0.2))


def _hsv(rgb: Floats) -> Floats:
    red, green, blue = np.moveaxis(rgb, -1, 0)
    value = rgb.max(axis=-1) + 1e-3
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue))
    return np.stack([hue, 1 - rgb.min(axis=-1) / value, np.log(value)], axis=-1)


def _fits(hsv: Floats, exposures: Floats | None) -> Floats:
    """(..., 6) log likelihoods. Without `exposures`, the value has no say."""
    gaps = hsv[..., None, :] - _MEANS
    squares = np.square(((gaps[..., 0] + 180) % 360 - 180) / _SPREADS[:, 0])
    squares += np.square(gaps[..., 1] / _SPREADS[:, 1])
    if exposures is not None:
        squares = squares + np.square((gaps[..., 2] - exposures) / _SPREADS[:, 2])
    return np.asarray(-squares / 2, np.float32)
