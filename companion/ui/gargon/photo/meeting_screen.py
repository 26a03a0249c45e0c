"""The screen of "Meet your deck": the camera, and then the sixteen cards as read."""

import flet as ft

from companion.flet_workarounds.images import image_source
from companion.games.gargon.amulet_table import WITH_AMULETS
from companion.games.gargon.cards import COLOURS, VALUES, amulet_count
from companion.games.messages import Joined, Message, Verbatim, listed
from companion.games.rules import Refused
from companion.ui.gargon.amulets import deck, questions
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo.meeting import DeckCard, Meeting
from companion.ui.gargon.pieces import amulet_dot, colour_row, cut_out
from companion.ui.gargon.view import FOR_PILES
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import (
    banner,
    column,
    emblem,
    keypad,
    note,
    prompt,
    row,
    spoken,
    strong,
)
from companion.ui.kit.buttons import button, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.shell.session import Session

_TITLE = Message("Meet your deck")
_HOW = Message(
    "Lay out one card of each value, 0 to 15, in four rows of four. Use all six colours, leave a "
    "small gap, and shoot from above."
)


def enter_from_settings(session: Session) -> None:
    session.view.games_own = Meeting(session, Do(session.go, "/settings"))


def update_in_game(game: OpenGargon) -> None:
    if not game.session.client.is_host:
        game.go()
    elif not isinstance(game.photo_session, Meeting):
        meeting = Meeting(game.session, Do(_back_to_camera, game))
        game.photo_session = game.session.view.games_own = meeting


def leave_in_game(game: OpenGargon) -> None:
    game.photo_session = None


def _back_to_camera(game: OpenGargon) -> None:
    game.view.camera = FOR_PILES
    game.go("photo")


def page(session: Session) -> Frame:
    meeting = Meeting.of(session)
    if not meeting.cards:
        body, dock = meeting.capture.controls(_HOW, _layout())
        later = button(Message("Not now"), meeting.leave, theme.QUIET)
        return Frame(_TITLE, body, [*dock, row(later)], scene="capture")
    width = min((session.viewport.column - 12) / 4, 120, session.viewport.height / 6)
    uncounted = meeting.uncounted
    tiles = [_tile(meeting, one, one in uncounted, width) for one in meeting.cards]
    missing = _missing(meeting)
    confirm = button(
        Message("Confirm"),
        Do(_confirm, meeting),
        theme.DIM if missing else theme.PRIMARY,
        height=52,
        grow=2,
    )
    advice = note(Message("Tap a card whose colour or amulets are wrong."))
    return Frame(
        _TITLE,
        [banner(missing, theme.TROUBLE) if missing else advice, keypad(tiles, 4, gap=4)],
        [row(button(Message("Retake"), Do(meeting.retake), height=52), confirm, gap=6)],
        scene="deck",
    )


def _layout() -> ft.Control:
    looks = [theme.PAINTS[COLOURS[value % len(COLOURS)]] for value in VALUES]
    cards = [
        ft.Container(
            strong(value, 11, look.ink),
            bgcolor=look.fill,
            border=ft.Border.all(1, look.edge or look.fill),
            border_radius=3,
            alignment=ft.Alignment.CENTER,
            height=27,
            expand=1,
        )
        for value, look in zip(VALUES, looks, strict=True)
    ]
    return spoken(
        Message("Four rows of four cards"), ft.Container(keypad(cards, 4, gap=2), width=96)
    )


def _missing(meeting: Meeting) -> Message | None:
    if not meeting.missing_colours:
        return None
    return Message(
        "Missing colours: {colours}. Correct a card that was misread, or swap one in and retake.",
        colours=listed(meeting.missing_colours),
    )


def _tile(meeting: Meeting, one: DeckCard, uncounted: bool, width: float) -> ft.Control:
    card, unsure = one.card, one.doubtful or uncounted
    look = theme.HINT if unsure else theme.PLAIN
    counted = card.value in WITH_AMULETS
    count = Verbatim(f"{'' if one.amulets is None else one.amulets}{'?' * uncounted}")
    read = row(
        emblem(card.colour, 18),
        strong(Verbatim(f"{card.value}{'?' * one.doubtful}"), 14, look.ink),
        ft.Container(expand=True),
        *([amulet_dot(8), strong(count, 14, look.ink)] if counted else []),
        gap=2,
    )
    picture = cut_out(image_source(one.seen.close_up), width - 8)
    amulets = Message("amulets not counted") if one.amulets is None else amulet_count(one.amulets)
    name = (
        Message("Read {card}, doubtful", card=card)
        if one.doubtful
        else Message("Read {card}", card=card)
    )
    return tappable(
        Joined(", ", [name, amulets if counted else None]),
        Do(meeting.session.open, Do(_editing, meeting, one)),
        column(picture, read, gap=2, centred=True),
        theme.Look(look.fill, look.ink, theme.GOLD if unsure else look.edge),
        padding=4,
        grow=1,
        radius=12,
        edge=2 if unsure else 1,
    )


def _close_up(one: DeckCard) -> ft.Control:
    picture = cut_out(image_source(one.seen.close_up), 136)
    return row(spoken(Message("Close-up of the card"), picture), centred=True)


def _amulet_question(one: DeckCard, then: Do) -> list[ft.Control]:
    keys = questions.keys(lambda n: Do(_changed, Do(one.count, n), then), one.amulets)
    return [prompt(Message("How many amulets are on the {value}?", value=one.card.value)), keys]


def _editing(meeting: Meeting, one: DeckCard) -> Sheet:
    close = Do(meeting.session.close)
    colours = colour_row(one.card.colour, lambda c: Do(_changed, Do(one.recolour, c), close))
    asking = _amulet_question(one, close) if one.card.value in WITH_AMULETS else []
    other = button(Message("Not the {value}: retake", value=one.card.value), Do(meeting.retake))
    return Sheet(
        Message("Check the {value}", value=one.card.value),
        [_close_up(one), colours, *asking],
        [row(other)],
    )


def _changed(change: Do, then: Do) -> object:
    change()
    return then()


def _confirm(meeting: Meeting) -> object:
    if missing := _missing(meeting):
        raise Refused(missing)
    if meeting.uncounted:
        meeting.session.open(Do(_counting, meeting, meeting.uncounted[0]))
        return None
    meeting.session.close()
    return meeting.learn()


def _counting(meeting: Meeting, one: DeckCard) -> Sheet:
    asking = _amulet_question(one, Do(_confirm, meeting))
    own, differing = deck.owners(meeting.session).sure_of(one.card.value), []
    if None not in (own, one.amulets):
        words = Message("The photo shows {seen}, and the app has {own}.", seen=one.amulets, own=own)
        differing = [note(words)]
    return Sheet(Message("Check your amulets"), [_close_up(one), *differing, *asking])
