"""What speaks for each stripe being a card's back, and for each bound being a card's edge."""

import numpy as np

from vision.arrays import Floats
from vision.fans.paths import SAMPLES
from vision.fans.profiles import LIKE, LUMA, Profile, difference
from vision.fans.stripes import Stripes


class Evidence:
    """Of n stripes and their n + 1 bounds."""

    def __init__(self, profile: Profile, stripes: Stripes) -> None:
        self.bounds = stripes.bounds()
        self.widths = np.diff(self.bounds) / SAMPLES  # in card heights
        self.gaps = np.pad(stripes.starts[1:] - stripes.ends[:-1], 1)  # in samples
        shares = np.linspace(0.2, 0.8, 5)[:, None]
        inside = np.rint(stripes.starts + (stripes.ends - stripes.starts) * shares).astype(int)
        # A card differs from the table on both sides, unless the table has its colour.
        self.off_table = np.median(off_table(profile, inside), axis=0)
        self.like_table = self.off_table < LIKE
        uneven = unevenness(profile.bands[:, inside])
        self.uneven, self.least_uneven = np.median(uneven, axis=0), uneven.min(axis=0)
        self.support, onward, self.sharpness = _edge_shares(profile, stripes)
        # A line in the table goes on past the ends of the cards.
        self.is_edge = (self.support > 0.4) & (onward < 0.5)
        # Darker or brighter than the stripes on both sides.
        luma = stripes.colours @ LUMA
        rises = profile.colours[np.rint(self.bounds[1:-1]).astype(int)] @ LUMA - [
            luma[:-1],
            luma[1:],
        ]
        stands_out = np.maximum(rises.min(axis=0), -rises.max(axis=0)) > 0.02
        self.is_line = np.pad(stands_out, 1) & (self.support > 0.3)


def off_table(profile: Profile, samples: Floats) -> Floats:
    """How far the colour at these samples is from the table's, on the side that is more like it."""
    return np.asarray(difference(profile.colours[samples], profile.beside[:, samples]).min(axis=0))


def unevenness(bands: Floats) -> Floats:
    """How far the bands stray from an even change of light across the fan."""
    bends = np.sqrt(np.square(bands[:-2] + bands[2:] - 2 * bands[1:-1]).mean(axis=(0, -1)))
    return np.asarray(bends / (bands.mean(axis=(0, -1)) + 0.2))


def _edge_shares(profile: Profile, stripes: Stripes) -> Floats:
    """(3, bounds): the share of each edge in its weak bands, past both ends, and in its middle."""
    sides = np.rint([stripes.ends[:-1], stripes.starts[1:]]).astype(int)
    rows = np.concatenate([profile.bands, profile.beside])
    last = rows.shape[1] - 1
    steps = rows[:, np.minimum(sides + 2, last)] - rows[:, np.maximum(sides - 2, 0)]
    mean = steps[:-2].mean(axis=0)
    shown = (steps * mean).sum(axis=(1, 3)) / (np.square(mean).sum(axis=(0, 2)) + 1e-9)
    wide = profile.colours[np.minimum(sides + 6, last)] - profile.colours[np.maximum(sides - 6, 0)]
    sharpness = np.linalg.norm(mean, axis=(0, 2)) / (np.linalg.norm(wide, axis=(0, 2)) + 1e-9)
    found = [np.sort(shown[:-2], axis=0)[1], shown[-2:].min(axis=0), sharpness]
    return np.pad(found, ((0, 0), (1, 1)))
