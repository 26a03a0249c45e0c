"""Searches a picture for numbers, more closely if they are small or crowded."""

import math

import numpy as np

from vision import regions
from vision.arrays import Pixels
from vision.digits import Digits
from vision.finder import Finds, best_of, brightened, find_closer, find_numbers
from vision.networks.crops import Pyramid
from vision.networks.outputs import UNLIKE_MIRRORED, VALUES
from vision.networks.poses import Poses
from vision.photos.photo import scaled
from vision.sightings import NumberSighting, read_sightings, without_overlaps

_SEARCHED_SIDE = 960  # pixels on the longer side of the copy that the finder searches first
_MOST_ZOOM = 1.2  # for a photo smaller than that
_CLOSER = 1.75  # the most that a further search enlarges the one before
# Pixels high as searched. The finder begins to miss numbers below the first, and faint ones
# below the second.
_SMALL, _FAINT, _AMPLE = 10.5, 11.5, 14.0
_CROWDED = 14.0  # pixels apart as searched, at which it misses some too
_NEXT_NUMBER = 6  # number heights around a find in which to look for others
_SURE, _SETTLED = 0.7, 0.95
_LIKELY = 0.5  # a finder's score


class Search:
    def __init__(self, pixels: Pixels, digits: Digits | None = None) -> None:
        self.pyramid, self._digits = Pyramid(pixels), digits
        self.sightings: list[NumberSighting] = []
        self._in_mirror_writing = 0.0
        longest = max(pixels.shape[:2])
        zoom = min(_SEARCHED_SIDE / longest, _MOST_ZOOM)
        level = self.pyramid.level(max(0, math.floor(-math.log2(zoom))))
        self.copy = scaled(level, round(longest * zoom))
        poses, scores = find_numbers(self.copy)
        poses = poses.scaled(longest / max(self.copy.shape[:2]))
        # Where the finder can tell that it is too far, reading waits for the closer places.
        if _is_too_far(poses[scores > _LIKELY], zoom):
            self._read(best_of([(poses, scores), self._closer(zoom)]))
            return
        self._read((poses, scores))
        sure = Poses.of(s.views[0].pose for s in self.sightings if s.confidence > _SURE)
        # A single one may be a false alarm, among cards too small to have been seen.
        few = len(self.sure()) < 2 and zoom < 0.5
        if not self.may_be_mirrored(clearly=True) and (few or _is_too_far(sure, zoom)):
            self._read(self._closer(zoom))

    def _closer(self, first: float) -> Finds:
        busy, zoom = regions.not_bare(brightened(self.copy)), first * _CLOSER
        poses, scores = found = find_closer(self.pyramid, self.copy, busy, zoom)
        sizes = poses.size[scores > _LIKELY]
        # A third search is slow, so it needs both a reason and pixels not yet seen.
        if zoom >= 0.7 or not len(sizes) or (small := np.percentile(sizes, 30)) * zoom > _FAINT:
            return found
        near = regions.around(poses[scores > 0.3].scaled(first), _NEXT_NUMBER, busy.shape)
        closest = min(float(_AMPLE / small), zoom * _CLOSER)
        return best_of([found, find_closer(self.pyramid, self.copy, near, closest)])

    def sure(self) -> list[NumberSighting]:
        """The numbers that there is little doubt of."""
        return [s for s in self.sightings if s.values[:VALUES].max() * s.presence > _SURE]

    @property
    def is_of_another_deck(self) -> bool:
        views = [sighting.views[0] for sighting in self.sightings]
        shares, shapes = np.array([v.values for v in views]), np.array([v.shape for v in views])
        return bool(self._digits and views and not self._digits.fit(shares, shapes))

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

    def _read(self, found: Finds) -> None:
        poses, scores = found
        known = Poses.of(s.views[0].pose for s in self.sightings if s.confidence > _SETTLED)
        new = np.flatnonzero(~(poses.gaps(known) < 0.3).any(axis=1))
        read, in_mirror_writing = read_sightings(
            self.pyramid, poses[new], scores[new], self._digits
        )
        self.sightings = without_overlaps(self.sightings + read)
        self._in_mirror_writing = max(self._in_mirror_writing, in_mirror_writing)


def _is_too_far(poses: Poses, zoom: float) -> bool:
    if not len(poses) or np.percentile(poses.size, 30) * zoom < _SMALL:
        return True
    apart = (poses.gaps(poses) * poses.size)[np.triu_indices(len(poses), 1)] * zoom
    return bool((apart < _CROWDED).sum() >= 3)
