"""How Gargon's entries are changed from the log."""

from collections.abc import Callable
from dataclasses import replace

from companion.games.gargon import Card, Colour, Pile, Table, events
from companion.games.messages import Message
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import card_chooser, colour_row, pile_name
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, row
from companion.ui.kit.buttons import button


def chooser(_game: OpenGargon, value: object, set_to: Callable[[object], Do]) -> OptionalControl:
    match value:
        case Card(colour, number):
            return card_chooser(colour, lambda other: set_to(Card(other, number)), set_to)
        case Colour():
            return colour_row(value, set_to)
        case Pile():
            return row(
                *(
                    button(
                        pile_name(pile), set_to(pile), theme.SOFT if pile is value else theme.PLAIN
                    )
                    for pile in Pile
                )
            )
    return None


def alternatives(
    _game: OpenGargon, _before: Table, event: events.Event
) -> list[tuple[Message, events.Event]]:
    match event:
        case events.Lay(player):
            return [(Message("It was a pass"), events.Pass(player, left=1))]
        case events.Pass(player):
            return [(Message("Cards were laid"), events.Lay(player, (Colour.WHITE,)))]
        case events.Count(player, ()):
            return [
                (
                    Message("Add a card"),
                    replace(event, cards=(Card(event.colour or Colour.WHITE, 1),)),
                )
            ]
    return []


FIELD_LABELS = {
    "player": Message("Player"),
    "players": Message("Player"),
    "keepers": Message("Player"),
    "taken_from": Message("Taken from"),
    "card": Message("Card"),
    "cards": Message("Cards"),
    "colour": Message("Colour"),
    "colours": Message("Colour"),
    "amulets": Message("Amulets"),
    "answers": Message("Amulets"),
    "zeros": Message("Zeros"),
    "pile": Message("Pile"),
    "piles": Message("Pile"),
    "count": Message("Count"),
    "left": pile_name(Pile.LEFT),
    "right": pile_name(Pile.RIGHT),
    "round": Message("Round"),
}
