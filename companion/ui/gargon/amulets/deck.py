"""The owner's amulet table: what it tells a game, and what it learns from one."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

from companion.games.gargon import Amulets
from companion.games.gargon.amulet_table import GUESSED_VALUES, WITH_AMULETS
from companion.games.gargon.preferences import Preferences
from companion.games.messages import Message
from companion.ui.gargon.amulets import sightings
from companion.ui.gargon.amulets.sightings import Gargon
from companion.ui.kit.actions import Do
from companion.ui.shell.session import Session


@dataclass
class Taught:
    """The values that the owner's table has from this game. Undo takes them back."""

    stored_as: ClassVar[str] = "gargon taught"
    values: set[int] = field(default_factory=set)


def owners(session: Session) -> Amulets:
    return session.store.preferences.read(Preferences).deck


def check(session: Session, amulets: dict[int, int]) -> None:
    _store(session, owners(session).with_checked(amulets))


def _store(session: Session, amulets: Amulets) -> None:
    preferences = session.store.preferences
    preferences.write(replace(preferences.read(Preferences), amulets=amulets))
    session.store.matches.announce()


def unrecorded(game: Gargon) -> dict[int, int]:
    """What the owner or else the camera knows, and the game's own table does not yet."""
    recorded = game.table.amulets
    if recorded.confirmed:
        return {}
    counts = ((value, sightings.count(seen)) for value, seen in sightings.by_value(game).items())
    counted = {value: n for value, n in counts if n is not None and value in GUESSED_VALUES}
    known = counted | owners(game.session).known
    return {value: n for value, n in known.items() if not recorded.is_checked(value)}


def known(game: Gargon) -> Amulets:
    """All that the game can go by. A finished one has recorded that."""
    more = {} if game.is_over else unrecorded(game)
    return game.table.amulets.with_checked(more) if more else game.table.amulets


def follow(game: Gargon, before: Amulets) -> None:
    """The game's table has changed. The owner's follows, unless it is of some other deck."""
    session, taught = game.session, game.read_shared(Taught)
    old, new, own = before.known, game.table.amulets.known, owners(session).known
    differing = {}
    for value in WITH_AMULETS:
        if new.get(value) in (old.get(value), own.get(value)):
            continue
        if value not in new:
            if value in taught.values and own.get(value) == old[value]:
                del own[value]
        elif own.get(value) in (None, old.get(value)):
            own[value] = new[value]
            taught.values.add(value)
        else:
            differing[value] = new[value]
    game.write_shared(taught)
    _store(session, Amulets().with_checked(own))
    if differing and session.client.is_host:
        session.tell(
            Message("This game uses that table now. Yours, for new games, is different and stays."),
            Message("Replace mine"),
            Do(check, session, differing),
        )
