"""Seating players by name, for a new game or one that is logged."""

from collections.abc import Container

from companion.exchange.people import root
from companion.games import GAMES
from companion.games.messages import Message
from companion.games.rules import require
from companion.games.words import clean_names, folded
from companion.ui.game_screens import Controls
from companion.ui.kit.actions import Do
from companion.ui.kit.name_field import name_field, offers
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Seats


def follow_renames(session: Session, seating: Seats) -> dict[str, str]:
    """A seated player may have been renamed or merged since. Gives their new names, by the old.

    It also settles the faces of those who are new.
    """
    known = session.store.players.known()
    renamed = {}
    for name in seating.names:
        player_id = seating.ids.get(name, "")
        renamed[name] = known[root(known, player_id)].name if player_id in known else name
    seating.names = list({folded(name): name for name in renamed.values()}.values())
    seating.ids = {player.name: player.id for player in session.store.players.all()}
    session.store.players.promise_faces(seating.names)
    return renamed


def name_entry(
    session: Session, game_name: str, seating: Seats, offered: int, pictured: Container[str] = ()
) -> Controls:
    """A field for a name, and buttons for so many earlier players who are not `pictured`."""
    seated = set(map(folded, seating.names))
    names = (player.name for player in session.store.players.all() if player.name not in pictured)
    known = [name for name in names if folded(name) not in seated][:offered]
    earlier = offers(
        known,
        lambda name: Do(add, game_name, seating, name),
        lambda name: Message("Add {name}", name=name),
    )
    typed = Do(add_typed, session, game_name, seating)
    field = name_field(seating.typing, Message("Player name"), Message("Add"), typed)
    return [field, earlier]


def add(game_name: str, seating: Seats, name: str) -> None:
    game, most = GAMES[game_name].title, GAMES[game_name].players[-1]
    require(len(seating.names) < most, "{game} seats at most {most} players.", game=game, most=most)
    seating.names, seating.changed = list(clean_names([*seating.names, name])), True


def remove(seating: Seats, name: str) -> None:
    seating.names, seating.changed = [other for other in seating.names if other != name], True


def add_typed(session: Session, game_name: str, seating: Seats) -> None:
    known = session.store.players.find(seating.typing.text)
    add(game_name, seating, known.name if known else seating.typing.text)
    seating.typing.text = ""
