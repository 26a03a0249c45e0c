"""The photo of a round: taken, picked, or noticed by a phone that watches the table."""

import flet as ft

from companion import reader
from companion.games.gargon import Card, Stage
from companion.games.gargon.camera import round_photo
from companion.games.gargon.round_draft import RoundDraft
from companion.games.messages import Joined, Message
from companion.games.rules import Refused
from companion.ui.camera.capture import NOT_USED, Capture, TryAgain
from companion.ui.gargon.amulets import deck
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons
from companion.ui.gargon.photo.session import MAY_ALL_BE_WHITE
from companion.ui.gargon.rounds import drafts, seating
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, row
from companion.ui.kit.buttons import button, icon_button, switch
from companion.ui.kit.frame import Frame

_HINT = Message("Turn up the laid cards. Have them and both draw piles in the picture.")
_CLOSER = Message("Closer")


class RoundCamera:
    """It lasts while the game is open, so that it knows what it has seen."""

    def __init__(self, game: OpenGargon) -> None:
        self._game = game
        self.capture = Capture(game.session, self._taken, self._noticed)
        self._as_read: list[Card] = []  # of the confirmed photo, before any correction
        self._cleared = False  # the table has been seen without those cards
        self._waiting: reader.Scan | None = None  # a new round, while the last is unconfirmed

    @staticmethod
    def of(game: OpenGargon) -> "RoundCamera | None":
        return game.round_camera if isinstance(game.round_camera, RoundCamera) else None

    def confirmed(self, scan: reader.Scan | None) -> None:
        self._as_read, self._cleared = [one.card for one in scan.cards] if scan else [], False

    def keep_up(self) -> None:
        game = self._game
        if self._waiting and not game.view.round and game.screen in ("", "round"):
            waiting, self._waiting = self._waiting, None
            self._open(waiting, noticed=True)

    async def _scan(self, photo: "reader.Photo") -> reader.Scan:
        game, session = self._game, self._game.session
        taught, amulets = lessons.learnt(session).all, deck.sure_counts(game)
        scan = await session.platform.run_blocking(reader.scan_round, photo, taught, amulets)
        if session.game is not game or not (
            game.table.stage is Stage.PLAYING or game.view.other_round
        ):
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
        if not self._open(scan):
            once = Message("These cards are in an earlier round already, so they count once.")
            game.go()
            game.session.tell(
                once, Message("It is a new round"), Do(self._open, scan, as_read=True)
            )
        elif flaw:
            game.session.tell(Joined(" ", [flaw, Message("Check the cards with care.")]))
        game.save()

    async def _noticed(self, photo: "reader.Photo") -> Message | None:
        scan = await self._scan(photo)
        if not scan.cards or scan.unread or any(one.doubtful for one in scan.cards):
            if scan.flaw == "blurred" and (scan.cards or scan.maybe):
                raise TryAgain(Message("Hold still"))
            if scan.too_far:
                return _CLOSER
            if scan.flaw == "dark":
                return Message("More light")
        self._cleared |= not scan.cards
        return self._consider(scan) if scan.cards else None

    def _consider(self, scan: reader.Scan) -> Message | None:
        """What the camera has noticed never replaces what a player has entered."""
        game, draft = self._game, self._game.view.round
        if game.screen not in ("", "round", "photo-round") or game.session.sheet:
            raise TryAgain(_HINT)
        if draft is None or game.screen == "photo-round":
            if draft is None or self._is_news(scan, draft):
                self._open(scan, noticed=True)
            return None
        seen, cards = seating.lying(scan), [one.card for one in draft.cards]
        if not any(one.card in cards for one in seen if one.card.value):
            if not self._is_news(scan, draft):
                return None
            self._waiting = scan
            return Message("Confirm this round. The next is waiting.")
        fuller = round_photo.shows_more_of(seen, cards, len(game.table.names))
        if fuller and len(scan.cards) > len(cards) and draft.photo and not draft.touched:
            self._open(scan, noticed=True)
        return None

    def _is_news(self, scan: reader.Scan, draft: RoundDraft) -> bool:
        before = self._game.scans.get(draft.photo.scan) if draft.photo else None
        known = [one.card for one in draft.cards]
        known += [one.card for one in before.cards] if before else []
        return any(one.card not in known for one in scan.cards)

    def _open(self, scan: reader.Scan, *, as_read: bool = False, noticed: bool = False) -> bool:
        """False if it shows no round that is not recorded."""
        game, seen, shown = self._game, seating.lying(scan), self._game.view.round
        latest = next(drafts.recorded_rounds(game), [])
        earlier = [one.card for one in drafts.as_recorded(game, latest).cards] if latest else []
        replaces = drafts.span(game, shown.entry) if shown else []
        if game.table.refereed and not (replaces or game.view.other_round):
            replaces = drafts.being_refereed(game)
        if not (as_read or replaces):
            # Once they have left the table, a zero or a misread card like them is another card.
            lying = [c for c in earlier if c.value] if self._cleared else earlier + self._as_read
            if round_photo.is_same_round(game.table, seen, lying):
                return False
            if not game.view.other_round and round_photo.shows_more_of(
                seen, earlier, len(game.table.names)
            ):
                if noticed and len(scan.cards) <= len(earlier):
                    return False
                replaces = latest
                again = Do(self._as_new_round, scan)
                words = Message("This is the previous round again, with other cards.")
                game.session.tell(words, Message("It is a new round"), again)
        table = game.match.state_before(replaces[0]) if replaces else game.table
        draft = seating.drafted(game, table, scan, as_read=as_read, near=shown)
        if not draft.cards:
            return False
        draft.forgotten = shown.forgotten if shown else 0
        if replaces:
            was = RoundDraft.of(drafts.as_recorded(game, replaces))
            draft.rulings, draft.draws, draft.last = was.rulings, was.draws, was.last
            draft.forgotten = was.forgotten
            drafts.in_place_of(game, replaces, draft)
        if draft.forgotten:
            draft.fans = ()
        drafts.show(game, draft)
        return True

    def _as_new_round(self, scan: reader.Scan) -> None:
        self._game.view.other_round = None
        drafts.show(self._game, seating.drafted(self._game, self._game.table, scan))


def ready(game: OpenGargon) -> None:
    game.round_camera = camera = RoundCamera.of(game) or RoundCamera(game)
    camera.keep_up()


def open_camera(game: OpenGargon) -> None:
    game.view.camera = game.question()
    game.go("photo-round")


def update(game: OpenGargon) -> None:
    """The camera closes when another phone has taken the round."""
    is_wanted = game.table.stage is Stage.PLAYING or game.view.other_round
    if is_wanted and game.view.camera == game.question():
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
    tap_in = (
        Do(game.go, "round")
        if draft
        else Do(game.go)
        if game.table.refereed
        else Do(drafts.by_hand, game)
    )
    hand = button(Message("Enter by hand"), tap_in, theme.QUIET, icon=ft.Icons.DIALPAD)
    round = drafts.number(game, draft) if draft else game.table.round
    return Frame(Message("Round {round}", round=round), body, [*dock, row(hand)], scene="capture")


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
