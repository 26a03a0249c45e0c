"""A whole game: one photo a round from the first seat, and the game file that goes with them."""

import colorsys
import json
import random
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw
from skimage import data

from benchmarks.unseen_decks.camera import TABLES, Warp, photographed, placed, view_of
from benchmarks.unseen_decks.decks import BLACK, HEIGHT, PAPER, WIDTH, Deck, Face, Ink
from benchmarks.unseen_decks.layouts import Place
from benchmarks.unseen_decks.play import NAMES, Game, Round
from benchmarks.unseen_decks.seating import Seating, Spot, as_place
from vision.arrays import Floats, Pixels

_SIDES = 2048, 2560, 3264, 4000, 4000  # from 3 to 12 megapixels
_HIDDEN = 0.05  # the share of photos with a hand over a fan
_SKINS = (232, 185, 155), (200, 145, 105), (115, 75, 55)
_STACKED = 7  # the cards of a stack that are drawn


class Evening:
    """What stays the same through a game's photos."""

    def __init__(self, luck: random.Random, deck: Deck, side: int | None = None) -> None:
        self._luck, self._deck, self.players = luck, deck, luck.randint(3, 5)
        self.game = Game(luck, self.players)
        border, width = luck.choice([None, None, BLACK, PAPER]), luck.randint(6, 12)
        # The cut edge of a card shows as a hairline, mostly a dark one.
        rim = luck.choice([BLACK, BLACK, BLACK, PAPER]), luck.uniform(0.08, 0.45)
        self._backs = {c: _back(ink, border, width, rim) for c, ink in deck.inks.items()}
        self._seating = Seating(luck, self.players, self.game.dealt, 9 + (width if border else 7))
        side = side or luck.choice(_SIDES)
        self._size = side, side * 3 // 4
        self._view = _framed(luck, self._seating.extent, self._size)
        self._table = _table(luck, deck)
        self._light = luck.choice(["day", "day", "lamp", "lamp", "dim lamp"])
        self._lighting, self.quality = luck.random(), luck.randint(70, 92)
        self._shadow = luck.uniform(0.05, 0.35), luck.gauss(0, 2), luck.gauss(0, 2)

    def photo(self, played: Round) -> tuple[Pixels, dict[str, Any]]:
        """In BGR, with its label."""
        luck, seating = self._luck, self._seating
        stacks = [cards[-_STACKED:] for cards in (*played.won, played.discards)]
        spots = [at for i, cards in enumerate(stacks) for at in seating.stack(i, len(cards))]
        fans = [fan[: len(pile)] for fan, pile in zip(seating.fans, played.piles, strict=True)]
        spots += fans[0] + fans[1]
        backs = [self._backs[colour] for cards in stacks + played.piles for colour, _ in cards]
        cards = [(*card, seat) for seat, own in played.laid.items() for card in own]
        faces, found = backs + [self._deck.face(*card[:2]) for card in cards], None
        while found is None:
            lays = [seating.lay(seat, len(own), self._deck) for seat, own in played.laid.items()]
            view, places = self._moved_view(), [*map(as_place, sum(lays, spots))]
            found = placed(faces, places, self._size, view)
        # The table's picture is stretched over more than the camera sees.
        stretch = np.array([(24, 0, -6144), (0, 24, -6144), (0, 0, 1)])
        pixels = cv2.warpPerspective(
            self._table, view @ stretch, self._size, borderMode=cv2.BORDER_REFLECT
        )
        for face, warp in zip(faces, found[0], strict=True):
            self._paint(pixels, face, warp, view[0, 0])
        label: dict[str, Any] = {"layout": "round", "light": self._light}
        label["cards"] = [
            {"colour": colour, "value": value, "seat": seat}
            | {"amulets": self._deck.amulets[value], "amulets_in_view": in_view}
            for (colour, value, seat), in_view in zip(cards, found[1][len(backs) :], strict=True)
        ]
        label["fans"] = [[colour for colour, _ in pile[::-1]] for pile in played.piles]
        if luck.random() < _HIDDEN and fans[side := luck.randrange(2)]:
            self._hide(pixels, luck.choice(fans[side]), fans[1 - side] or fans[side], view)
            label["hidden_fan"] = side
        return photographed(random.Random(self._lighting), pixels, self._light), label

    def _moved_view(self) -> Floats:
        luck, middle = self._luck, np.divide(self._size, 2)
        move = cv2.getRotationMatrix2D(middle, luck.gauss(0, 2.5), luck.uniform(0.93, 1.03))
        move[:, 2] += middle * (luck.gauss(0, 0.025), luck.gauss(0, 0.025))
        return np.asarray(np.vstack([move, (0, 0, 1)]) @ self._view)

    def _paint(self, table: Pixels, face: Face, warp: Warp, scale: float) -> None:
        under, (depth, right, down) = table[warp[1]], self._shadow
        size = np.array(under.shape[1::-1])
        # With the colours multiplied by their opacity, the edge gains no dark fringe.
        picture = np.asarray(face.picture.convert("RGBa"))
        card = cv2.warpPerspective(picture, np.diag([2, 2, 1]) @ warp[0], size * 2)
        card = cv2.resize(card, size, interpolation=cv2.INTER_AREA)
        share = card[..., 3] / np.float32(255)
        shift = np.array([(1, 0, right * scale), (0, 1, down * scale)])
        shadow = cv2.GaussianBlur(cv2.warpAffine(share, shift, size), (0, 0), 2.5 * scale)
        under[:] = np.minimum(
            under * ((1 - shadow * depth) * (1 - share))[..., None] + card[..., :3], 255
        )

    def _hide(self, pixels: Pixels, spot: Spot, other: list[Spot], view: Floats) -> None:
        """A hand reaches over this card, from the side away from the other fan."""
        luck, (at, turn) = self._luck, spot
        way = 1j * np.exp(1j * turn)
        way *= np.sign(((at - other[len(other) // 2][0]) / way).real) or 1
        way *= np.exp(1j * luck.gauss(0, 0.4))
        rim = np.exp(1j * np.linspace(0, 2 * np.pi, 60))
        rim = rim.real * 0.6 + luck.uniform(0.1, 0.4) + 1j * rim.imag * luck.uniform(0.3, 0.45)
        rim = at + rim * way * HEIGHT
        outline = cv2.perspectiveTransform(np.dstack([rim.real, rim.imag]), view)
        cv2.fillPoly(pixels, outline.astype(np.int32), luck.choice(_SKINS), cv2.LINE_AA)


def _framed(luck: random.Random, extent: list[Place], size: tuple[int, int]) -> Floats:
    """A tilted view that these places nearly fill."""
    view = view_of(luck, extent, size, 0.35)
    seen = cv2.perspectiveTransform(np.array(extent)[None, :, :2], view)[0]
    zoom = luck.uniform(0.7, 0.84) / (np.ptp(seen, axis=0) / size).max()
    x, y = (size - zoom * (seen.min(axis=0) + seen.max(axis=0))) / 2
    return np.asarray(np.array([(zoom, 0, x), (0, zoom, y), (0, 0, 1)]) @ view)


def _back(ink: Ink, border: Ink | None, width: int, rim: tuple[Ink, float]) -> Face:
    box, edge = (0, 0, WIDTH - 1, HEIGHT - 1), np.array(border or ink)
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle(box, 18, ink, border, width)
    hairline = edge + (rim[0] - edge) * rim[1]
    pen.rounded_rectangle(box, 18, None, tuple(hairline.astype(int)), 1)
    return Face(picture, Image.new("L", picture.size))


def _table(luck: random.Random, deck: Deck) -> Pixels:
    any_colour = colorsys.hsv_to_rgb(luck.random(), luck.random() * 0.8, luck.uniform(50, 230))
    a_suit = np.multiply(luck.choice([*deck.inks.values()]), luck.uniform(0.7, 0.95))
    colour = luck.choice([luck.choice(TABLES), luck.choice(TABLES), any_colour, a_suit])
    grain = getattr(data, luck.choice(["brick", "grass", "gravel"]))()
    grain = cv2.resize(grain[:, : luck.choice([512, 512, 12])], (512, 512))[..., None] / 127.5 - 1
    shades = np.multiply(colour, 1 + np.rot90(grain, luck.randrange(2)) * luck.uniform(0.03, 0.45))
    return np.ascontiguousarray(np.clip(shades, 0, 255).astype(np.uint8))


def whole_game(
    luck: random.Random, deck: Deck, out: Path, number: int, side: int | None = None
) -> list[dict[str, Any]]:
    """Saves the photos and the game file, and gives the photos' labels."""
    evening, labels = Evening(luck, deck, side), []
    for index, played in enumerate(evening.game.rounds, 1):
        pixels, label = evening.photo(played)
        name = f"game{number}-round{index:02}.jpg"
        cv2.imwrite(str(out / name), pixels, [cv2.IMWRITE_JPEG_QUALITY, evening.quality])
        labels.append({"file": name, "game": number, "round": index} | label)
    amulets = {"table": deck.amulets[1:13], "confirmed": True}
    game = {"format": "table-companion-game", "version": 1, "game": "gargon"} | {
        "players": NAMES[: evening.players],
        "setup": {"start": NAMES[0], "amulets": amulets},
        "events": evening.game.events,
    }
    (out / f"game{number}.json").write_text(json.dumps(game))
    return labels
