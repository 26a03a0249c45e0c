"""What the draw piles in a photo say about its cards: they are Gargon's, and may be a round's."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.cards import Reading
from vision.fans import Fan
from vision.readings import Candidate

_AMULETS = {0: 0, 1: 5, 12: 1, 13: 0, 14: 0, 15: 0}  # the counts that are published
_MISCOUNTED = 0.005  # how often a count that is given is wrong
_SURELY_A_CARD = 0.99


def beside_fans(candidates: Sequence[Candidate], fans: Sequence[Fan]) -> list[Candidate]:
    """Without the stripes that passed for numbers, and with each value held to its amulets."""

    def on_a_fan(one: Candidate) -> bool:
        at = complex(one.card.x, one.card.y)
        return any(np.abs(fan.places[4:-4] - at).min() < fan.height / 2 for fan in fans)

    kept = (one for one in candidates if one.is_card > _SURELY_A_CARD or not on_a_fan(one))
    return [*map(_by_amulets, kept)]


def _by_amulets(one: Candidate) -> Candidate:
    card = one.card
    if card.amulets is None or _fits(card.value, card.amulets):
        return one
    readings = Reading(card.colour, card.value, card.confidence), *card.runners_up
    weights = [
        r.confidence * (1 if _fits(r.value, card.amulets) else _MISCOUNTED) for r in readings
    ]
    scale = sum(r.confidence for r in readings) / sum(weights)
    best, *others = sorted(
        (
            replace(r, confidence=weight * scale)
            for r, weight in zip(readings, weights, strict=True)
        ),
        key=lambda reading: -reading.confidence,
    )
    if best.value == card.value:
        return one
    # Number and amulets disagree, so the player should look.
    card = replace(card, colour=best.colour, value=best.value, runners_up=tuple(others))
    return replace(one, card=replace(card, confidence=min(best.confidence, 0.85)))


def _fits(value: int, amulets: int) -> bool:
    return amulets == _AMULETS[value] if value in _AMULETS else amulets > 0
