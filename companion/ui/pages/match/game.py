"""What surrounds any match: opening it, undo and redo, and the menu."""

from dataclasses import replace

import flet as ft

from companion.games.logged import is_logged
from companion.games.messages import Message
from companion.games.rules import require
from companion.storage import StorageError
from companion.ui.game_screens import SCREENS, AnyGame, open_game
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import one_line, row, say, text
from companion.ui.kit.buttons import button, icon_button, link, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.kit.needs import Role
from companion.ui.pages import guests, invite
from companion.ui.pages.links import sending
from companion.ui.pages.match import replace_player
from companion.ui.shell.open_match import AnyOpenMatch
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Rematch


def update(session: Session, match_id: str, screen: str = "") -> None:
    """Opens the match if need be, and brings this session's view of it up to date."""
    if session.game is None or session.game.id != match_id:
        session.close_game()
        kind = session.store.matches.get(match_id).rules.kind
        opened = session.game = SCREENS[kind](session, match_id)
        if session.client.is_host and not opened.visible_result:
            _offer_to_guests(opened)
    game, address = open_game(session), session.address
    game.before_draw()
    if screen and session.address == address:
        if subpage := game.subpages().get(screen):
            subpage.update()
        else:
            game.go()


def _offer_to_guests(game: AnyOpenMatch) -> None:
    try:
        game.session.store.matches.put_on_table(game.id)
    except StorageError as error:  # the game can still be looked at
        game.session.refuse(error.message)


def leave_subpage(session: Session, _match_id: str, screen: str) -> None:
    if session.game and (subpage := open_game(session).subpages().get(screen)):
        subpage.leave()


def close(session: Session, *_: str) -> None:
    """On entering any page that is not a match's."""
    session.leave_game("/")


def parent(session: Session, _match_id: str) -> str | None:
    return session.view.match_parent if session.client.is_host else None


def page(session: Session, _match_id: str, screen: str = "") -> Frame:
    game = open_game(session)
    if guests.is_unknown(game):
        return guests.who_page(game)
    frame = game.subpages()[screen].draw() if screen else game.page()
    if is_logged(game.match):  # it has no log, rules or guests for a menu to lead to
        return frame
    menu = icon_button(ft.Icons.MORE_VERT, Message("Menu"), Do(session.open, Do(_menu, game)))
    cover = frame.cover or game.cover()
    foot = _following(game) if _may_follow(game) else undo_and_redo(game)
    return replace(frame, tools=[*frame.tools, menu], foot=foot, cover=cover)


def _may_follow(game: AnyGame) -> bool:
    """After a Rematch, and while nothing would be lost. It stands in place of Undo."""
    match, session = game.match, game.session
    if not (session.client.is_host and match.is_only_scored) or match.entries:
        return False
    is_rematch = match.series or game.state.read(Rematch).may_follow
    return bool(is_rematch) and not (game.next_undo() or game.next_redo() or game.has_drafts())


def _follow_instead(game: AnyGame) -> None:
    require(_may_follow(game), "Another phone has just moved on, so this tap did not count.")
    game.session.store.matches.change_setup(game.id, replace(game.match.setup, score_only=False))


def _following(game: AnyGame) -> ft.Control:
    words, icon = Message("Follow this game from the start"), ft.Icons.PLAY_CIRCLE_OUTLINE
    follow = Do(_follow_instead, game)
    return row(button(words, follow, theme.LINK, icon=icon, size=14, height=44, answers=True))


def undo_and_redo(game: AnyOpenMatch) -> ft.Control:
    last, undo = game.next_undo() or (None, None)
    redo = icon_button(ft.Icons.REDO, Message("Redo"), game.next_redo())
    return one_line(_undo_button(last, undo), redo, gap=2)


@widget
def _undo_button(last: Message | None, undo: Do | None) -> ft.Control:
    words = Message("Undo: {entry}", entry=last) if last else Message("Nothing to undo")
    size, lines = (13.5, 2) if len(say(words)) <= 60 else (11.5, 3)
    caption = text(words, size, theme.MUTED, lines=lines, grow=True)
    caption.data = Role.BRIEF
    sign = ft.Icon(ft.Icons.UNDO, color=theme.ACCENT if last else theme.MUTED, size=22)
    face = one_line(sign, caption)
    padding = ft.Padding.symmetric(horizontal=8)
    return tappable(words, undo, face, theme.QUIET, padding=padding, height=44, grow=1)


def _menu(game: AnyGame) -> Sheet:
    session, rules = game.session, game.match.rules
    entries = [
        *game.menu(),
        link(
            ft.Icons.RECEIPT_LONG,
            Message("Log"),
            Message("Change or remove any entry."),
            Do(game.go, "log"),
        ),
        link(ft.Icons.MENU_BOOK, Message("Rules"), None, Do(game.go, "rules")),
        sending.in_menu(game),
    ]
    if not session.client.is_host:
        return Sheet(rules.title, [*entries, *guests.menu(game)])
    if session.shared.phones:
        show = Do(session.open, Do(invite.sheet, session))
        entries.append(link(ft.Icons.QR_CODE_2, Message("Invite phones"), None, show))
    remove = link(ft.Icons.DELETE_OUTLINE, Message("Delete this game"), None, Do(delete, game))
    return Sheet(rules.title, [*entries, replace_player.offer(game), remove])


def delete(game: AnyOpenMatch) -> None:
    session = game.session
    session.store.matches.delete(game.id)
    session.go(session.view.match_parent)
    words = Message("The game is deleted. History keeps it under “Recently deleted”.")
    session.tell(words, Message("Undo"), Do(session.store.matches.restore, game.id))
