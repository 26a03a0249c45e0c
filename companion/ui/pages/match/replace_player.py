"""Putting another player in a wrong one's seat, in one game."""

import flet as ft

from companion.games.messages import Message, Verbatim
from companion.games.words import clean_name
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import note, row
from companion.ui.kit.buttons import button, link
from companion.ui.kit.frame import Sheet
from companion.ui.kit.name_field import Typing, name_field, offers
from companion.ui.shell.open_match import AnyOpenMatch

OFFERED = 12


def offer(game: AnyOpenMatch) -> ft.Control:
    show = Do(game.session.open, Do(_seats, game))
    return link(ft.Icons.SWITCH_ACCOUNT_OUTLINED, Message("Replace a player"), None, show)


def _seats(game: AnyOpenMatch) -> Sheet:
    names = enumerate(game.match.names)
    return Sheet(
        Message("Who did not play?"),
        [row(button(Verbatim(name), Do(_choose, game, seat))) for seat, name in names],
    )


def _choose(game: AnyOpenMatch, seat: int) -> None:
    game.session.open(Do(_names, game, seat, Typing()))


def _names(game: AnyOpenMatch, seat: int, typing: Typing) -> Sheet:
    match = game.match
    known = [p.name for p in game.session.store.players.all() if p.name not in match.names]
    earlier = offers(known[:OFFERED], lambda name: Do(_replace, game, seat, Typing(name)))
    save = Do(_replace, game, seat, typing)
    return Sheet(
        Message("Who played instead of {name}?", name=match.names[seat]),
        [
            earlier,
            name_field(typing, Message("Player name"), Message("Save"), save),
            note(Message("They get the seat and its result, in this game only.")),
        ],
    )


def _replace(game: AnyOpenMatch, seat: int, typing: Typing) -> None:
    session, store, old = game.session, game.session.store, game.match.players[seat]
    name = clean_name(typing.text)
    is_new = store.players.find(name) is None
    store.matches.replace_player(game.id, seat, store.players.called(name))
    session.close()
    new = store.matches.get(game.id).players[seat]
    session.tell(
        Message("{name} has {other}'s seat.", name=new.name, other=old.name),
        Message("Undo"),
        Do(_undo, game, seat, old.id, new.id if is_new else None),
    )


def _undo(game: AnyOpenMatch, seat: int, old: str, added: str | None) -> None:
    store = game.session.store
    store.matches.replace_player(game.id, seat, old)
    if added and not store.players.has_games(added):
        store.players.remove(added)
