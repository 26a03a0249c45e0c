"""From fans to draw piles: each stripe's colour, and how many cards it is."""

import cmath
from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.cards import DrawPile, SeenCard
from vision.fans import counts
from vision.fans.finding import SHORT, Fan
from vision.fans.lines import faint_lines
from vision.fans.names import named
from vision.fans.profiles import LUMA

_SURE = 0.9  # the probability of the count
_LEAST_SHOWN = 2.8  # pixels of the narrower cards: with fewer, the narrowest may be lost
_ENOUGH = 8  # stripes, to tell a fan's usual step from its own
_LOST_BORDER = 0.015  # the chance that a border does not show


def draw_piles(fans: Sequence[Fan], cards: Sequence[SeenCard]) -> list[DrawPile]:
    """The face-up `cards` help to tell the light."""
    if not fans:
        return []
    rgb = np.concatenate([fan.extent.colours[:, ::-1] * fan.profile.white / 255 for fan in fans])
    names = iter(named(rgb, np.concatenate([fan.widths for fan in fans]), cards))
    lines = [faint_lines(fan.profile, fan.stripes, fan.extent) for fan in fans]
    every_width = np.concatenate([fan.widths[1:] for fan in fans])
    every_line = [within for own in lines for within in own[1:]]
    every_luma = np.concatenate([_lumas(fan)[1:] for fan in fans])
    piles = []
    for fan, own in zip(fans, lines, strict=True):
        extent = fan.extent
        steps = (
            counts.Steps.of(fan.widths[1:], own[1:])
            if len(own) > _ENOUGH
            else counts.Steps.of(every_width, every_line)
        )
        unseen = counts.unseen_shares(_lumas(fan), every_luma, every_line)
        # A border between two cards is clearer than a faint line.
        unseen = np.where(extent.may_merge, unseen / (3 if fan.stripes.border else 1), _LOST_BORDER)
        colours: list[str] = []
        chance = 1.0
        for width, within, hidden in zip(fan.widths.tolist(), own, unseen.tolist(), strict=True):
            on_top = extent.has_top and not colours
            count, share = counts.cards_in(width, within, steps, hidden, on_top)
            colours += [next(names)] * count
            chance *= share
        middle = complex(fan.places[len(fan.places) // 2])
        angle = cmath.phase(fan.places[0] - fan.places[-1])
        shown = (steps.usual - 1.5 * steps.spread - fan.stripes.border_width) / fan.profile.pixel
        sure = (
            shown > _LEAST_SHOWN
            and extent.whole
            and chance > _SURE
            and (len(own) > SHORT or (len(colours) > 2 and extent.neat))
        )
        piles.append(
            DrawPile(middle.real, middle.imag, angle, (*colours,), sure, extent.top_in_view)
        )
    return piles


def _lumas(fan: Fan) -> Floats:
    return np.asarray(fan.extent.colours @ LUMA * fan.profile.white)
