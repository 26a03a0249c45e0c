"""Random decks: each has its own font, proportions, border, art and places for the number."""

from dataclasses import replace
from enum import Enum

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Pixels
from vision.networks.outputs import MOST_AMULETS, SYMBOL, Position
from vision.training.drawing import art, glyphs
from vision.training.drawing import paint as p
from vision.training.drawing.amulets import AmuletStyle
from vision.training.drawing.faces import IGNORED, Face, PrintedAmulets
from vision.training.drawing.lettering import Lettering, Stamp
from vision.training.drawing.materials import Materials
from vision.training.drawing.paint import Paint
from vision.training.drawing.plates import Plate

_WHITE, _RED, _YELLOW = 0, 3, 4
_PIPS = "♠♣♥♦●■▲★"


class Family(Enum):
    CREATURE = "creature"  # busy art in the suit's colour, corner numbers, amulets
    OVAL = "oval"  # flat colour, a big number in an oval, action cards
    FRAMED = "framed"  # art of any colour; the suit is in the frame or behind the number
    INK = "ink"  # pale or black cards whose ink carries the suit, many with a picture
    PIPS = "pips"  # playing cards: a small narrow number, and as many pips
    TILE = "tile"  # one large number


# From low to high: a corner number's height as a share of the card's.
_SIZES = {
    Family.CREATURE: (0.06, 0.155),
    Family.OVAL: (0.08, 0.135),
    Family.FRAMED: (0.06, 0.14),
    Family.INK: (0.07, 0.17),
    Family.PIPS: (0.04, 0.11),
    Family.TILE: (0.25, 0.26),
}
_CENTRED = {Family.CREATURE: 0.14, Family.OVAL: 0.95, Family.INK: 0.4, Family.TILE: 1}


class Deck:
    def __init__(
        self,
        rng: Generator,
        materials: Materials,
        height: int,
        family: Family,
        width: int | None = None,
    ) -> None:
        self.rng, self.materials, self.family = rng, materials, family
        oval = family is Family.OVAL
        self.height = h = height
        self.width = w = width or round(h * rng.uniform(0.6, 0.75))
        self.suits = [p.suit_paint(rng, colour) for colour in range(6)]
        self.paper, self.black, self.gold = p.pale(rng), p.dark(rng), p.gold(rng)
        self.inked = family in (Family.INK, Family.PIPS, Family.TILE)
        if family is Family.INK and rng.random() < 0.12:
            self.paper, self.black = self.black, self.paper
        edge = p.pick(rng, (17, 1, 2, 0) if oval else (3, 3, 3, 1))
        self.edge = None if self.inked else (self.paper, self.black, None, self.gold)[edge]
        self.border = w * rng.uniform(*((0.035, 0.085) if oval else (0.015, 0.06)))
        self.border *= self.edge is not None
        self.mask = p.rounded(w, h, 1, w * rng.uniform(0.03, 0.1))
        self._rim = 255 - p.rounded(w, h, self.border, w * rng.uniform(0.01, 0.07))
        self.size = max(9.0, h * rng.uniform(*_SIZES[family]))
        self.margins = self.border + self.size * rng.uniform((0.1, 0.15), (0.5, 0.55))
        self.flush = rng.random() < (0.8 if oval else 0.4)
        # The numbers of some decks lie on or across a wide border.
        self._on_border = family in (Family.CREATURE, Family.FRAMED) and rng.random() < 0.12
        if self._on_border:
            self.edge = self.black if rng.random() < 0.75 else self.paper
            self._rim = 255 - p.rounded(w, h, w * rng.uniform(0.06, 0.16), w * 0.03)
            self._rim[: round(self.size * rng.uniform(0.6, 1.8))] = 255
            self._rim = np.maximum(self._rim, self._rim[::-1])
            self.margins = self.size * rng.uniform(0.2, 0.5, 2)
        self._choose_lettering()
        self._choose_middle()
        self.corners = self._random_corners()
        self._choose_corner_marks()
        self._grounds: dict[int, Pixels] = {}

    def _choose_lettering(self) -> None:
        rng, oval = self.rng, self.family is Family.OVAL
        plain = self.family in (Family.PIPS, Family.TILE)
        self.font = self.materials.font(rng, grotesque=0.45 if oval else 0.2 if plain else 0.03)
        self.tracking = int(rng.choice([0, 0, 0, 0, 0, -3, -6, 4, 10, 18]))
        quirks = {"": 62, "askew": 14, "round": 14, "slashed": 0 if oval else 7, "dotted": 3}
        self._quirk = p.named(rng, quirks)
        outlined = 0.04 if plain else 0.4 if self.inked or self.family is Family.FRAMED else 0.6
        style = Lettering.random(rng, outlined, 0.55 if oval else 0.12, 0.9 if oval else 0.4)
        if self.family is Family.TILE and rng.random() < 0.5:
            style = replace(style, weight=rng.uniform(0.015, 0.04))
        if rng.random() < (0.6 if plain else 0.1):
            style = replace(style, stretch=rng.uniform(0.6, 0.95))
        if glyphs.text_mask(self.font, "0").mean() < 90 and rng.random() < 0.8:
            # Few publishers would print a card's number in a hairline face.
            style = replace(style, weight=rng.uniform(0.025, 0.05))
        # Gold numbers with a thin dark rim, which is all that shows of them on yellow.
        gilded = self.family is Family.CREATURE and rng.random() < 0.25
        if gilded:
            style = replace(style, outline=rng.uniform(0.035, 0.075), shadow=(0, 0), shine=0)
        self.lettering = self.centre_lettering = style
        if oval and rng.random() < 0.6:
            thin = replace(style, outline=rng.uniform(0, 0.035))
            self.centre_lettering = replace(thin, shadow=(rng.choice([-0.045, 0.045]), 0.04))
        self.ink = 0 if oval and rng.random() < 0.88 else p.pick(rng, (4, 2, 2, 1.5))
        self.ink = 2 if gilded else self.ink
        self.contrast = rng.choice([60, 45, 45, 28])
        self._shade = rng.uniform(0, 0.2) * (rng.random() < 0.5)  # of a suit's colour, as ink
        self._rim_shade = rng.choice([1, rng.uniform(0.25, 0.7)])

    def _choose_middle(self) -> None:
        rng, family, w, h = self.rng, self.family, self.width, self.height
        oval, tile = family is Family.OVAL, family is Family.TILE
        self.themed = oval and rng.random() < 0.12
        centred = rng.random() < (0.14 if self.themed else _CENTRED.get(family, 0.05))
        self.centre_size = h * rng.uniform(*((0.3, 0.6) if tile else (0.2, 0.42))) * centred
        # Down the card, if it has no corner numbers.
        self._centre_place = self.centre_size / h / 2 + rng.uniform(0.05, 0.22)
        self.solid = rng.random() < 0.5
        self.oval = art.oval(rng, w, h, self.solid) if oval and rng.random() < 0.88 else None
        self.banded = family is Family.INK and rng.random() < (0.4 if centred else 0.05)
        self.inked &= not self.banded
        self._frame = art.frame(rng, w, h, self.border) if family is Family.FRAMED else None
        self._pictured = family is Family.PIPS and rng.random() < 0.4  # pips that are pictures
        self._lined = family in (Family.PIPS, Family.INK) and rng.random() < 0.3
        self._dimpled, self._captioned = rng.random() < 0.6, rng.random() < 0.2
        self._numbered_art = family in (Family.CREATURE, Family.FRAMED) and rng.random() < 0.08

    def _choose_corner_marks(self) -> None:
        rng, family = self.rng, self.family
        plated = {Family.CREATURE: 0.22, Family.FRAMED: 0.75, Family.INK: 0.06}.get(family, 0)
        self.plate = None
        if rng.random() < plated:
            alone = family is Family.INK or (family is Family.FRAMED and rng.random() < 0.15)
            self.plate, self.flush = Plate(rng, alone), False
            self.margins = self.size * (self.plate.radius + self.plate.ring - 0.55) + (
                self.border * rng.random() + self.size * rng.uniform(0, 0.25, 2)
            )
            self._frame, self.inked = None if alone else self._frame, False
        self.amulets = None
        if rng.random() < {Family.CREATURE: 0.93, Family.FRAMED: 0.4}.get(family, 0):
            room = np.array([self.width, self.height]) / 2 - self.margins - self.size / 2
            self.amulets = AmuletStyle(rng, self.size, (room[0], room[1]))
        badged = {Family.OVAL: 0.15, Family.INK: 0.55, Family.PIPS: 0.9}.get(family, 0.4)
        self.badge = not (self.amulets or self._pictured) and rng.random() < badged
        self._badge_size = rng.uniform(0.4, 0.8)
        self._room_for_line = rng.random() < 0.3  # under every number, and not only a 6 or 9

    def _random_corners(self) -> list[tuple[Position, bool]]:
        """Each corner number's position, and whether it is printed upside down."""
        left, right = Position.TOP_LEFT, Position.TOP_RIGHT
        bare = self.family is Family.INK and self.centre_size and not self.banded
        if self.family is Family.TILE or (bare and self.rng.random() < 0.2):
            return []
        choices = (
            [(left, False), (left, True)],
            [(left, False), (right, False), (left, True), (right, True)],
            [(right, False), (right, True)],
            [(left, False), (right, False)],
            [(left, False)],
            [
                (left, False),
                (right, False),
                (Position.BOTTOM_LEFT, False),
                (Position.BOTTOM_RIGHT, False),
            ],
            [(left, False), (Position.BOTTOM_RIGHT, False)],
        )
        upright = 1.5 if self.lettering.underline else 0
        two, four = (85, 12) if self.family in (Family.OVAL, Family.PIPS) else (45, 45)
        return choices[p.pick(self.rng, (two, four, 2, 4, 2, upright, upright))]

    def number(self, colour: int, value: int, amulets: int | None = None) -> Face:
        """Unless `amulets` is given it is random, so that no network can tell it from the value."""
        if self.family is Family.PIPS:
            colour = (
                _WHITE if self._pictured else (_WHITE, _RED, colour)[p.pick(self.rng, (5, 4, 1))]
            )
        if amulets is None:
            amulets = int(self.rng.integers(MOST_AMULETS + 1))
        mask = glyphs.text_mask(self.font, str(value), self.tracking if value > 9 else 0)
        mask = glyphs.quirky(mask, value, self._quirk, self.width)
        return self._face(colour, value, mask, mask, amulets)

    def action(self, colour: int) -> Face:
        if self.family is Family.PIPS:
            letter = glyphs.text_mask(self.font, glyphs.word(self.rng, 1, "AAJQKAJQKAJQKDRV"))
            return self._face((_WHITE, _RED)[colour % 2], SYMBOL, letter, letter, 0)
        return self._face(
            colour, SYMBOL, *glyphs.action(self.rng, self.font, self.materials.icons), 0
        )

    def edged(self, pixels: Pixels) -> Pixels:
        if self.edge:
            p.blend(pixels, self.edge, self._rim)
        return pixels

    def ground(self, colour: int) -> Pixels:
        """What a suit's cards share."""
        if colour not in self._grounds:
            self._grounds[colour] = self.edged(self._new_ground(self.suits[colour]))
        return self._grounds[colour].copy()

    def _new_ground(self, suit: Paint) -> Pixels:
        rng, materials, family, w, h = (
            self.rng,
            self.materials,
            self.family,
            self.width,
            self.height,
        )
        if family is Family.CREATURE:
            ground = art.creature_art(rng, materials, w, h, suit)
        elif family is Family.FRAMED:
            ground = art.framed_art(rng, materials, w, h, suit, self._frame)
        else:
            ground = p.filled(w, h, suit if family is Family.OVAL else self.paper)
        if self.oval is not None:
            p.blend(ground, self.paper, self.oval)
        if self.themed:
            art.figure(rng, materials, ground, suit)
        if family is Family.INK and not self.centre_size:
            art.figure(rng, materials, ground, None)
        if self.banded:
            p.blend(ground, suit, art.bands(rng, w, h, self.margins[1] + self.size * 1.3))
        if self._lined:
            inset = (
                self.margins * 0.55 if self.solid else np.add(self.margins, (self.size * 1.3, 0))
            )
            cv2.rectangle(
                ground, p.point(*inset), p.point(*(w, h) - inset), self.black, 1 + h // 330
            )
        if family is Family.TILE:
            art.tile(rng, ground, self.paper, self._dimpled and self._centre_place < 0.4)
        elif self._captioned and family is not Family.OVAL:
            art.caption(rng, materials, ground)
        if family in (Family.CREATURE, Family.FRAMED, Family.INK) and rng.random() < 0.12:
            emblem = art.emblem(rng, materials, w * rng.uniform(0.2, 0.4))
            x, y = p.point(w * rng.uniform(0.2, 0.5), h * rng.uniform(0.2, 0.65))
            p.blend(ground, np.ascontiguousarray(emblem[..., :3]), emblem[..., 3], x, y)
        return ground

    def paints(self, colour: int, plated: bool = True) -> tuple[Paint, Paint]:
        """The fill and rim of a corner number."""
        suit = self.suits[colour]
        if self.inked:
            fill = p.mixed(suit, (0, 0, 0), self._shade) if colour else self.black
            return fill, p.mixed(fill, (20, 20, 20), self._rim_shade)
        ground = self.plate.fill(suit) if self.plate and plated else suit
        if self._on_border and not self.plate:
            dark = self.edge == self.black
            own = p.mixed(suit, self.paper if dark else self.black, 0.1 + self._shade * 2)
            plain = (self.gold if self.ink == 2 else self.paper) if dark else self.black
            return own if self.ink % 2 else plain, self.black if dark else self.paper
        if self.ink == 3 and p.lightness(ground) - p.lightness(suit) > 70:
            return suit, self.black
        ink = self.ink if self.ink < 3 else (1 if colour in (_WHITE, _YELLOW) else 0)
        fill = (self.paper, self.black, self.gold)[ink]
        rim = self.paper if ink == 1 else self.black
        rimmed = self.lettering.outline * self.size > 0.5
        least = (18 if colour else 45) if self.family is Family.OVAL else self.contrast
        faint = abs(p.lightness(fill) - p.lightness(ground)) < least
        return (rim, fill) if faint and not rimmed else (fill, rim)

    def corner(self, position: Position, turned: bool, inward: float) -> tuple[float, float]:
        """The centre of a number that reaches `inward` to each side."""
        x, y = self.margins[0] + inward, self.margins[1] + self.size / 2
        x = self.width - x if position in (Position.TOP_RIGHT, Position.BOTTOM_RIGHT) else x
        y = self.height - y - self.size * 0.2 if position >= Position.BOTTOM_LEFT else y
        return (self.width - x, self.height - y) if turned else (x, y)

    def _face(self, colour: int, value: int, corner: Pixels, centre: Pixels, amulets: int) -> Face:
        w, h, underlined = self.width, self.height, value in (6, 9)
        known = IGNORED if self._pictured else colour
        face = Face(self.ground(colour), self.mask, known, value, self.inked)
        paints = self.paints(colour)
        tall = glyphs.digit_height(self.font, value) if value < SYMBOL else 1
        sign = self._sign(colour)
        if self._numbered_art and not self.centre_size:
            self._number_in_art(face)
        if self.centre_size:
            widest = w * (0.68 if self.corners else 0.84)
            stamp = Stamp(
                centre, self.centre_size * tall, widest, self.centre_lettering, underlined
            )
            on_paper = self.banded or (self.oval is not None and self.solid)
            own = (self.suits[colour] if colour else self.black), self.black
            at = w / 2, h * (0.5 if self.corners else self._centre_place)
            face.stamp(stamp, at, own if on_paper else self.paints(colour, plated=False))
        elif self.family is Family.PIPS:
            self._pips(face, sign, paints[0])
        share = 0.33 if len(self.corners) > 2 else 0.42
        widest = min(w * share, self.size * self.plate.radius * 1.6 if self.plate else w)
        if self.family is Family.PIPS:
            widest = self.size * (0.8 + self.width % 7 / 10)
        stamp = Stamp(corner, max(8.5, self.size * tall), widest, self.lettering, underlined)
        inward = stamp.width / 2 if self.flush else max(stamp.width / 2, self.size * 0.55)
        if self.family is Family.PIPS or self.plate:
            inward = self.size * 0.55 if self.plate else widest * 0.4
        for position, turned in self.corners:
            at = self.corner(position, turned, inward)
            if self.plate:
                self.plate.print(face.pixels, at, self.size, self.suits[colour], turned)
            counted = None
            if self.badge:
                self._badge(face, sign, at, turned, paints)
            elif position < Position.CENTRE:
                counted = self._amulets(face, amulets, at, stamp.width / 2, position, turned)
            face.stamp(stamp, at, paints, turned, position, counted)
        return face

    def _number_in_art(self, face: Face) -> None:
        rng = self.rng
        mask = glyphs.text_mask(self.materials.font(rng), str(rng.integers(16)))
        size = max(7, self.size * rng.uniform(0.5, 1.1))
        x, y = rng.uniform((0.35, 0.3), (0.65, 0.7)) * (self.width, self.height)
        stamp = Stamp(mask, size, self.width / 3, self.lettering, False)
        face.stamp(stamp, (x, y), (p.any_paint(rng), self.black), decoy=True)

    def _sign(self, colour: int) -> Pixels:
        if self.family is Family.PIPS:
            return glyphs.text_mask(
                self.materials.pips, _PIPS[2 * bool(colour) + self.rng.integers(2)]
            )
        if self.width % 2:
            return glyphs.text_mask(self.materials.pips, _PIPS[(self.height + colour) % len(_PIPS)])
        return glyphs.text_mask(self.materials.icons, chr(0xF000 + self.width % 200 + colour))

    def _pips(self, face: Face, sign: Pixels, paint: Paint) -> None:
        if face.value > 10:
            art.figure(self.rng, self.materials, face.pixels, None)
            return
        side = self.width * self.rng.uniform(0.17, 0.24) * (1.6 if self._pictured else 1)
        if self._pictured:
            pip = art.emblem(self.rng, self.materials, side)
        else:
            mask = p.resized(sign, side * 0.85, side)
            pip = np.dstack([p.filled(mask.shape[1], len(mask), paint), mask])
        clear = self.margins + self.size * np.array([0.9, 0.2]) + side / 2
        if self._pictured:
            clear = self.margins + self.size * np.array([0.3, 1.1]) + side / 2
        art.pips(face.pixels, pip, face.value, clear)

    def _badge(
        self,
        face: Face,
        sign: Pixels,
        at: tuple[float, float],
        turned: bool,
        paints: tuple[Paint, Paint],
    ) -> None:
        """A small sign of the suit under the number."""
        size = self.size * self._badge_size
        stamp = Stamp(sign, size, self.size * 0.8, self.lettering, False)
        below = self.size * (0.62 + 0.25 * (self.lettering.underline == "bar")) + size / 2
        stamp.print(face.pixels, at[0], at[1] + (-below if turned else below), *paints, turned)

    def _amulets(
        self,
        face: Face,
        count: int,
        at: tuple[float, float],
        half_width: float,
        position: Position,
        turned: bool,
    ) -> PrintedAmulets:
        down = -1 if turned else 1
        if not self.amulets:
            return PrintedAmulets(0, np.array([(at[0], at[1] + down * self.size * 1.2)]))
        lined = self.lettering.underline == "bar" and (self._room_for_line or face.value in (6, 9))
        below = self.size * 0.25 * lined
        if self.plate:
            below = self.size * max(0, self.plate.radius + self.plate.ring - 0.7)
            half_width = self.size * 0.5 + below
        to_edge = min(at[0], self.width - at[0]) - max(self.border, self.size * 0.1)
        places = self.amulets.places(max(count, 1), half_width, to_edge, below)
        places *= (-1 if position == Position.TOP_RIGHT else 1, 1)
        centres = np.asarray(at + places * down)
        self.amulets.print(face.pixels, centres[:count], self.suits[face.colour], turned)
        return PrintedAmulets(count, centres)
