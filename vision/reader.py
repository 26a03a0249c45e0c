"""Photo in, cards out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np

from vision import fans
from vision.cards import DrawPile, Findings, Flaw, SeenCard
from vision.flaws import JUDGED_SIDE, flaw_in, is_colourless, is_tilted
from vision.joining import join
from vision.lays import equal_lays
from vision.lessons import Deck, Lesson
from vision.levels import Levels
from vision.networks.outputs import Position
from vision.networks.poses import Poses
from vision.outlines import outlines
from vision.photos.memory import one_photo_at_a_time
from vision.photos.photo import READ_SIDE, Photo, shrunk
from vision.piles import in_middle, piles
from vision.readings import Candidate, candidates
from vision.rounds import beside_fans
from vision.search import Search
from vision.zeros import with_round_zeros

_CLEARLY_BETTER = 0.6  # numbers that must read well only when the photo is flipped
# The least probability of its likeliest value, for a card and for a likely miss.
_REPORTED, _OFFERED = 0.5, 0.2
_UNREAD = 0.6  # the least probability of being a number card, for one that is seen but not read
_MOST_OFFERED = 12
# The median height of numbers that are read reliably: in pixels, and as a share of the longer side.
_LEGIBLE, _LEGIBLE_SHARE = 11, 1 / 300
_NUMBER_IN_CARD = 0.09  # a number's usual height, as a share of its card's
_HARMED = 0.1  # the share of doubtful and missed cards from which a flaw is looked for


def read_cards(
    photo: Photo, lessons: Sequence[Lesson] = (), *, players: int | None = None
) -> list[SeenCard]:
    """Every face-up number card, once each, from the top of the photo down."""
    return read_photo(photo, lessons, players=players, draw_piles=False).cards


@one_photo_at_a_time()
def read_photo(
    photo: Photo,
    lessons: Sequence[Lesson] = (),
    *,
    players: int | None = None,
    draw_piles: bool = True,
) -> Findings:
    """The cards as `read_cards` gives them, the likely misses, and the flaw that harmed the read.

    `players` is how many piles to expect, if the photo is of more than one. Without
    `draw_piles`, no time goes on looking for fans.
    """
    read = PhotoRead(photo, Deck(lessons))
    found, fanned = read.candidates, []
    if draw_piles:
        face_up = outlines([one.group for one in found if _legibility(one) > _REPORTED])
        fanned = fans.fans_in(read.search.pyramid, read.search.copy, face_up)
    if fanned:
        found = beside_fans(found, fanned)
    # A round has no bonus cards, so what looks like one is a card whose number is hard to read.
    found = [one for one in found if _is_offered(one) or (fanned and one.is_card > _UNREAD)]
    is_card = np.array([_legibility(one) > _REPORTED for one in found], bool)
    lying = outlines([one.group for one in compress(found, is_card)])
    pile = np.full(len(found), -1)
    pile[is_card] = piles(lying, players)
    if fanned and not players:
        every = outlines([one.group for one in found])
        pile = equal_lays(every, np.array([*map(_as_laid, found)]), pile)
        is_card = pile >= 0
        lying = every[is_card]
    cards, pile = [*compress(found, is_card)], pile[is_card]
    rest = filter(_is_offered, compress(found, ~is_card))
    maybe = sorted(rest, key=lambda one: -one.is_number)[:_MOST_OFFERED]
    unread = sum(one.is_number > _UNREAD for one in maybe)

    def placed(one: Candidate) -> SeenCard:
        own = outlines([one.group]).centres if one in maybe else lying.centres[cards.index(one)]
        nearest = pile[np.abs(lying.centres - own).argmin()] if cards else 0
        return read.at_full_size(replace(one.card, pile=int(nearest)))

    doubts = sum(one.card.doubtful for one in cards) + unread
    counted = map(read.pile_at_full_size, fans.draw_piles(fanned, [one.card for one in cards]))
    sizes = [one.card.size for one in cards] or [fan.height * _NUMBER_IN_CARD for fan in fanned]
    return Findings(
        sorted(map(placed, cards), key=lambda card: (card.y, card.x)),
        [*map(placed, maybe)],
        read.flaw(harmed=doubts >= _HARMED * len(cards)),
        unread,
        in_middle(lying, pile),
        sorted(counted, key=lambda one: one.x - one.y),
        read.is_too_far(sizes),
    )


def _is_offered(one: Candidate) -> bool:
    return one.is_number > _UNREAD or _legibility(one) > _OFFERED


def _as_laid(one: Candidate) -> float:
    """The probability of being a laid card. What is hard to read is more often none."""
    return (one.is_number + _legibility(one)) / 2


def _legibility(one: Candidate) -> float:
    """The probability of its likeliest value, in any of its likely colours."""
    card = one.card
    return card.confidence + sum(r.confidence for r in card.runners_up if r.value == card.value)


class PhotoRead:
    """All that may be a card in one photo. Places are in the pixels that were searched."""

    def __init__(self, photo: Photo, deck: Deck) -> None:
        self._photo, self._pixels = photo, shrunk(photo.pixels, READ_SIDE)
        search = Search(Levels.of(self._pixels).mended(self._pixels), deck.digits)
        self.mirrored = False
        if search.may_be_mirrored():
            flipped = Search(np.ascontiguousarray(search.pyramid.level(0)[:, ::-1]), deck.digits)
            if flipped.handedness > max(search.handedness, 0) + _CLEARLY_BETTER:
                search, self.mirrored = flipped, True
        self.search, self.colourless = search, is_colourless(search.copy)
        deck = Deck(()) if search.is_of_another_deck else deck
        side = max(self._pixels.shape[:2])
        groups = join(with_round_zeros(search), side, deck.positions, deck.to_centre)
        self.candidates = candidates(search.pyramid, groups, deck, self.colourless)

    def at_full_size(self, card: SeenCard) -> SeenCard:
        x, y = self._place(card.x, card.y)
        angle = -card.angle if self.mirrored else card.angle
        return replace(card, x=x, y=y, size=card.size * self._scale, angle=angle)

    def pile_at_full_size(self, pile: DrawPile) -> DrawPile:
        x, y = self._place(pile.x, pile.y)
        angle = math.remainder(math.pi - pile.angle, math.tau) if self.mirrored else pile.angle
        # Without colour, nothing tells a border from a card.
        return replace(pile, x=x, y=y, angle=angle, sure=pile.sure and not self.colourless)

    def is_too_far(self, sizes: Sequence[float]) -> bool:
        """Going by the heights of numbers."""
        least = max(_LEGIBLE, _LEGIBLE_SHARE * max(self._pixels.shape[:2]))
        return bool(sizes and np.median(sizes) < least)

    @property
    def _scale(self) -> float:
        return max(self._photo.width, self._photo.height) / int(max(self._pixels.shape[:2]))

    def _place(self, x: float, y: float) -> tuple[float, float]:
        x = self._pixels.shape[1] - 1 - x if self.mirrored else x
        return (
            min(max(x * self._scale, 0.0), self._photo.width - 1.0),
            min(max(y * self._scale, 0.0), self._photo.height - 1.0),
        )

    def flaw(self, harmed: bool) -> Flaw | None:
        if self.colourless and self.candidates:
            return "colourless"
        if self.mirrored:
            return "mirrored"
        if not harmed:
            return None
        unchanged = self.search.pyramid.level(0) is self._pixels
        reusable = unchanged and max(self._pixels.shape) >= JUDGED_SIDE
        flaw = flaw_in(self.search.copy if reusable else shrunk(self._pixels, JUDGED_SIDE))
        return flaw or ("tilted" if len(self.candidates) > 2 and self._is_tilted else None)

    @cached_property
    def _is_tilted(self) -> bool:
        views = [one.views[0] for one in self.search.sightings if one.confidence > 0.7]
        in_centre = np.array([view.positions[Position.CENTRE] > 0.5 for view in views], bool)
        poses = Poses.of(view.pose for view in views)
        return is_tilted([poses[in_centre], poses[~in_centre]])
