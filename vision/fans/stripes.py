"""Cuts a profile at its clear edges, and leaves out the borders and shadows between cards."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

import numpy as np

from vision import imaging
from vision.arrays import Floats, Indices, Mask
from vision.fans.paths import SAMPLES
from vision.fans.profiles import LIKE, LUMA, Profile, difference

Border = Literal["dark", "white", None]

_BORDERED = 0.62  # the share of the edges that run along a border, on a deck that has one
_STEEP = 0.009  # the least change from one sample to the next at a clear edge
# In card heights: no card shows less than the first, and no border is wider than the second.
_THIN, _WIDEST_BORDER = 0.025, 0.05


@dataclass(frozen=True, eq=False)
class Stripes:
    """n stripes of one colour each, from end to end of a profile. Places are in samples."""

    starts: Floats
    ends: Floats  # short of the next start, if something lies between
    colours: Floats  # (n, 3)
    may_merge: Mask  # nothing but a faint line would part two cards of this colour
    border: Border
    border_width: float

    def bounds(self) -> Floats:
        """(n + 1,): in the middle of whatever lies between two stripes."""
        inner = (self.ends[:-1] + self.starts[1:]) / 2
        return np.concatenate([self.starts[:1], inner, self.ends[-1:]])


def stripes_of(profile: Profile) -> Stripes:
    edges, steepness = _with_far_edges(profile, *_edges(profile.colours))
    cuts = np.concatenate([[0], edges, [len(profile.colours) - 1]])
    widths, middles = np.diff(cuts) / SAMPLES, np.rint((cuts[:-1] + cuts[1:]) / 2).astype(int)
    colours = profile.colours[middles]
    highs, lows = _brightness(colours), colours.min(axis=1) + colours @ LUMA
    narrow, pale = widths < _WIDEST_BORDER, lows > 0.6 * lows.max()
    dark = narrow & (highs < 0.8 * _beside(highs).min(axis=0))
    white = narrow & pale & (lows > _beside(lows).max(axis=0))
    # A white card shows no border of its own, which matters in a short fan.
    with_cards = white | ((lows > 0.93 * lows.max()) & ((white & (widths < 0.035)).sum() > 1))
    weights = steepness * (np.abs(edges - profile.start) < SAMPLES)
    dark_share, white_share = (
        weights @ (kind[:-1] | kind[1:]) / (weights.sum() + 1e-6) for kind in (dark, with_cards)
    )
    if dark_share > max(_BORDERED, white_share - 0.05):
        return _between_dark(cuts, colours, dark)
    if white_share > _BORDERED:
        return _between_white(cuts, colours, white)
    kept = (widths >= _THIN) & ~(_is_shadow(colours) & (widths < 0.04))
    kept[[0, -1]] = True
    return Stripes(cuts[:-1][kept], cuts[1:][kept], colours[kept], kept[kept], None, 0)


def unblurred(profile: Profile, stripes: Stripes) -> Floats:
    """(n, 3): the stripes' colours, without what a narrow one takes from those around it."""
    sides = np.rint([stripes.starts - 2, stripes.ends + 2]).astype(int)
    around = profile.colours[np.clip(sides, 0, len(profile.colours) - 1)].mean(axis=0)
    gain = np.interp((stripes.ends - stripes.starts) / profile.pixel, (3, 7), (0.7, 0))
    return np.asarray(
        np.maximum(stripes.colours + (stripes.colours - around) * gain[:, None], 0.01)
    )


def _brightness(colours: Floats) -> Floats:
    """One that keeps a dark blue well above black."""
    return np.asarray(colours.max(axis=1) + colours @ LUMA)


def _between_dark(cuts: Floats, colours: Floats, dark: Mask) -> Stripes:
    widths, levels = np.diff(cuts), _brightness(colours)
    border, (lower, higher) = float(np.median(widths[dark])), np.sort(_beside(levels), axis=0)
    black = dark | (levels < 1.3 * np.median(levels[dark]) + 0.05)
    is_border = (
        black & (levels < 0.97 * lower) & (levels < 0.9 * higher) & (widths < 1.5 * border + 1)
    )
    # What little shows of a card between two borders counts, however thin.
    kept = ~is_border & ((widths >= _THIN * SAMPLES) | (levels > higher))
    kept[[0, -1]] = True
    own, passed = np.flatnonzero(kept), np.cumsum(is_border)
    # A dark card can hide the border beside it.
    wide = np.minimum(widths[own[1:]], widths[own[:-1]]) > _WIDEST_BORDER * SAMPLES
    new = wide & (difference(colours[own[1:]], colours[own[:-1]]) > LIKE)
    new |= np.diff(passed[own]) > 0
    new[[0, -1]] = True
    firsts, lasts = own[np.append(True, new)], own[np.append(new, True)]
    widest = [a + widths[a : b + 1].argmax() for a, b in zip(firsts, lasts, strict=True)]
    may_merge = np.zeros(len(widest), bool)
    return Stripes(cuts[firsts], cuts[lasts + 1], colours[widest], may_merge, "dark", border)


def _between_white(cuts: Floats, colours: Floats, white: Mask) -> Stripes:
    """A white card and the borders around it are one patch, which only its width tells apart."""
    widths, border = np.diff(cuts) / SAMPLES, float(np.median(np.diff(cuts)[white]))
    shares = colours / (np.median(colours[white], axis=0) + 1e-6)
    pale = (np.ptp(shares, axis=1) < 0.16 * shares.max(axis=1)) & (shares.min(axis=1) > 0.55)
    lows = shares.min(axis=1)
    patch = pale & (widths < 0.3)
    # The darker parts of a patch are cards, and a border lies between each two.
    dim = (lows < 0.93 * _beside(lows).min(axis=0)) & (widths > 0.012)
    # Blur gives a narrow border much of its neighbours' colour.
    patch |= (lows > _beside(lows).max(axis=0) + 0.04) & (widths * SAMPLES < 1.5 * border)
    patch[[0, -1]] = False
    found: list[tuple[float, float, int]] = []
    for is_pale, run in groupby(range(len(widths)), patch.__getitem__):
        own = [*run]
        if not is_pale:
            # What is thin is a card only if it is all that lies between two borders.
            own = [i for i in own if widths[i] >= _THIN or i == max(own, key=widths.__getitem__)]
            found += [(cuts[i], cuts[i + 1], i) for i in own]
            continue
        start, end, cards = (
            cuts[own[0]] + border,
            cuts[own[-1] + 1] - border,
            [i for i in own if dim[i]],
        )
        for index, following in pairwise(cards):
            if (
                cuts[following] - cuts[index + 1] > 0.7 * border
                and widths[[index, following]].min() > 0.018
            ):
                found.append((min(start, cuts[index]), cuts[index + 1], index))
                start = cuts[following]
        if cards:
            last = cards[-1]
            found.append((min(start, cuts[last]), max(end, cuts[last + 1]), last))
        elif end - start > 1.5:
            found.append((start, end, max(own, key=widths.__getitem__)))
    starts, ends, kept = map(np.array, zip(*found, strict=True))
    return Stripes(starts, ends, colours[kept], pale[kept], "white", border)


def _with_far_edges(profile: Profile, edges: Floats, steepness: Floats) -> tuple[Floats, Floats]:
    """A top card of the table's colour ends in a faint edge, a card's width from a clear one."""
    rises = profile.bands[:, 3:] - profile.bands[:, :-3]
    # The table's grain is unlike from band to band.
    sharp = np.sqrt(np.maximum((rises[:4].mean(axis=0) * rises[5:].mean(axis=0)).sum(axis=1), 0))
    cuts = np.concatenate([[0], edges, [len(sharp)]])
    found = []
    for index in np.flatnonzero(np.diff(cuts) > 1.05 * SAMPLES).tolist():
        start, end = cuts[index : index + 2].astype(int)
        # The top card lies at the end that is nearer to the fan.
        reach = np.arange(SAMPLES // 2, min(end - start - 10, int(SAMPLES * 0.85)))
        within = start + reach if start > profile.start else end - reach
        if sharp[within].max() > max(2.5 * np.percentile(sharp[within], 80), 0.012):
            found.append(within[sharp[within].argmax()] + 1.5)
    order = np.argsort(edges := np.append(edges, found))
    return edges[order], np.append(steepness, np.zeros(len(found)))[order]


def _edges(colours: Floats) -> tuple[Floats, Floats]:
    """Where the colour changes fastest, to a fraction of a sample, and how fast."""
    change = np.gradient(imaging.blurred(colours[None], 0.7)[0], axis=0)
    # A photo keeps brightness more sharply than colour.
    steep = np.sqrt(np.square(change @ LUMA) + 0.5 * change.var(axis=1))
    peaks: Indices = 1 + np.flatnonzero(
        (steep[1:-1] > steep[:-2]) & (steep[1:-1] >= steep[2:]) & (steep[1:-1] > _STEEP)
    )
    before, here, after = steep[peaks - 1], steep[peaks], steep[peaks + 1]
    return peaks + (after - before) / (2 * (2 * here - before - after)), here


def _beside(values: Floats) -> Floats:
    """(2, n, ...): those of the stripes before and after."""
    padded = np.concatenate([values[:1], values, values[-1:]])
    return np.stack([padded[:-2], padded[2:]])


def _is_shadow(colours: Floats) -> Mask:
    """Whether each is a darker shade of a neighbour."""
    hues = colours / (np.linalg.norm(colours, axis=1, keepdims=True) + 1e-6)
    luma = colours @ LUMA
    alike = np.linalg.norm(hues - _beside(hues), axis=2) < 0.08
    return np.asarray((alike & (luma < _beside(luma))).any(axis=0))
