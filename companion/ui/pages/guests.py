"""A guest's phone: waiting for a game, saying whose it is, and choosing its language."""

from dataclasses import replace

import flet as ft

from companion.games.messages import Message, Verbatim
from companion.launch import settings
from companion.ui.game_screens import Controls
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import banner, column, note, row, strong, text
from companion.ui.kit.buttons import button, link, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.pages.settings.languages import language_choice
from companion.ui.shell.open_match import AnyOpenMatch
from companion.ui.shell.session import Session


def waiting(session: Session) -> Frame:
    words = Message("You have joined. The game appears here as soon as the host opens one.")
    return Frame(
        Verbatim(settings().title),
        [banner(words, theme.SOFT, ft.Icons.HOURGLASS_TOP), *language_choice(session)],
    )


def is_unknown(game: AnyOpenMatch) -> bool:
    """Someone who never plays is not asked again; a player who sat one game out is."""
    guest = game.session.guest
    watching = guest.watching == game.id or (guest.watching and not guest.player)
    return not (game.session.client.is_host or watching or game.own_seat is not None)


def who_page(game: AnyOpenMatch) -> Frame:
    hint = note(Message("This phone remembers it, and opens on your own cards."))
    return Frame(
        Message("Who are you?"),
        [hint, *_players(game), *language_choice(game.session)],
        scene="who",
    )


def menu(game: AnyOpenMatch) -> Controls:
    session, seat = game.session, game.own_seat
    name = Message("Just watching") if seat is None else Verbatim(game.match.names[seat])
    return [
        link(
            ft.Icons.PERSON_OUTLINE,
            Message("Who are you?"),
            name,
            Do(session.open, Do(_who_sheet, game)),
        ),
        *language_choice(session),
    ]


def _who_sheet(game: AnyOpenMatch) -> Sheet:
    return Sheet(Message("Who are you?"), _players(game))


def _players(game: AnyOpenMatch) -> list[ft.Control]:
    watch = button(Message("Just watching"), Do(_choose, game, ""))
    return [*(_player(game, seat) for seat in game.match.seats), row(watch)]


def _player(game: AnyOpenMatch, seat: int) -> ft.Control:
    player, own = game.match.players[seat], seat == game.own_seat
    look, elsewhere = theme.PRIMARY if own else theme.SOFT, seat in game.seats_with_phones
    words = column(
        strong(Verbatim(player.name), 17, look.ink),
        text(Message("has another phone"), 12, look.ink) if elsewhere and not own else None,
        gap=0,
        grow=True,
    )
    return tappable(
        Message("I am {name}", name=player.name),
        Do(_choose, game, player.id),
        row(avatar(game.avatars[seat], 48), words, gap=12),
        look,
        padding=ft.Padding(10, 6, 10, 6),
    )


def _choose(game: AnyOpenMatch, player: str) -> None:
    session = game.session
    guest = session.guest
    session.remember(
        replace(guest, player=player or guest.player, watching="" if player else game.id)
    )
    game.seat_changed()
    session.close()
