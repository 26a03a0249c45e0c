"""The photos in a review, and what a tap on them means."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from companion.games.gargon.camera.review import Read, Review
from companion.ui.gargon.photo import card_sheet, geometry, piles
from companion.ui.gargon.photo.geometry import Point, Spot
from companion.ui.gargon.photo.marked_photo import Mark, Outline, marked_photo
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl


@dataclass(frozen=True)
class _Tapped:
    """Comparable, unlike a closure, so that an unchanged photo is not drawn again."""

    session: PhotoSession
    review: Review
    photo: int

    def __call__(self, point: Point, reach: float) -> Do:
        return Do(_tap, self.session, self.review, self.photo, point, reach)


def located(session: PhotoSession, reads: Sequence[Read], photo: int) -> list[tuple[Read, Spot]]:
    spots = ((read, session.spot(read)) for read in reads)
    return [(read, spot) for read, spot in spots if spot and spot.photo == photo]


def photos(
    session: PhotoSession, review: Review, outlines: tuple[Outline, ...] = ()
) -> list[OptionalControl]:
    """Those that show the pile being looked at or, with `outlines`, the one of the whole table."""
    viewport, conflicts = session.game.session.viewport, review.conflicts(session.spare)
    tallest = max(200, viewport.height * (0.75 if viewport.wide else 0.5))
    controls: list[OptionalControl] = []
    for number, scan in session.scans.items():
        found = located(session, review.reads, number)
        own = [spot for read, spot in found if session.pile in (None, read.pile)]
        if outlines:
            own = [spot for outline in outlines for spot in outline.spots if spot.photo == number]
        if not own and session.whole_table:
            continue
        area = geometry.crop(own if session.cropped else (), scan.aspect, viewport.column / tallest)
        marks = tuple(
            Mark(spot, None if shown.offered else shown.card, _needs_a_look(shown, conflicts))
            for read, spot in found
            if session.pile in (None, read.pile) and (shown := review.standing_for(read))
        )
        width = min(viewport.column, tallest * area.width / area.height)
        tapped = _Tapped(session, review, number)
        controls.append(
            marked_photo(scan.picture, scan.aspect, area, width, marks, outlines, tapped)
        )
    return controls


def _needs_a_look(read: Read, conflicts: Sequence[object]) -> bool:
    return read.doubtful or read.offered or read.card in conflicts


def _tap(session: PhotoSession, review: Review, photo: int, point: Point, reach: float) -> None:
    found = located(session, review.reads, photo)
    nearest = min(found, key=lambda pair: dist(pair[1].point, point), default=None)
    if session.whole_table and session.pile is None:
        away = {
            owner.pile: min(dist(spot.point, point) for spot in spots)
            for owner in review.owners
            if (spots := piles.spots(session, review, owner))
        }
        session.look_at(min(away, key=away.__getitem__, default=None))
    elif nearest and dist(nearest[1].point, point) <= max(
        nearest[1].size, min(reach, 1.5 * nearest[1].size)
    ):
        card_sheet.edit(session, review, review.standing_for(nearest[0]))
    else:
        size = geometry.number_size([spot for _, spot in found])
        card_sheet.add(session, review, Spot(photo, *point, size))
