"""Changing an earlier entry while the later ones stay, and asking about any that cannot."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.games.match import Blocked
from companion.games.messages import Message
from companion.games.rules import AgainstRules, Refused
from companion.ui.game_screens import AnyGame
from companion.ui.kit.actions import Do

Changes = Mapping[str, Any]  # by entry id: the new event, or None to remove the entry
Editor = Callable[[AnyGame, str, Changes, Sequence[str]], None]


def index_of(game: AnyGame, entry_id: str) -> int:
    for index, entry in enumerate(game.match.entries):
        if entry.id == entry_id:
            return index
    raise Refused(Message("That entry was changed on another phone meanwhile."))


def with_knock_on(game: AnyGame, entry_id: str, event: Any) -> dict[str, Any]:
    entries, index = game.match.entries, index_of(game, entry_id)
    further = game.match.rules.knock_on([entry.event for entry in entries], index, event)
    return {entries[at].id: new for at, new in {index: event, **further}.items()}


def save(game: AnyGame, changes: Changes, chosen: Sequence[str], change_too: Editor) -> None:
    """`chosen` are the entries that the player picked; the other `changes` follow from them.

    `change_too` opens the editor on an entry that stands in the way.
    """
    session = game.session
    try:
        game.match.edited(changes)
    except Blocked as blocked:
        entry_id = blocked.entry_id
        event = changes.get(entry_id) or game.match.entries[index_of(game, entry_id)].event
        answers = [
            (Message("Change that entry"), Do(change_too, game, entry_id, changes, chosen)),
            (
                Message("Remove that entry"),
                Do(
                    save,
                    game,
                    {**changes, **with_knock_on(game, entry_id, None)},
                    [*chosen, entry_id],
                    change_too,
                ),
            ),
        ]
        overruled = {**changes, entry_id: _overruled(event)}
        if _gets_past(game, overruled, entry_id):
            answers.insert(0, (Message("Overrule"), Do(save, game, overruled, chosen, change_too)))
        session.ask(Message("Before you go on"), blocked.message, *answers)
        return
    except AgainstRules as rule:
        overruled = {entry_id: _overruled(event) for entry_id, event in changes.items()}
        session.refuse(
            rule.message, Message("Overrule"), Do(save, game, overruled, chosen, change_too)
        )
        return
    removed = [
        Message("This also removes “{entry}”.", entry=game.label(index))
        for index, entry in enumerate(game.match.entries)
        if entry.id in changes and changes[entry.id] is None and entry.id not in chosen
    ]
    game.edit(changes, removed)


def _overruled(event: Any) -> Any:
    return replace(event, overruled=True) if hasattr(event, "overruled") else event


def _gets_past(game: AnyGame, changes: Changes, entry_id: str) -> bool:
    try:
        game.match.edited(changes)
    except Refused as refusal:
        return isinstance(refusal, Blocked) and refusal.entry_id != entry_id
    return True
