"""How two thumbnails differ. It is plain Python, since the screens in a browser have no NumPy."""

from collections.abc import Iterator
from statistics import median

from companion.reader import Thumbnail

NOISE = 9  # levels of 255
DARK = 45  # a picture is dark if hardly anything in it is brighter
_BRIGHT_SHARE = 0.002  # about one card
_SAMPLES = 200
_FEWEST = 2  # pixels, since a single one may be a glint
_MOST_SHARE = 0.25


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
        planes = _equally_exposed(before.pixels[channel::3], after.pixels[channel::3])
        for place in _changed(*planes, before.width, slack):
            changed.add(place)
            if len(changed) > _MOST_SHARE * count:
                return 1
    return len(changed) / count if len(changed) >= _FEWEST else 0


def _equally_exposed(one: bytes, other: bytes) -> tuple[bytes, bytes]:
    """The darker is brightened, so that what is burnt out in one is so in both."""
    step = len(one) // _SAMPLES | 1
    gain = median((b + 1) / (a + 1) for a, b in zip(one[::step], other[::step], strict=True))
    if gain < 1:
        one, other, gain = other, one, 1 / gain
    table = bytes(min(255, round((level + 1) * gain) - 1) for level in range(256))
    return one.translate(table), other


def _changed(one: bytes, other: bytes, width: int, slack: float) -> Iterator[int]:
    # The outermost pixels are left out: they lack neighbours, and a shift brings new things in.
    inner = range(width, len(one) - width)
    pairs = zip(inner, one[width:], other[width:], strict=False)
    for place in [place for place, a, b in pairs if not -NOISE <= a - b <= NOISE]:
        if 0 < place % width < width - 1 and (
            _is_new(other[place], one, place, width, slack)
            or _is_new(one[place], other, place, width, slack)
        ):
            yield place


def _is_new(level: int, plane: bytes, place: int, width: int, slack: float) -> bool:
    """Whether no mix of this pixel with those around it comes near `level`."""
    own, above, below = plane[place], place - width, place + width
    around = (
        plane[above - 1 : above + 2] + plane[place - 1 : place + 2] + plane[below - 1 : below + 2]
    )
    furthest = max(around) if level > own else min(around)
    return abs(level - own) > NOISE + slack * abs(furthest - own)
