"""The owner's amulet table: what it tells a game, and what it learns from one."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar

from companion.games.gargon import Amulets, events
from companion.games.gargon.amulet_table import GUESSED_VALUES
from companion.games.gargon.cards import VALUES
from companion.games.gargon.preferences import GargonPreferences
from companion.games.messages import Message
from companion.reader import ReaderPreferences
from companion.storage.view_state import Scope
from companion.ui.gargon.amulets import sightings
from companion.ui.gargon.amulets.sightings import Gargon
from companion.ui.kit.actions import Do
from companion.ui.shell.session import Session


@dataclass(frozen=True)
class _Answer:
    entry: str
    value: int
    amulets: int


@dataclass
class Taught:
    """What this game has told the owner's table, in order, each with what that had before."""

    stored_as: ClassVar[str] = "gargon taught"
    scope: ClassVar[Scope] = Scope.MATCH
    answers: dict[_Answer, int | None] = field(default_factory=dict)
    met: int = 0  # tells the photo of the deck that the table had then


def owners(session: Session) -> Amulets:
    return session.store.preferences.read(GargonPreferences).deck


def check(session: Session, amulets: dict[int, int]) -> None:
    store(session, owners(session).with_checked(amulets))


def store(session: Session, amulets: Amulets) -> None:
    preferences = session.store.preferences
    preferences.write(replace(preferences.read(GargonPreferences), amulets=amulets))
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


def sure_counts(game: Gargon) -> dict[int, int]:
    """For the reader."""
    table = known(game)
    return {value: count for value in VALUES if (count := table.sure_of(value)) is not None}


def _answers(game: Gargon) -> Iterator[_Answer]:
    """The camera's counts hold only while the game has a card of their value."""
    table = game.table
    for entry in game.match.entries:
        match entry.event:
            case events.CheckAmulets(answers):
                yield from (_Answer(entry.id, one.value, one.amulets) for one in answers)
            case events.Finish(checked):
                seen = table.values_won | {card.value for card in table.discards}
                yield from (
                    _Answer(entry.id, o.value, o.amulets) for o in checked if o.value in seen
                )


def _is_just_given(game: Gargon, answer: _Answer, before: Amulets) -> bool:
    last = game.match.entries[-1]
    if last.id == answer.entry and isinstance(last.event, events.CheckAmulets):
        return True  # it may repeat the game's number
    return before.known.get(answer.value) != answer.amulets == game.table.amulets.on(answer.value)


def follow(game: Gargon, before: Amulets) -> None:
    """The owner's table takes this game's answers, and gives up those that were taken back.

    A finished game that had another number than the owner may have been played with another deck.
    """
    session, answers, taught = game.session, list(_answers(game)), game.state.read(Taught)
    if answers == list(taught.answers):
        return
    own, differing = owners(session).known, {}
    met = zlib.crc32(repr(session.store.preferences.read(ReaderPreferences).met).encode())
    if taught.met not in (0, met):  # that photo confirmed them, so no undo takes them back
        taught.answers = {one: own.get(one.value) for one in taught.answers}
    taught.met = met
    for gone in [one for one in reversed(taught.answers) if one not in answers]:
        was = taught.answers.pop(gone)
        if own.get(gone.value) == gone.amulets:
            del own[gone.value]
            own |= {} if was is None else {gone.value: was}
    # A game from another device brings answers that were about another deck.
    just_given = (one for one in answers if _is_just_given(game, one, before))
    for new in [one for one in just_given if one not in taught.answers]:
        taught.answers[new] = was = own.get(new.value)
        if game.is_over and was not in (None, new.amulets, before.known.get(new.value)):
            differing[new.value] = new.amulets
        else:
            own[new.value] = new.amulets
    game.share(taught)
    store(session, Amulets().with_checked(own))
    if differing and session.client.is_host:
        session.tell(
            Message(
                "This game uses those amulets now. Yours, for new games, are different and stay."
            ),
            Message("Replace mine"),
            Do(check, session, differing),
        )
