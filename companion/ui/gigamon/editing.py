"""How Gigamon's entries are changed from the log."""

from collections.abc import Callable
from contextlib import suppress

from companion.games.gigamon import Elemon, Table, effects, events, play
from companion.games.messages import Message, Verbatim
from companion.games.rules import Refused
from companion.ui.gigamon.pieces import elemon_button
from companion.ui.gigamon.view import OpenGigamon
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, keypad


def chooser(game: OpenGigamon, value: object, set_to: Callable[[object], Do]) -> OptionalControl:
    if not isinstance(value, Elemon):
        return None
    kinds = [
        elemon_button(kind, Message("Choose {kind}", kind=kind), set_to(kind), 62)
        for kind in game.table.kinds
    ]
    return keypad(kinds, 4, gap=5)


def alternatives(
    _game: OpenGigamon, before: Table, event: events.Event
) -> list[tuple[Message, events.Event]]:
    match event:
        case events.Miss(player):
            kind = next((k for k in before.kinds if before.unseen(k) > 1), before.kinds[0])
            return [(Message("It was a pair"), events.Pair(player, kind))]
        case events.Pair(player):
            return [(Message("It was no pair"), events.Miss(player))]
        case events.Use():
            return [(Message("The effect was skipped"), events.Decline())]
        case events.Decline() if before.firing:
            uses = effects.choices(before, before.firing.effect)
            return [(Message("The effect was used"), use) for use in uses[:1]]
    return []


def amended(_game: OpenGigamon, before: Table, event: events.Event) -> events.Event:
    if isinstance(event, events.Pair):
        with suppress(Refused):  # saving it gives the reason
            return play.offered_pair(before, event.player, event.kind, event.partner)
    return event


FIELD_LABELS = {
    "player": Message("Player"),
    "kind": Verbatim("Elemon"),
    "partner": Message("Paired with"),
    "target": Message("Other player"),
    "give": Message("Given"),
    "count": Message("Count"),
    "gigamons": Verbatim("Gigamon"),
    "instead_of": Message("Instead of"),
}
