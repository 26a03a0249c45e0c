"""The cards of a deck that have no number: backs, wild cards and bonus cards."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.networks.outputs import SYMBOL, Position
from vision.training.drawing import art, glyphs
from vision.training.drawing import paint as p
from vision.training.drawing.decks import Deck, Family
from vision.training.drawing.faces import Face, Print
from vision.training.drawing.lettering import Stamp
from vision.training.drawing.paint import Paint

_FULL, _NONE = (255, 255, 255), (0, 0, 0)


def bonus(deck: Deck, colour: int, points: int) -> Face:
    """A card with +5 or +10 in its middle, its corners or both."""
    rng, w, h = deck.rng, deck.width, deck.height
    mask = glyphs.text_mask(deck.font, f"+{points}", int(rng.choice([-4, 0, 0, 0, 6, 14])))
    face = Face(deck.ground(colour), deck.mask, colour, SYMBOL, deck.inked)
    if rng.random() < 0.3 and not deck.inked:
        face.pixels = deck.edged(p.filled(w, h, deck.suits[colour]))
    middle, corners = ((True, False), (False, True), (True, True))[p.pick(rng, (3, 5, 2))]
    if middle or not deck.corners:
        size = max(deck.size, h * rng.uniform(0.1, 0.3))
        stamp = Stamp(mask, size, w * 0.8, deck.lettering, False)
        face.stamp(stamp, (w / 2, h / 2), deck.paints(colour, plated=False))
    if corners:
        stamp = Stamp(mask, deck.size * rng.uniform(0.9, 1.1), w * 0.5, deck.lettering, False)
        for position, turned in deck.corners:
            if stamp.width < w * 0.36 or position in (Position.TOP_LEFT, deck.corners[0][0]):
                at = deck.corner(position, turned, stamp.width / 2)
                face.stamp(stamp, at, deck.paints(colour, plated=False), turned, position)
    return face


def back(deck: Deck) -> Face:
    """A plain back, a back with a name on it, or a wild card."""
    rng, w, h = deck.rng, deck.width, deck.height
    kind = p.pick(rng, (1, 5, 3) if deck.family is Family.OVAL else (3, 1, 0))
    paint = deck.black if kind and rng.random() < 0.8 else deck.suits[rng.integers(6)]
    face = Face(p.filled(w, h, paint), deck.mask)
    if kind == 0 and rng.random() < 0.5:
        face.pixels = art.creature_art(rng, deck.materials, w, h, paint)
    elif kind == 1:
        p.blend(face.pixels, deck.suits[rng.choice([3, 3, 3, 1, 5])], art.oval(rng, w, h, True))
        _name(deck, face)
    elif kind == 2:
        _wild(deck, face)
    deck.edged(face.pixels)
    return face


def _wild(deck: Deck, face: Face) -> None:
    rng, w, h = deck.rng, deck.width, deck.height
    draws = rng.random() < 0.5
    if draws and deck.oval is not None:
        p.blend(face.pixels, deck.paper, deck.oval)
    emblem = art.coloured_cards if draws else art.colour_wheel
    emblem(rng, face.pixels, w / 2, h / 2, h * rng.uniform(0.25, 0.4))
    x, y = deck.margins + deck.size / 2
    plus = Stamp(glyphs.text_mask(deck.font, "+4"), deck.size, w, deck.lettering, False)
    face.value, radius = SYMBOL, deck.size * rng.uniform(0.5, 0.7)
    for at, turned in (((x, y), False), ((w - x, h - y), True)):
        if draws:
            face.stamp(plus, at, (deck.paper, deck.black), turned, Position.TOP_LEFT)
        else:
            art.colour_wheel(rng, face.pixels, *at, radius)
            size = 2 * radius, 1.5 * radius
            face.prints.append(Print(*at, *size, turned, SYMBOL, Position.TOP_LEFT, np.array([at])))


def _name(deck: Deck, face: Face) -> None:
    rng, w, h = deck.rng, deck.width, deck.height
    letters = glyphs.text_mask(deck.font, glyphs.word(rng, 2) + glyphs.word(rng, 1, "OOOSB"))
    size, style = w * rng.uniform(0.2, 0.4), deck.centre_lettering
    stamp = Stamp(letters, size, h * 0.8, style, False)
    fill = (deck.gold, deck.suits[4], deck.paper)[p.pick(rng, (2, 2, 1))]
    turn = cv2.getRotationMatrix2D((w / 2, h / 2), rng.choice([90, rng.uniform(20, 90)]), 1)
    turn[:, 2] = turn @ ((w - h) / 2, 0, 1)
    if rng.random() < 0.5:
        halo = replace(style, outline=style.outline + rng.uniform(0.04, 0.1))
        wide = Stamp(letters, size, h * 0.8, halo, False)
        p.blend(face.pixels, deck.paper, _turned_ink(wide, _FULL, turn, w, h))
    for rim, paint in ((_FULL, deck.black), (_NONE, fill)):
        p.blend(face.pixels, paint, _turned_ink(stamp, rim, turn, w, h))


def _turned_ink(stamp: Stamp, rim: Paint, turn: Floats, w: int, h: int) -> Pixels:
    sheet = p.filled(h, h, _NONE)
    stamp.print(sheet, h / 2, h / 2, _FULL, rim, False)
    return cv2.warpAffine(sheet[..., 0], turn, (w, h))
