"""Changing a card that was laid or turned up earlier in the round."""

from companion.games.gargon import Card, events, recorded
from companion.games.gargon.refereeing.edits import with_card
from companion.games.gargon.table import Laid
from companion.games.messages import Message
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import ChosenColour, card_chooser, colour_row
from companion.ui.gargon.rounds import drafts
from companion.ui.kit.actions import Do
from companion.ui.kit.frame import Sheet
from companion.ui.pages.match import edits, entry_editor


def open_for(game: OpenGargon, card: Laid) -> None:
    """Once battles rest on the card, the round is corrected as a whole."""
    round, whole = game.table.refereed, recorded.begun(game.match)
    if round and round.named and whole and card.value is not None:
        drafts.correct(game, whole.id, events.Shown(card.player, Card(card.colour, card.value)))
    else:
        game.session.open(Do(_sheet, game, card, ChosenColour(card.colour)), is_answer=True)


def _sheet(game: OpenGargon, old: Laid, chosen: ChosenColour) -> Sheet:
    name = game.table.names[old.player]
    if old.value is None:
        colours = colour_row(
            old.colour, lambda colour: Do(_change, game, old, Laid(old.player, colour))
        )
        return Sheet(Message("Which colour did {name} lay?", name=name), [colours])
    chooser = card_chooser(
        chosen.colour,
        lambda colour: Do(chosen.choose, colour),
        lambda card: Do(_change, game, old, Laid(old.player, card.colour, card.value)),
    )
    return Sheet(Message("Which card did {name} show?", name=name), [chooser])


def _change(game: OpenGargon, old: Laid, new: Laid) -> None:
    if new == old:
        game.session.close()
        return
    entries = game.match.entries
    changes = with_card([entry.event for entry in entries], old, new)
    edits.save(
        game, {entries[at].id: event for at, event in changes.items()}, (), entry_editor.open_for
    )
