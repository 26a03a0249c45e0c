"""Whether a photo is worth taking again."""

from collections.abc import Sequence

import numpy as np

from vision import imaging
from vision.arrays import Pixels
from vision.cards import Flaw
from vision.levels import Levels
from vision.networks.poses import Poses
from vision.photos.memory import one_photo_at_a_time
from vision.photos.photo import Photo, shrunk

JUDGED_SIDE = 960  # pixels on the longer side of the copy that is judged

_DARK = 45  # of 255, for the highlights
_FEATURELESS = 6  # a picture with no stronger gradient has no edges to judge
# Blurring flattens a sharp edge by 2 or more, and hardly changes a soft one. A shaken camera
# softens one direction only.
_SOFT, _SHAKEN, _UNEVEN = 1.42, 2.0, 0.8
_TURNS = np.arange(8) * np.pi / 8
_DIRECTIONS = np.stack([np.cos(_TURNS), np.sin(_TURNS)]).astype(np.float32)
_GLARE, _ABOVE_THE_REST, _GRADUAL = 205, 70, 50  # of 255
_TILTED = 1.45  # the height of the nearest numbers over that of the farthest
_COLOURLESS = 0.2  # the most by which a photo's colours stray from one tone, in RGB shares
_TONED = (-0.25, 0.6), (-0.6, 0.3)  # how far a filter moves red from green, and blue from grey


@one_photo_at_a_time()
def photo_flaw(photo: Photo) -> Flaw | None:
    """What shows without reading the cards; `read_photo` also tells mirrored and tilted."""
    return flaw_in(shrunk(photo.pixels, JUDGED_SIDE))


def flaw_in(pixels: Pixels) -> Flaw | None:
    """Judged on the brightest and sharpest parts, so a dark or plain table is no flaw."""
    levels = Levels.of(pixels)
    if levels.white.max() < _DARK:
        return "dark"
    if _is_blurred(pixels):
        return "blurred"
    if is_colourless(pixels):
        return "colourless"
    if levels.pale:
        return "pale"
    if levels.tinted:
        return "tinted"
    return "glare" if _has_glare(pixels) else None


def is_colourless(pixels: Pixels) -> bool:
    """Grey, sepia or nearly so: each brightness has one colour, all over the picture."""
    return not Levels.of(pixels).plain and _colourfulness(pixels) < _COLOURLESS


def _colourfulness(pixels: Pixels) -> float:
    step = max(1, max(pixels.shape[:2]) // 320)
    blue, green, red = pixels[::step, ::step].reshape(-1, 3).T.astype(np.float32)
    grey = (blue + green + red) / 3
    tones = (grey / 16).astype(np.intp)
    counts = np.maximum(np.bincount(tones), 1)
    strays = [
        part - np.clip((np.bincount(tones, part) / counts)[tones], least * grey, most * grey)
        for part, (least, most) in zip((red - green, blue - grey), _TONED, strict=True)
    ]
    return float(np.percentile(np.hypot(*strays) / (grey + 0.25 * grey.max() + 10), 99.8))


def _is_blurred(pixels: Pixels) -> bool:
    grey = imaging.grey(pixels).astype(np.float32)
    fine, coarse = (
        [imaging.slope(smooth, *order)[::2, ::2].ravel() for order in ((1, 0), (0, 1))]
        for smooth in (imaging.blurred(grey, sigma) for sigma in (0.8, 2.5))
    )
    steepness = np.abs(fine[0]) + np.abs(fine[1])
    edges = steepness >= np.percentile(steepness[::7], 94)
    before, after = (
        np.square(np.square(np.column_stack([across[edges], down[edges]]) @ _DIRECTIONS)).mean(0)
        ** 0.25
        for across, down in (fine, coarse)
    )
    sharpness = (before / (after + 1e-6))[after > _FEATURELESS]
    if not len(sharpness):
        return False
    return bool(sharpness.min() < max(_SOFT, min(_SHAKEN, _UNEVEN * sharpness.max())))


def _has_glare(pixels: Pixels) -> bool:
    """A patch with nothing dark in it, which fades out where a white card would end."""
    darkest = np.minimum.reduce([pixels[::3, ::3, channel] for channel in range(3)])
    rows, columns = (side // 4 for side in darkest.shape)
    if min(rows, columns) < 8:
        return False
    floor = darkest[: rows * 4, : columns * 4].reshape(rows, 4, columns, 4).min(axis=1).min(axis=2)
    bright = floor > max(_GLARE, np.median(floor) + _ABOVE_THE_REST)
    if np.median(darkest) > _GLARE:  # a white card or table
        return False
    rim = imaging.contrast(bright.astype(np.uint8), 3).astype(bool) & bright
    gradual = rim & (imaging.contrast(floor, 3) < _GRADUAL)
    return bool(bright.mean() > 0.004 and gradual.sum() > 0.4 * rim.sum())


def is_tilted(kinds: Sequence[Poses]) -> bool:
    """Whether numbers that are printed alike, one `Poses` for each kind, shrink with distance."""
    poses = max(kinds, key=len)
    if len(poses) < 6:
        return False
    clues = np.column_stack([poses.x, poses.y]) / (np.ptp(poses.x) + np.ptp(poses.y) + 1) * 4
    clues = np.column_stack([clues, np.cos(2 * poses.angle), np.sin(2 * poses.angle)])
    clues -= clues.mean(axis=0)
    slopes = np.linalg.solve(clues.T @ clues + np.eye(4) * 0.2, clues.T @ np.log(poses.size))
    return bool(np.ptp(clues @ slopes) > np.log(_TILTED))
