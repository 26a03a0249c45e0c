"""Searches a picture for numbers, more closely if they are small or crowded."""

import numpy as np

from vision.arrays import Pixels
from vision.finder import find_numbers
from vision.networks.crops import Pyramid
from vision.networks.outputs import UNLIKE_MIRRORED, VALUES
from vision.networks.poses import Poses
from vision.photos.photo import scaled
from vision.sightings import NumberSighting, read_sightings, without_overlaps

_SEARCHED_SIDE = 960  # pixels on the longer side of the copy that the finder searches first
_MOST_ZOOM = 1.2  # for a photo smaller than that
_CLOSER = 1.75  # each further search against the one before
_MOST_SEARCHES = 3
_SMALL = 9.5  # pixels high as searched; the finder begins to miss numbers below this
_CROWDED = 14.0  # pixels apart as searched, and the same
_SURE, _SETTLED = 0.7, 0.95


class Search:
    def __init__(self, pixels: Pixels) -> None:
        self.pyramid = Pyramid(pixels)
        self.sightings: list[NumberSighting] = []
        self._in_mirror_writing = 0.0
        longest = max(pixels.shape[:2])
        zoom = min(_SEARCHED_SIDE / longest, _MOST_ZOOM)
        self.copy = scaled(pixels, round(longest * zoom))
        self._search(self.copy)
        for done in range(1, _MOST_SEARCHES):
            # A third search is slow, so it needs both a reason and pixels not yet seen.
            if done > 1 and not (self.sure() and zoom < 0.7):
                break
            if self.may_be_mirrored(clearly=True) or not self._is_too_far(zoom):
                break
            zoom *= _CLOSER
            self._search(scaled(pixels, round(longest * zoom)))

    def sure(self) -> list[NumberSighting]:
        """The numbers that there is little doubt of."""
        return [s for s in self.sightings if s.values[:VALUES].max() * s.presence > _SURE]

    @property
    def handedness(self) -> float:
        """How many numbers read as printed, less how many are in mirror writing."""
        return self._as_printed() - self._in_mirror_writing

    def may_be_mirrored(self, clearly: bool = False) -> bool:
        if clearly:
            return self._in_mirror_writing > 3 + 2 * self._as_printed()
        return self._in_mirror_writing > 0.4 + 0.3 * self._as_printed()

    def _as_printed(self) -> float:
        return sum(s.confidence for s in self.sure() if s.values.argmax() in UNLIKE_MIRRORED)

    def _search(self, copy: Pixels) -> None:
        poses, scores = find_numbers(copy)
        poses = poses.scaled(max(self.pyramid.level(0).shape[:2]) / max(copy.shape[:2]))
        known = Poses.of(s.views[0].pose for s in self.sightings if s.confidence > _SETTLED)
        new = np.flatnonzero(~(poses.gaps(known) < 0.3).any(axis=1))
        found, in_mirror_writing = read_sightings(self.pyramid, poses[new], scores[new])
        self.sightings = without_overlaps(self.sightings + found)
        self._in_mirror_writing = max(self._in_mirror_writing, in_mirror_writing)

    def _is_too_far(self, zoom: float) -> bool:
        poses = Poses.of(s.views[0].pose for s in self.sightings if s.confidence > _SURE)
        if not len(poses) or np.percentile(poses.size, 30) * zoom < _SMALL:
            return True
        apart = (poses.gaps(poses) * poses.size)[np.triu_indices(len(poses), 1)] * zoom
        return bool((apart < _CROWDED).sum() >= 3)
