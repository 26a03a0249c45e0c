"""Changing earlier entries of a refereed round, so that its lays, values and battles agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.games.gargon import events as e
from companion.games.gargon.cards import Card, Colour
from companion.games.gargon.table import Laid
from companion.games.messages import Message
from companion.games.rules import Refused, put

Changes = dict[int, e.Event | None]


def knock_on(events: Sequence[e.Event], index: int, new: e.Event | None) -> Changes:
    old, span = events[index], _round_of(events, index)
    if isinstance(old, e.Lay):
        laid = new.colours if isinstance(new, e.Lay) else ()
        return _with_fights(events, span, {index: new} | _reveals(events, span, old, laid))
    if isinstance(old, e.Reveal) and isinstance(new, e.Reveal):
        changes: Changes = {index: new}
        for was, now in zip(old.cards, new.cards, strict=False):
            if was.player == now.player and was.card.colour != now.card.colour:
                changes |= _lay(events, span, was.player, was.card.colour, now.card.colour)
        return _with_fights(events, span, changes)
    return {}


def with_card(events: Sequence[e.Event], old: Laid, new: Laid) -> Changes:
    """The entries of the present round, as they are with `new` in the place of `old`."""
    span = _round_of(events, len(events) - 1)
    changes = _lay(events, span, old.player, old.colour, new.colour)
    if old.value is not None and new.value is not None:
        was, now = (
            e.Shown(c.player, Card(c.colour, v)) for c, v in ((old, old.value), (new, new.value))
        )
        for index in span:
            if isinstance(event := events[index], e.Reveal) and was in event.cards:
                changes[index] = replace(event, cards=put(event.cards, event.cards.index(was), now))
                break
    if not changes:
        raise Refused(Message("That card is no longer on the table."))
    return _with_fights(events, span, changes)


def _round_of(events: Sequence[e.Event], index: int) -> range:
    ends = [at for at, event in enumerate(events) if isinstance(event, e.NextRound | e.Referee)]
    return range(
        max((at for at in ends if at <= index), default=0),
        min((at for at in ends if at > index), default=len(events)),
    )


def _lay(events: Sequence[e.Event], span: range, player: int, old: Colour, new: Colour) -> Changes:
    for index in span:
        event = events[index]
        if isinstance(event, e.Lay) and event.player == player and old in event.colours:
            return {
                index: replace(event, colours=put(event.colours, event.colours.index(old), new))
            }
    return {}


def _reveals(events: Sequence[e.Event], span: range, old: e.Lay, laid: Sequence[Colour]) -> Changes:
    """A card keeps its value in its new colour. One that was not laid was not turned up."""
    left = Counter(laid)
    added = list((left - Counter(old.colours)).elements())
    changes: Changes = {}
    for index in span:
        if not isinstance(event := events[index], e.Reveal):
            continue
        cards = []
        for shown in event.cards:
            left[shown.card.colour] -= shown.player == old.player
            if shown.player != old.player or left[shown.card.colour] >= 0:
                cards.append(shown)
            elif added:
                cards.append(e.Shown(shown.player, Card(added.pop(0), shown.card.value)))
        if tuple(cards) != event.cards:
            changes[index] = replace(event, cards=tuple(cards)) if cards else None
    return changes


def _with_fights(events: Sequence[e.Event], span: range, changes: Changes) -> Changes:
    """A colour that is new on the table is fought when the one that it replaced was."""

    def colours(entries: Sequence[e.Event | None]) -> Counter[Colour]:
        return Counter(c for event in entries if isinstance(event, e.Lay) for c in event.colours)

    before, after = (
        colours([events[at] for at in span]),
        colours([changes.get(at, events[at]) for at in span]),
    )
    new = [colour for colour in after if colour not in before]
    for index in span:
        if isinstance(event := events[index], e.Fight):
            named: list[Colour] = []
            for colour in event.colours:
                named += [colour] * (colour in after)
                if colour in before - after:
                    named, new = named + new, []
            if tuple(named) != event.colours:
                changes[index] = replace(event, colours=tuple(named)) if named else None
    return changes
