"""Photo in, cards out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.cards import Findings, Flaw, SeenCard
from vision.colours import Lesson
from vision.flaws import JUDGED_SIDE, flaw_in, is_tilted
from vision.joining import join
from vision.levels import Levels
from vision.networks.outputs import Position
from vision.networks.poses import Poses
from vision.photos.memory import one_photo_at_a_time
from vision.photos.photo import READ_SIDE, Photo, shrunk
from vision.readings import read_groups
from vision.search import Search

_CLEARLY_BETTER = 0.6  # numbers that must read well only when the photo is flipped


def read_cards(photo: Photo, lessons: Sequence[Lesson] = ()) -> list[SeenCard]:
    """Every face-up number card, once each, from the top of the photo down."""
    return _read(photo, lessons, judged=False).cards


def read_photo(photo: Photo, lessons: Sequence[Lesson] = ()) -> Findings:
    """The cards as `read_cards` gives them, the likely misses, and the photo's flaw."""
    return _read(photo, lessons, judged=True)


@one_photo_at_a_time()
def _read(photo: Photo, lessons: Sequence[Lesson], judged: bool) -> Findings:
    pixels = shrunk(photo.pixels, READ_SIDE)
    search = Search(Levels.of(pixels).mended(pixels))
    mirrored = False
    if search.may_be_mirrored():
        flipped = Search(np.ascontiguousarray(search.pyramid.level(0)[:, ::-1]))
        if mirrored := flipped.handedness > max(search.handedness, 0) + _CLEARLY_BETTER:
            search = flipped
    longest = max(pixels.shape[:2])
    cards, maybe = read_groups(search.pyramid, join(search.sightings, longest), lessons)
    scale = max(photo.width, photo.height) / longest

    def at_full_size(card: SeenCard) -> SeenCard:
        x = pixels.shape[1] - 1 - card.x if mirrored else card.x
        return replace(
            card,
            x=min(max(x * scale, 0.0), photo.width - 1.0),
            y=min(max(card.y * scale, 0.0), photo.height - 1.0),
            size=card.size * scale,
            angle=-card.angle if mirrored else card.angle,
        )

    flaw: Flaw | None = "mirrored" if mirrored else None
    if judged and not flaw:
        reusable = search.pyramid.level(0) is pixels and longest >= JUDGED_SIDE
        flaw = flaw_in(search.copy if reusable else shrunk(pixels, JUDGED_SIDE))
        in_doubt = sum(card.doubtful for card in cards + maybe) > len(cards) / 8
        flaw = flaw or ("tilted" if len(cards) > 2 and _is_tilted(search, in_doubt) else None)
    from_the_top = sorted(map(at_full_size, cards), key=lambda card: (card.y, card.x))
    return Findings(from_the_top, [*map(at_full_size, maybe)], flaw)


def _is_tilted(search: Search, in_doubt: bool) -> bool:
    views = [sighting.views[0] for sighting in search.sightings if sighting.confidence > 0.7]
    in_centre = np.array([view.positions[Position.CENTRE] > 0.5 for view in views], bool)
    poses = Poses.of(view.pose for view in views)
    return is_tilted([poses[in_centre], poses[~in_centre]], in_doubt)
