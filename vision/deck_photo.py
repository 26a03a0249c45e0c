"""Learns a deck from one photo of its values in order, 0 to 15 in four rows of four."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from vision.arrays import Floats
from vision.cards import Findings, Flaw, Reading, SeenCard
from vision.errors import Kind, PhotoError
from vision.lessons import Deck, Lesson, lessons_from
from vision.looks import Look
from vision.networks.outputs import COLOURS, VALUES, Position
from vision.networks.poses import Pose, Poses
from vision.outlines import outlines
from vision.photos.memory import one_photo_at_a_time
from vision.photos.photo import Photo
from vision.placements import ALIKE_TURNED
from vision.reader import PhotoRead
from vision.readings import Candidate
from vision.sightings import shapes_at
from vision.tints import misfit
from vision.wide_looks import amulet_counts, reach_of_amulets

ToCells = Callable[[Floats], Floats]  # from x + iy in pixels to column + i row

_SIDE = 4
_CELLS = np.arange(VALUES) % _SIDE + 1j * (np.arange(VALUES) // _SIDE)
_IN_CELL = 0.45  # of the step from one card to the next
_SMALLEST = 15  # pixels, for a number's height
_MOST_UNCLEAR = 4  # cards that do not read as their place says
_SAME_DIGITS = 0.975  # the likeness of two shapes
_PARALLEL = 0.8  # the cosine of an angle
# A bonus card may be laid for these values. An odd digit is never so surely no number.
_BONUSES, _SYMBOL = [5, 10], 0.01
_SAME_SUIT = 1.0  # the misfit of two colours
_POOR: dict[Flaw | None, Kind] = {
    "colourless": "lesson colourless",
    "dark": "lesson dark",
    "blurred": "lesson blurred",
    "glare": "lesson glare",
}


def learn_deck(photo: Photo) -> list[Lesson]:
    """The lessons of such a photo, as read. Raises `PhotoError` if it should not be learnt."""
    lessons = lessons_from(read_deck(photo).cards)
    check_colours(lessons)
    return lessons


@one_photo_at_a_time()
def read_deck(photo: Photo) -> Findings:
    """Its sixteen cards by value, to be checked. Their colours are as read, so may be too few."""
    read = PhotoRead(photo, Deck(()))
    flaw = read.flaw(harmed=True)
    doubts = sum(one.card.doubtful for one in read.candidates if one.is_card > 0.5)
    unclear = doubts > _MOST_UNCLEAR or len(read.candidates) < 2
    if flaw in _POOR and (unclear or flaw in ("dark", "colourless")):
        raise PhotoError.of(_POOR[flaw])
    try:
        cards = _in_order(read)
    except PhotoError as error:
        if flaw in _POOR and doubts and error.kind != "lesson order":
            raise PhotoError.of(_POOR[flaw]) from error
        raise
    if np.median([card.size for card in cards]) < _SMALLEST:
        raise PhotoError.of("lesson small")
    cards = [read.at_full_size(_with_reach(read, card)) for card in cards]
    return Findings(cards, [], read.flaw(harmed=False))


def check_colours(lessons: Sequence[Lesson]) -> None:
    """Raises `PhotoError` unless they show six colours that can be told apart."""
    suits = Deck(lessons).suits
    for index, colour in enumerate(COLOURS):
        if index not in suits:
            raise PhotoError.of("lesson colour", colour=colour)
    for one, other in combinations(range(len(COLOURS)), 2):
        if misfit(suits[one], suits[other]) < _SAME_SUIT:
            raise PhotoError.of("lesson alike", colour=COLOURS[one], other=COLOURS[other])


def _in_order(read: PhotoRead) -> list[SeenCard]:
    found = read.candidates
    likely = [one for one in found if one.is_card > 0.5]
    if len(likely) < VALUES - 2:
        raise PhotoError.of("lesson count" if likely else "lesson unclear", count=len(likely))
    centres = outlines([one.group for one in found]).centres
    to_cells = _grid(centres, [one.card for one in found])
    cells = to_cells(centres)
    gaps = np.abs(cells - _CELLS[:, None])
    worth = np.where(gaps < _IN_CELL, [one.is_card + one.card.confidence for one in found], 0)
    # A card may lie a little apart, as long as it is the only one left for its place.
    inside = (np.abs(cells.real - 1.5) < 2.7) & (np.abs(cells.imag - 1.5) < 2.7)
    sure = np.array([one.card.confidence > 0.9 for one in found])
    if (stray := (inside & sure & (gaps.min(axis=0) > 0.6)).sum()) or (worth.max(1) == 0).sum() > 2:
        miscounted = stray and len(likely) != VALUES
        raise PhotoError.of("lesson count" if miscounted else "lesson rows", count=len(likely))
    worth[_BONUSES] *= [one.is_number > _SYMBOL for one in found]
    if not worth.any(axis=1).all():
        raise PhotoError.of("lesson gap", value=int(worth.any(axis=1).argmin()))
    laid = [found[index] for index in worth.argmax(axis=1)]
    _check_order([one.card for one in laid])
    right = [
        one
        for value, one in enumerate(laid)
        if one.card.value == value and value not in ALIKE_TURNED
    ]
    return [
        _labelled(one.card if one in right else _upright(read, one, value, right, to_cells), value)
        for value, one in enumerate(laid)
    ]


def _grid(centres: Floats, cards: Sequence[SeenCard]) -> ToCells:
    """The perspective that puts most cards where their values belong."""

    def terms_of(places: Floats) -> Floats:
        places = (places - centres.mean()) / centres.std()
        return np.column_stack([places.real, places.imag, np.ones(len(places))])

    def to_cells(places: Floats) -> Floats:
        terms = terms_of(places)
        return np.asarray(terms @ (fit[:3] + 1j * fit[3:6]) / (terms @ np.append(fit[6:], 1)))

    ones, wanted = terms_of(centres), _CELLS[[card.value for card in cards]]
    surest = np.argsort([-card.confidence for card in cards])[:VALUES]
    triples = np.array([*combinations(surest, 3)])
    triples = triples[np.abs(np.linalg.det(ones[triples])) > 0.3]
    if not len(triples):
        raise PhotoError.of("lesson rows")
    tried = (ones @ np.linalg.solve(ones[triples], wanted[triples, None]))[..., 0]
    cells = tried[np.minimum(np.abs(tried - wanted), 0.6).sum(axis=1).argmin()]
    for _ in range(3):
        near = np.abs(cells - wanted) < 0.6
        terms, zeros = ones[near], np.zeros((near.sum(), 3))
        across, down = wanted[near, None].real, wanted[near, None].imag
        rows = np.block(
            [[terms, zeros, -across * terms[:, :2]], [zeros, terms, -down * terms[:, :2]]]
        )
        fit = np.linalg.lstsq(rows, np.vstack([across, down])[:, 0])[0]
        cells = to_cells(centres)
    return to_cells


def _upright(
    read: PhotoRead, one: Candidate, value: int, right: Sequence[Candidate], to_cells: ToCells
) -> SeenCard:
    """A misread number may have been taken any way up. The nearest right one shows how it lies."""
    card = one.card
    model = min((r.card for r in right), key=lambda c: math.hypot(c.x - card.x, c.y - card.y))

    def inward(x: float, y: float, cell: int) -> float:
        """In cells: how much nearer its card's middle is, a step down as the model lies."""
        step = 1j * cmath.exp(1j * model.angle) * model.size
        ends = to_cells(complex(x, y) + np.array([-step, step]))
        return -float(np.diff(np.abs(ends - _CELLS[cell]))[0])

    usual = inward(model.x, model.y, model.value)
    poses = [
        Pose(x, y, model.size, model.angle + math.pi * (inward(x, y, value) * usual < 0))
        for x, y, _, _ in (p.view.pose for p in one.group if p.position < Position.CENTRE)
    ]
    angles = [p.view.pose.angle for p in one.group if p.position < Position.CENTRE]
    if all(
        math.cos(angle - pose.angle) > _PARALLEL for angle, pose in zip(angles, poses, strict=True)
    ):
        return card
    pyramid, (x, y, size, angle) = read.search.pyramid, poses[0]
    counts = set(amulet_counts(pyramid, poses))
    look = replace(Look.of(model.look), shape=shapes_at(pyramid, Poses.of(poses)).mean(axis=0))
    amulets = counts.pop() if len(counts) == 1 else None
    return replace(card, x=x, y=y, size=size, angle=angle, amulets=amulets, look=look.as_bytes())


def _check_order(cards: Sequence[SeenCard]) -> None:
    """A number may be misread, which is what the lesson is for. But two alike are one value."""
    shapes = np.array([Look.of(card.look).shape for card in cards])
    odd = [value for value, card in enumerate(cards) if card.value != value]
    for value in odd:
        card = cards[value]
        twice = shapes[value] @ shapes[card.value] > _SAME_DIGITS
        if card.confidence > 0.5 and (card.value in odd or twice):
            raise PhotoError.of("lesson order", value=value, found=card.value)
    if len(odd) > _MOST_UNCLEAR:
        raise PhotoError.of("lesson unclear")


def _labelled(card: SeenCard, value: int) -> SeenCard:
    """With the value of its place. Its confidence is that of its colour, and none if misread."""
    shares = dict.fromkeys(COLOURS, 0.0)
    readings: list[Reading | SeenCard] = [card, *card.runners_up]
    for reading in readings:
        shares[reading.colour] += reading.confidence * (reading.value == card.value)
    whole = sum(shares.values())
    best, *others = sorted(
        (Reading(colour, value, share / whole) for colour, share in shares.items()),
        key=lambda reading: -reading.confidence,
    )
    confidence = best.confidence if card.value == value else min(best.confidence, 0.5)
    return replace(card, value=value, confidence=confidence, runners_up=tuple(others))


def _with_reach(read: PhotoRead, card: SeenCard) -> SeenCard:
    if not card.amulets:
        return card
    pose = Pose(card.x, card.y, card.size, card.angle)
    reach = reach_of_amulets(read.search.pyramid, pose, card.amulets)
    return replace(card, look=replace(Look.of(card.look), reach=reach).as_bytes())
