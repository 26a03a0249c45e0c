"""Who sits where in the photos of one game, and the question when that is in doubt."""

from dataclasses import dataclass, field
from math import atan2, tau
from statistics import fmean
from typing import ClassVar

import flet as ft

from companion.games.gargon import Table
from companion.games.gargon.camera import fans, round_photo, seats
from companion.games.gargon.camera.round_photo import Lying
from companion.games.gargon.round_draft import RoundDraft
from companion.games.messages import Message, Verbatim, listed
from companion.reader import Scan
from companion.storage.view_state import Scope
from companion.ui.game_screens import Controls
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import geometry
from companion.ui.gargon.photo.geometry import Spot
from companion.ui.gargon.photo.marked_photo import Mark, Outline, marked_photo
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import OptionalControl, column, grid, prompt, row, strong
from companion.ui.kit.buttons import button, tappable
from companion.ui.kit.names import shortened

NEAR_THE_MIDDLE = 0.2  # of a photo's width and height
SHOWS_A_WAY = 3  # cards that a fan needs, for the way that it was spread to be clear


@dataclass
class _Viewpoints:
    stored_as: ClassVar[str] = "gargon viewpoints"
    scope: ClassVar[Scope] = Scope.MATCH
    phones: list[seats.Viewpoint] = field(default_factory=list)  # the latest last


def _bearing(scan: Scan, right: float, down: float) -> float:
    return atan2(right if scan.flaw == "mirrored" else -right, down) / tau % 1


def lying(scan: Scan) -> list[Lying]:
    """Around the two draw piles, or else around the photo's middle."""
    places = [
        fan.place for fan in scan.fans if all(abs(p - 0.5) < NEAR_THE_MIDDLE for p in fan.place)
    ]
    x, y = map(fmean, zip(*places if len(places) > 1 else [(0.5, 0.5)], strict=True))
    return [
        Lying(
            read,
            seen.card,
            seen.pile,
            _bearing(scan, (seen.place[0] - x) * scan.aspect, seen.place[1] - y),
            seen.doubtful,
            seen.runners_up,
            likely_miss=read >= len(scan.cards),
        )
        for read, seen in enumerate(scan.reads)
    ]


def place(
    game: OpenGargon,
    table: Table,
    scan: Scan,
    draft: RoundDraft,
    *,
    near: RoundDraft | None = None,
    unmoved: bool = False,
) -> None:
    """Gives a photo's draft its draw piles, and its lays their players.

    `near` is a draft from a moment ago, whose seats still hold. A propped-up phone is `unmoved`.
    """
    photo, piles = draft.photo, fans.identify(table, scan.fans)
    assert photo
    draft.fans = tuple(sorted(piles.values(), key=lambda fan: fan.pile))
    way = -1 if scan.flaw == "mirrored" else 1
    photo.fans = {
        fan.pile: (way * scan.fans[n].angle / tau + (way < 0) / 2) % 1
        for n, fan in piles.items()
        if len(fan.colours) >= SHOWS_A_WAY
    }
    device, known = game.session.client.device, game.state.read(_Viewpoints).phones
    if near and (just_now := round_photo.viewpoint(near, device)):
        known = [just_now]
    photo.seats, photo.aim = seats.expected(known, device, photo.fans)
    if unmoved and photo.aim is seats.Aim.ASSUMED:
        photo.aim = seats.Aim.KNOWN
    added = sum(one.read is not None and one.read >= len(scan.cards) for one in draft.cards)
    photo.scan, photo.unread = game.scans.add(scan), max(0, scan.unread - added)
    round_photo.name_players(draft)


def remember(game: OpenGargon, draft: RoundDraft) -> None:
    if new := round_photo.viewpoint(draft, game.session.client.device):
        known = [] if draft.photo and draft.photo.asks_all else game.state.read(_Viewpoints).phones
        others = [one for one in known if one.device != new.device]
        game.state.write(_Viewpoints([*others, new]))


def assumption(game: OpenGargon, draft: RoundDraft) -> OptionalControl:
    """Confirm answers this too, so it costs no tap."""
    cards = round_photo.nearest(draft)
    if not (draft.photo and draft.photo.aim is seats.Aim.ASSUMED and cards) or draft.photo.told:
        return None
    name = game.table.names[cards[0].player or 0]
    asking = prompt(
        Message("Did {name} lay {cards}?", name=name, cards=listed(one.card for one in cards)),
        Message("No fan shows where this photo was taken from."),
    )
    no = button(
        Message("Someone else"), Do(round_photo.ask_first, draft), theme.SOFT, size=13.5, width=96
    )
    return row(ft.Container(asking, expand=True), no)


def question(game: OpenGargon, draft: RoundDraft, lay: int) -> tuple[Controls, Controls]:
    """For the body, and for the dock."""
    assert draft.photo
    names, viewport = game.table.names, game.session.viewport
    cards = listed(one.card for one in draft.cards if one.lay == lay)
    width = viewport.column / len(names) - 12
    players = [
        tappable(
            Verbatim(names[seat]),
            Do(round_photo.tell, draft, len(names), lay, seat),
            column(
                avatar(game.avatars[seat], 36), strong(short, 13.5, lines=1), gap=2, centred=True
            ),
            theme.SOFT,
            padding=0,
            height=72,
            grow=1,
            answers=True,
        )
        for seat, short in enumerate(shortened(names, width, 13.5))
    ]
    nobody = button(
        Message("Not laid in this round"), Do(round_photo.tell, draft, len(names), lay, None)
    )
    follow = (
        None
        if draft.photo.told or draft.photo.asks_all
        else Message("The others follow clockwise.")
    )
    asking = prompt(Message("Who laid {cards}?", cards=cards), follow)
    return [_picture(game, draft, lay)], [asking, grid(players, len(names), gap=4), row(nobody)]


def _picture(game: OpenGargon, draft: RoundDraft, lay: int) -> ft.Control | None:
    assert draft.photo
    if (scan := game.scans.get(draft.photo.scan)) is None:
        return None
    seen, viewport = scan.reads, game.session.viewport
    spots = [
        (one, Spot.of(0, seen[one.read].place, seen[one.read].size, scan.aspect))
        for one in draft.cards
        if one.read is not None
    ]
    outline = Outline(tuple(spot for one, spot in spots if one.lay == lay), Verbatim("?"), True)
    marks = tuple(Mark(spot, one.card, False) for one, spot in spots)
    width = min(viewport.column, max(160, viewport.height - 340) * scan.aspect)
    whole = geometry.crop((), scan.aspect, 1)
    return marked_photo(scan.picture, scan.aspect, whole, width, marks, (outline,), None)
