"""The camera's screen: for one pile of won cards, or for the whole table."""

import flet as ft

from companion.games.gargon import Stage
from companion.games.gargon.camera import table_photo
from companion.games.messages import Message, Plural
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import card_sheet, confirming, lessons, piles, review, whole_table
from companion.ui.gargon.photo.questions import unanswered
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.gargon.scoring import entry
from companion.ui.gargon.view import FOR_PILES, PhotoDraft
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import row
from companion.ui.kit.buttons import button, icon_button
from companion.ui.kit.frame import Frame, Sheet

_TABLE_HINT = Message(
    "Everyone lays out their won cards, with a gap between the piles. One number on each card has "
    "to show."
)


def update_for_pile(game: OpenGargon) -> None:
    """The camera stays on its player until a tap here chooses another."""
    session, player = PhotoSession.of(game), game.player
    if game.view.camera != FOR_PILES:
        game.go()
    elif game.view.whole_table and game.table.stage is not Stage.PLAYING:
        if session is None or not session.whole_table:
            game.photo_session = PhotoSession(game, None)
        elif session.was_overtaken:
            game.go()
    elif session is None or session.player != player:
        game.view.choose(player)
        game.photo_session = PhotoSession(game, player)
    elif session.was_overtaken:
        game.session.tell(
            Message("{name}'s cards were counted on another phone.", name=game.table.names[player])
        )
        game.view.choose(None)
        game.go()


def leave(game: OpenGargon) -> None:
    if session := PhotoSession.of(game):
        session.back_to_review()
        session.look_at(None)
    game.photo_session, game.view.camera = None, ""
    if game.table.stage is not Stage.SCORING:  # else the pad goes on with the same player
        entry.leave(game)


def page(game: OpenGargon) -> Frame:
    session = PhotoSession.of(game)
    assert session
    draft = session.draft
    if draft is None or draft.adding:
        return _capture(session)
    confirm = button(
        Plural("Confirm {n} card", "Confirm {n} cards", len(draft.review.cards)),
        Do(confirming.confirm, session, draft),
        theme.DIM if unanswered(session, draft.review) else theme.PRIMARY,
        height=52,
        grow=2,
    )
    crop = icon_button(
        ft.Icons.ZOOM_OUT_MAP if session.cropped else ft.Icons.ZOOM_IN_MAP,
        Message("Show the whole photo") if session.cropped else Message("Zoom to the cards"),
        Do(session.toggle_crop),
    )
    wrong = Do(game.session.open, Do(_wrong_photo, session, draft))
    tools = [
        crop if session.scans else None,
        icon_button(ft.Icons.SWAP_HORIZ, Message("Wrong photo?"), wrong)
        if session.pile is None
        else None,
    ]
    if session.whole_table:
        return whole_table.page(session, draft, confirm, tools)
    retake = Message("Retake last") if draft.review.photos > 1 else Message("Retake")
    by_hand = Do(confirming.by_hand, session)
    changes = row(
        button(Message("Add a card"), Do(card_sheet.add, session, draft.review), size=12.5),
        button(Message("Add a photo"), Do(session.take_another, replacing=False), size=12.5),
        button(retake, Do(session.take_another, replacing=True), size=12.5),
        button(Message("By hand"), by_hand, label=Message("Enter by hand"), size=12.5),
        gap=4,
    )
    body, beside = review.controls(session, draft)
    return Frame(
        _title(session), body, [changes, row(confirm), *beside], tools=tools, scene="review"
    )


def _title(session: PhotoSession) -> Message:
    if session.player is not None:
        return Message("{name}'s cards", name=session.game.table.names[session.player])
    owners = session.draft.review.owners if session.draft else []
    if session.draft and (owner := next((o for o in owners if o.pile == session.pile), None)):
        return piles.name(session, session.draft.review, owner)
    return Message("The whole table")


def _capture(session: PhotoSession) -> Frame:
    game, draft = session.game, session.draft
    everyone = session.whole_table and session.pile is None
    hint = _TABLE_HINT if everyone else None
    body, dock = session.capture.controls(hint, offer=None if draft else _first_visit(session))
    back = button(Message("Back to review"), Do(session.back_to_review)) if draft else None
    by_hand = Do(confirming.by_hand, session)
    hand = button(Message("Enter by hand"), by_hand, theme.QUIET, icon=ft.Icons.DIALPAD)
    tabs = None if draft else entry.player_tabs(game, camera=True)
    return Frame(_title(session), body, [*dock, row(back, hand)], [tabs], scene="capture")


def _first_visit(session: PhotoSession) -> ft.Control | None:
    """It lasts until a photo has been confirmed."""
    if not session.may_meet_deck or any(lesson.value is not None for lesson in session.learnt.all):
        return None
    detail = Message("One photo, once, for surer reads.")
    return lessons.invitation(detail, Do(session.game.go, "deck"))


def _wrong_photo(session: PhotoSession, draft: PhotoDraft) -> Sheet:
    game = session.game
    others = [
        button(Message("These are {name}'s cards", name=name), Do(_give_to, session, draft, seat))
        for seat, name in enumerate(game.table.names)
        if session.players and seat != draft.player and not game.view.photo(seat)
    ]
    after_play = game.table.stage is not Stage.PLAYING
    if (
        after_play
        and draft.player is not None
        and list(session.scans) == [0]
        and not game.view.table_photo
    ):
        others.append(button(Message("This is the whole table"), Do(_as_table, session)))
    discard = button(
        Message("Discard the photo"), Do(_discard, session), icon=ft.Icons.DELETE_OUTLINE
    )
    return Sheet(Message("Wrong photo?"), [row(one) for one in (*others, discard)])


def _give_to(session: PhotoSession, draft: PhotoDraft, seat: int) -> None:
    session.keep(None)
    session.turn_to(seat)
    table_photo.as_one_pile(draft.review)
    session.keep(PhotoDraft(seat, draft.review, scans=draft.scans, tapped=draft.tapped))
    session.game.session.close()


def _as_table(session: PhotoSession) -> None:
    scan = session.scans[0]
    session.keep(None)
    session.turn_to(None)
    session.begin_table(scan)
    session.game.session.close()


def _discard(session: PhotoSession) -> None:
    session.keep(None)
    session.game.session.close()
