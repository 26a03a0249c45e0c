"""How two thumbnails differ. It is plain Python, since the screens in a browser have no NumPy."""

from collections.abc import Iterator
from statistics import median_low

from companion.reader import Thumbnail

NOISE = 9  # levels of 255
DARK = 45  # a picture is dark if hardly anything in it is brighter
_BRIGHT_SHARE = 0.002  # about one card
_SAMPLES = 200
_FEWEST = 2  # pixels, since a single one may be a glint
_MOST_SHARE = 0.25  # beyond this, counting on would tell nothing more
_MOST_NOISE_GAIN = 2


def is_dark(picture: Thumbnail) -> bool:
    bright = picture.pixels.translate(None, bytes(range(DARK)))
    return len(bright) < _BRIGHT_SHARE * len(picture.pixels) / 3


def changed_share(before: Thumbnail, after: Thumbnail, slack: float) -> float:
    """The share of pixels that neither the exposure nor a shift of `slack` pixels explains."""
    if (before.width, len(before.pixels)) != (after.width, len(after.pixels)):
        return 1
    count = len(before.pixels) // 3
    changed: set[int] = set()
    for channel in range(3):
        planes = before.pixels[channel::3], after.pixels[channel::3]
        for place in _changed(*planes, before.width, slack):
            changed.add(place)
            if len(changed) > _MOST_SHARE * count:
                return 1
    return len(changed) / count if len(changed) >= _FEWEST else 0


def _gain(one: bytes, other: bytes) -> float:
    """How much brighter `other` is exposed, going by the pixels that agree with the median."""
    step = len(one) // _SAMPLES | 1
    pairs = [(a + 1, b + 1) for a, b in zip(one[::step], other[::step], strict=True)]
    rough = median_low(b / a for a, b in pairs)
    agreeing = [(a, b) for a, b in pairs if abs(a * rough - b) < NOISE]
    return sum(b for _, b in agreeing) / sum(a for a, _ in agreeing)


def _changed(one: bytes, other: bytes, width: int, slack: float) -> Iterator[int]:
    # The darker is brightened, with its noise, so that what is burnt out in one is so in both.
    if (gain := _gain(one, other)) < 1:
        one, other, gain = other, one, 1 / gain
    one = one.translate(bytes(min(255, round((level + 1) * gain) - 1) for level in range(256)))
    noise = round(NOISE * min(gain, _MOST_NOISE_GAIN))
    # The outermost pixels are left out: they lack neighbours, and a shift brings new things in.
    inner = range(width, len(one) - width)
    pairs = zip(inner, one[width:], other[width:], strict=False)
    for place in [place for place, a, b in pairs if abs(a - b) > noise]:
        if 0 < place % width < width - 1:
            contrast = min(_contrast(one, place, width), _contrast(other, place, width))
            if abs(one[place] - other[place]) > noise + slack * contrast:
                yield place


def _contrast(plane: bytes, place: int, width: int) -> int:
    """Around a pixel, which a shift by one pixel can change by so much."""
    above, below = place - width, place + width
    around = (
        plane[above - 1 : above + 2] + plane[place - 1 : place + 2] + plane[below - 1 : below + 2]
    )
    return max(around) - min(around)
