"""Which stripes are a fan's, which end has the top card, and whether all of it shows."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats, Indices, Mask
from vision.fans.evidence import Evidence, off_table, unevenness
from vision.fans.paths import SAMPLES
from vision.fans.profiles import LIKE, Profile, difference
from vision.fans.stripes import Stripes, unblurred

# In card heights: the top card's width at a slant, alone, and with others of its colour.
_NARROWEST_TOP, _WIDEST_CARD, _WIDEST_TOP = 0.45, 0.8, 1.1
_WIDEST_STEP = 0.3
_SAME_COLOUR = 0.05
_PLAIN = 0.06  # how far a back's colour may vary down the card


@dataclass(frozen=True, eq=False)
class Extent:
    """n stripes, from the top card down."""

    bounds: Floats  # (n + 1,), in samples: rising or falling
    colours: Floats  # (n, 3)
    may_merge: Mask  # as in Stripes
    parted: Floats  # the samples within stripes at which a clear line parts two cards
    has_top: bool  # if not, the order may be the wrong way round
    top_in_view: bool
    whole: bool  # nothing hides a part, and the photo cuts none off
    neat: bool  # each card shows from end to end, as those of a stack do not


def extent_of(profile: Profile, stripes: Stripes) -> Extent | None:
    """None if the stripes around the profile's start are not those of backs."""
    if len(stripes.colours) < 4:
        return None
    seen = Evidence(profile, stripes)
    away = np.abs((seen.bounds[:-1] + seen.bounds[1:]) / 2 - profile.start) / SAMPLES
    near = (seen.widths < _WIDEST_STEP) & seen.is_edge[:-1] & seen.is_edge[1:] & (away < 0.4)
    if not near.any():
        return None
    first = int(np.where(near, away + seen.like_table, np.inf).argmin())
    ends = _last(seen, first, -1), _last(seen, first, 1)
    merits = _as_top(seen, ends[0], ends[0]), _as_top(seen, ends[1], ends[1] + 1)
    down = 1 if merits[0] >= merits[1] else -1
    top, bottom = ends[::down]
    while bottom != top and _is_table(seen, stripes, bottom, bottom + (down > 0)):
        bottom -= down
    own = np.arange(top, bottom + down, down)
    bounds = np.append(own, bottom + down) + (down < 0)
    if seen.like_table[own].mean() > 0.7 or np.percentile(seen.least_uneven[own], 35) > _PLAIN:
        return None
    if len(own) < 7 and seen.widths[own[1:]].max(initial=0) > _NARROWEST_TOP:
        return None  # a stack, with the table taken for its top card
    # Stripes of one colour are one, whose cards are counted later, unless a border parts them.
    new = np.append(True, difference(stripes.colours[own[1:]], stripes.colours[own[:-1]]) > LIKE)
    new |= (seen.gaps[bounds[:-1]] > 0) & ~stripes.may_merge[own]
    widest = [run[seen.widths[run].argmax()] for run in np.split(own, np.flatnonzero(new)[1:])]
    kept, has_top = bounds[np.append(new, True)], bool(max(merits) > 0)
    in_photo = profile.in_photo[seen.bounds[bounds[:2]].astype(int)].all()
    top_in_view = (
        has_top and in_photo and seen.is_edge[bounds[0]] and _is_plain(profile, stripes, top)
    )
    return Extent(
        seen.bounds[kept],
        unblurred(profile, stripes)[widest],
        stripes.may_merge[widest],
        seen.bounds[bounds[:-1][~new & seen.is_line[bounds[:-1]]]],
        has_top,
        bool(top_in_view),
        bool(top_in_view) and _is_whole(profile, stripes, seen, own, bounds),
        bool(seen.support[kept].min() > 0.6 and seen.uneven[own].max() < _PLAIN),
    )


def _last(seen: Evidence, index: int, step: int) -> int:
    """The last stripe that may be a card, going one way."""
    widths, like_table = seen.widths, seen.like_table
    while 0 < (following := index + step) < len(widths) - 1:
        outer, wide = following + (step > 0), widths[following] > _NARROWEST_TOP
        under_top = seen.gaps[outer] and _NARROWEST_TOP < widths[following + step] < _WIDEST_CARD
        is_table = like_table[following] and not (wide or under_top or _goes_on(seen, outer, step))
        is_patterned = widths[following] > 0.2 and seen.uneven[following] > _PLAIN
        if widths[following] > _WIDEST_TOP or (
            (is_table or is_patterned) and not seen.is_edge[outer]
        ):
            break
        if widths[index] > _NARROWEST_TOP and (like_table[following] or wide):
            break
        index = following
        if wide and like_table[index]:
            break
    return index


def _goes_on(seen: Evidence, bound: int, step: int) -> bool:
    """Whether more cards lie a little past this bound, after some of the table's colour."""
    ahead = (seen.bounds[:-1] - seen.bounds[bound]) * step / SAMPLES
    is_card = ~seen.like_table & seen.is_edge[:-1] & seen.is_edge[1:] & (seen.widths < _WIDEST_STEP)
    return bool((is_card & (ahead > 0) & (ahead < 0.4)).any())


def _as_top(seen: Evidence, index: int, outer: int) -> float:
    """How much a stripe at one end is like a top card: 0 if it cannot be one."""
    if seen.widths[index] < _NARROWEST_TOP or seen.uneven[index] > 2 * _PLAIN:
        return 0
    if seen.like_table[index] and min(seen.support[outer], seen.sharpness[outer]) < 0.5:
        return 0.1 if seen.widths[index] < _WIDEST_CARD and seen.gaps[outer] > 0 else 0
    edges = seen.support[index : index + 2].min()
    return float(1 + min(seen.off_table[index], 0.4) + edges - 5 * seen.uneven[index])


def _is_table(seen: Evidence, stripes: Stripes, index: int, outer: int) -> bool:
    """Its grain or a shadow can be as narrow as a stripe, but has no border and no sharp edge."""
    if stripes.border == "dark":
        has_edge = seen.gaps[outer] > stripes.border_width / 2
    else:
        has_edge = seen.sharpness[outer] > 0.72
    return bool(seen.like_table[index] and not (has_edge and seen.widths[index] < _WIDEST_STEP))


def _is_plain(profile: Profile, stripes: Stripes, index: int) -> bool:
    """From side to side, as a hand leaves some of a card showing around it."""
    inside = profile.bands[:, int(stripes.starts[index]) + 10 : int(stripes.ends[index]) - 9]
    return bool(inside.size and np.percentile(unevenness(inside), 90) < _PLAIN)


def _is_whole(
    profile: Profile, stripes: Stripes, seen: Evidence, own: Indices, bounds: Indices
) -> bool:
    """Bare table lies past both ends, and no stripe between has lost its edges."""
    at = seen.bounds[bounds].astype(int)
    outwards = np.sign(at[[0, -1]] - at[[-1, 0]])
    past = at[[0, -1]] + np.arange(8, 30, 4)[:, None] * outwards
    past = np.clip(past, 0, len(profile.colours) - 1)
    # A bottom card of just the table's colour, and with no border, would not show.
    below = np.median(profile.colours[past[:2, 1]], axis=0)
    if stripes.border is None and difference(stripes.colours[own], below).min() < _SAME_COLOUR:
        return False
    weak = seen.support[bounds] < 0.3
    return bool(
        np.median(off_table(profile, past), axis=0).max() < LIKE
        and seen.widths[own[1:]].max(initial=0) < _NARROWEST_TOP
        and profile.in_photo[[*at, past[-1, 1]]].all()
        and seen.is_edge[bounds[-1]]
        and not (weak[:-1] & weak[1:]).any()
    )
