"""The photo of a round: taken, picked, or noticed by a phone that watches the table."""

from math import dist

import flet as ft

from companion import reader
from companion.games.gargon import Card, Stage
from companion.games.messages import Joined, Message
from companion.games.rules import Refused
from companion.ui.camera.capture import NOT_USED, Capture, TryAgain
from companion.ui.gargon.amulets import deck
from companion.ui.gargon.learning.doors import aid_button
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons
from companion.ui.gargon.photo.session import MAY_ALL_BE_WHITE
from companion.ui.gargon.rounds import drafts, photos
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, row
from companion.ui.kit.buttons import button, icon_button, switch
from companion.ui.kit.frame import Frame

_HINT = Message("Turn up the laid cards. Have them and both draw piles in the picture.")
_SAME_PLACE = 0.15  # of the picture


class RoundCamera:
    """It lasts while the game is open, so that it knows what it has seen."""

    def __init__(self, game: OpenGargon) -> None:
        self._game = game
        self.capture = Capture(game.session, self._taken, self._noticed)
        self._last: reader.Scan | None = None  # that it took by itself

    @staticmethod
    def of(game: OpenGargon) -> "RoundCamera | None":
        return game.round_camera if isinstance(game.round_camera, RoundCamera) else None

    async def _scan(self, photo: "reader.Photo") -> reader.Scan:
        game, session = self._game, self._game.session
        taught, amulets = lessons.learnt(session).all, deck.sure_counts(game)
        scan = await session.platform.run_blocking(reader.scan_round, photo, taught, amulets)
        if session.game is not game or not _is_wanted(game):
            raise Refused(NOT_USED)
        if scan.flaw == "colourless" and len(scan.cards) > MAY_ALL_BE_WHITE:
            raise Refused(reader.flaw_words(scan.flaw))
        return scan

    async def _taken(self, photo: "reader.Photo") -> None:
        game, scan = self._game, await self._scan(photo)
        if game.screen != "photo-round" and game.view.round:
            raise Refused(NOT_USED)
        flaw = reader.flaw_words(scan.flaw) if scan.flaw else None
        if not scan.cards:
            far = Message("Take the photo from closer.") if scan.too_far else _HINT
            raise Refused(Joined(" ", [Message("No cards were found."), flaw or far]))
        if not photos.open_round(game, scan):
            once = Message("These cards are in an earlier round already, so they count once.")
            game.go("round")
            game.session.tell(
                once, Message("It is a new round"), Do(photos.as_new_round, game, scan)
            )
        elif flaw:
            game.session.tell(Joined(" ", [flaw, Message("Check the cards with care.")]))

    async def _noticed(self, photo: "reader.Photo") -> Message | None:
        scan = await self._scan(photo)
        if not scan.cards or scan.unread or any(one.doubtful for one in scan.cards):
            if scan.flaw == "blurred" and (scan.cards or scan.maybe):
                raise TryAgain(Message("Hold still"))
            if scan.too_far:
                return Message("Closer")
            if scan.flaw == "dark":
                return Message("More light")
        if scan.cards:
            photos.notice(self._game, scan, self._still_there(scan))
        self._last = scan
        return None

    def _still_there(self, scan: reader.Scan) -> list[Card] | None:
        """The last read's cards, but for a zero whose place is empty now: it has a twin."""
        if self._last is None:
            return None
        return [
            old.card
            for old in self._last.cards
            if old.card.value
            or any(
                new.card == old.card and dist(new.place, old.place) < _SAME_PLACE
                for new in scan.cards
            )
        ]

    def look_again(self) -> None:
        """The phone has been away, so nothing is known to have stayed on the table."""
        self._last = None
        self.capture.look_again()


def _is_wanted(game: OpenGargon) -> bool:
    return game.table.stage is Stage.PLAYING or game.view.round is not None


def ready(game: OpenGargon) -> None:
    game.round_camera = game.round_camera or RoundCamera(game)


def open_camera(game: OpenGargon) -> None:
    if camera := RoundCamera.of(game):
        camera.look_again()
    game.view.camera = game.question()
    game.go("photo-round")


def update(game: OpenGargon) -> None:
    """The camera closes when another phone has taken the round."""
    if _is_wanted(game) and game.view.camera == game.question():
        ready(game)
    else:
        game.go()


def leave(game: OpenGargon) -> None:
    game.view.camera = ""


def _prop_up(game: OpenGargon, propped: bool) -> None:
    game.view.propped = propped


def page(game: OpenGargon) -> Frame:
    camera, draft = RoundCamera.of(game), game.view.round
    assert camera
    propped = game.view.propped
    stand = switch(
        Message("The phone is propped up"),
        Message("It takes each round by itself."),
        propped,
        Do(_prop_up, game, not propped),
    )
    layout = ft.Image("emblems/round.svg", width=120, exclude_from_semantics=True)
    is_live = camera.capture.is_live and not (game.view.other_round or game.table.refereed)
    body, dock = camera.capture.controls(_HINT, layout, stand if is_live else None)
    tap_in = Do(game.go, "round") if draft or game.table.refereed else Do(drafts.by_hand, game)
    hand = button(Message("Enter by hand"), tap_in, theme.QUIET, icon=ft.Icons.DIALPAD)
    round = drafts.number(game, draft) if draft else game.table.round
    title = Message("Round {round}", round=round)
    return Frame(title, body, [*dock, row(hand)], tools=[aid_button(game)], scene="capture")


def watching(game: OpenGargon) -> OptionalControl:
    """The strip that keeps the camera running while the phone is propped up."""
    camera = RoundCamera.of(game)
    strip = camera.capture.small() if camera and game.view.propped else None
    if strip is None or game.table.stage is not Stage.PLAYING:
        return None
    stop = icon_button(
        ft.Icons.VIDEOCAM_OFF_OUTLINED, Message("Stop watching"), Do(_prop_up, game, False)
    )
    return row(ft.Container(strip, expand=True), stop, gap=2)
