"""Cards drawn with OpenCV alone, sharing no code, font or art with the training scenes."""

from collections.abc import Sequence
from itertools import zip_longest

import cv2
import numpy as np

from vision import Photo
from vision.arrays import Pixels

PAINTS = {
    "white": (205, 205, 205),
    "blue": (190, 100, 25),
    "violet": (150, 45, 115),
    "red": (40, 35, 195),
    "yellow": (40, 195, 225),
    "green": (60, 140, 40),
}
WIDTH, HEIGHT = 180, 280

# Colour (a name or BGR), text, centre x, centre y, degrees clockwise.
Laid = tuple[str | tuple[int, int, int], str, float, float, float]


AMULETS = (0, 5, 5, 4, 4, 3, 3, 2, 4, 2, 1, 1, 1, 0, 0, 0)  # on each value; not the app's guess
LAMP = (0.55, 0.83, 1.0)  # gains of blue, green and red


def _write(face: Pixels, text: str, x: int, y: int, scale: float, ink: tuple[int, ...]) -> None:
    if text == "odd 7":  # it leans back so far that it is more like a 1
        cv2.polylines(
            face, [np.add([(-4, -11), (4, -12), (2, 12)], (x, y))], False, ink, 3, cv2.LINE_AA
        )
        return
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, scale, 2)
    origin = x - width // 2, y + height // 2
    cv2.putText(face, text, origin, cv2.FONT_HERSHEY_DUPLEX, scale, ink, 2, cv2.LINE_AA)


def _face(
    paint: tuple[int, int, int], text: str, corners: int, centre: bool, amulets: int
) -> Pixels:
    face = np.full((HEIGHT, WIDTH, 3), 25, np.uint8)
    face[6:-6, 6:-6] = paint
    ink = (20, 20, 20) if paint[1] > 170 else (250, 250, 250)
    for _ in range(2):
        for x in (36, WIDTH - 36)[: corners // 2]:
            _write(face, text, x + 8 * (len(text) == 3), 28, 1.25, ink)
            for index in range(amulets):
                at = x - 8 + index % 2 * 16, 60 + index // 2 * 16
                cv2.circle(face, at, 6, (60, 190, 235), -1, cv2.LINE_AA)
                cv2.circle(face, at, 6, (20, 70, 100), 1, cv2.LINE_AA)
        face = cv2.rotate(face, cv2.ROTATE_180)
    if centre:
        _write(face, text, WIDTH // 2, HEIGHT // 2 - 8, 3.6 if len(text) < 3 else 2.6, ink)
    return face


def draw(
    cards: Sequence[Laid],
    corners: int = 2,
    centre: bool = False,
    amulets: Sequence[int] = (),
    size: tuple[int, int] = (960, 720),
) -> Photo:
    table = np.full((*size[::-1], 3), (95, 130, 165), np.uint8)
    for (colour, text, x, y, degrees), count in zip_longest(cards, amulets, fillvalue=0):
        paint = PAINTS[colour] if isinstance(colour, str) else colour
        face = _face(paint, text, corners, centre, count)
        warp = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), -degrees, 1)
        warp[:, 2] += (x - WIDTH / 2, y - HEIGHT / 2)
        cv2.warpAffine(face, warp, size, table, borderMode=cv2.BORDER_TRANSPARENT)
    return Photo(cv2.GaussianBlur(table, (0, 0), 0.7))


IN_ORDER = [(list(PAINTS)[value % 6], value) for value in range(16)]


def in_rows(cards=IN_ORDER, across=4, paints=None, texts=None, light=(1, 1, 1)):
    """Whole cards of one deck, as colours and values. None leaves a place empty."""
    places = [(i, card) for i, card in enumerate(cards) if card]
    laid = [
        (
            (paints or {}).get(colour, colour),
            (texts or {}).get(value, str(value)),
            150 + i % across * 215,
            190 + i // across * 315,
            i * 5 % 7 - 3,
        )
        for i, (colour, value) in places
    ]
    size = 90 + 215 * across, 70 + 315 * -(-len(cards) // across)
    photo = draw(laid, 4, amulets=[AMULETS[value] for _, (_, value) in places], size=size)
    return Photo(cv2.transform(photo.pixels, np.diag(light)))


def jpeg(photo):
    return cv2.imencode(".jpg", photo.pixels)[1].tobytes()
