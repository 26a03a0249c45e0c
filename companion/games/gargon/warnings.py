"""What an event would discard or skip, so that the table is asked first."""

from collections import Counter

from companion.games.gargon import counting
from companion.games.gargon import events as e
from companion.games.gargon.cards import COLOURS, Card, Figures
from companion.games.gargon.log import on_value
from companion.games.gargon.refereeing import referee
from companion.games.gargon.table import Table
from companion.games.gargon.won import is_tallied, left_out
from companion.games.messages import Joined, Message, Plural, listed


def warning(before: Table, event: e.Event, after: Table) -> Message | None:
    lines: list[Message] = []
    match event:
        case e.Count():
            lines = _replaced_by_count(before, event)
        case e.CountTable(piles):
            lines = [line for count in piles for line in _replaced_by_count(before, count)]
        case e.PlayRound():
            lines = [
                _added_to_counted(before.names[seat], list(new.elements()))
                for seat in range(len(before.names))
                if (new := Counter(after.cards(seat)) - Counter(before.cards(seat)))
                and not counting.to_count(before, seat)
            ]
        case e.SetTally():
            lines = _replaced_by_tally(before, event)
        case e.Counted(players):
            lines = [
                Message(
                    "Nothing is entered for {name}, which scores 0 points.", name=before.names[seat]
                )
                for seat in players
                if not any(held.entered for held in before.won[seat].values())
            ]
        case e.CheckAmulets(answers):
            known = before.amulets.known
            lines = [
                Message("This replaces “{entry}”.", entry=on_value(one.value, known[one.value]))
                for one in answers
                if known.get(one.value, one.amulets) != one.amulets
            ]
        case e.Finish():
            lines = _uncounted(before)
    if before.refereed and not after.refereed:
        lines += _rest_of_round(before)
    return Joined("\n", lines) if lines else None


def _replaced_by_count(table: Table, count: e.Count) -> list[Message]:
    name, pile = table.names[count.player], table.won[count.player]
    lines = [
        Message(
            "This replaces {name}'s {colour} tally: {tally}.",
            name=name,
            colour=colour,
            tally=pile[colour].tally,
        )
        for colour in COLOURS
        if count.colour in (None, colour) and is_tallied(table, count.player, colour)
    ]
    if missing := left_out(table, count):
        lines.append(
            Plural(
                "This takes a card out of {name}'s pile: {cards}.",
                "This takes {n} cards out of {name}'s pile: {cards}.",
                len(missing),
                name=name,
                cards=listed(missing),
            )
        )
    return lines + ([] if count.colour else _added_by_count(table, count))


def _added_by_count(table: Table, count: e.Count) -> list[Message]:
    """New cards that go against what a player or the referee has said."""
    more = Counter(count.cards) - Counter(table.cards(count.player))
    new = [card for card in more.elements() if not is_tallied(table, count.player, card.colour)]
    lines = [
        Message("The {card} was discarded earlier.", card=card)
        for card in dict.fromkeys(new)
        if card in table.discards
        and more[card] + len(table.holders(card)) + table.discards.count(card) > card.copies
    ]
    if new and not counting.to_count(table, count.player):
        lines.append(_added_to_counted(table.names[count.player], new))
    return lines


def _added_to_counted(name: str, cards: list[Card]) -> Message:
    return Plural(
        "{name}'s pile is counted already. This adds a card: {cards}.",
        "{name}'s pile is counted already. This adds {n} cards: {cards}.",
        len(cards),
        name=name,
        cards=listed(cards),
    )


def _replaced_by_tally(table: Table, tally: e.SetTally) -> list[Message]:
    """A tally with room for all that is known from play loses nothing."""
    held = table.won[tally.player][tally.colour]
    name, known = table.names[tally.player], held.figures(table.amulets)
    if (tally.player, tally.colour) in table.counted:
        if known == Figures(tally.cards, tally.amulets, tally.zeros):
            return []
        return [
            Message(
                "This replaces {name}'s {colour} tally: {tally}.",
                name=name,
                colour=tally.colour,
                tally=known,
            )
        ]
    amulets = known.amulets or 0
    if tally.cards >= known.cards and tally.zeros >= known.zeros and tally.amulets >= amulets:
        return []
    return [
        Message(
            "{name} already has more in {colour}: {tally}. This replaces it.",
            name=name,
            colour=tally.colour,
            tally=known,
        )
    ]


def _uncounted(table: Table) -> list[Message]:
    lines = []
    for seat in counting.uncounted(table):
        name, colours = table.names[seat], counting.to_count(table, seat)
        lines.append(
            Message("{name}'s pile is not counted.", name=name)
            if len(colours) == len(COLOURS)
            else Message("{name} has not counted {colours}.", name=name, colours=listed(colours))
        )
    return lines


def _rest_of_round(table: Table) -> list[Message]:
    round = table.refereed
    assert round
    lines: list[Message] = []
    if unfought := len(round.hidden) + len(round.face_up):
        lines.append(
            Plural(
                "{n} card on the table is not fought yet. If it is won, enter it by hand.",
                "{n} cards on the table are not fought yet. Enter those that are won by hand.",
                unfought,
            )
        )
    if owed := referee.owed(table, round):
        lines.append(
            Plural(
                "{n} replacement draw is still due ({names}). The piles will not count it.",
                "{n} replacement draws are still due ({names}). The piles will not count them.",
                len(owed),
                names=listed(table.names[seat] for seat in dict.fromkeys(owed)),
            )
        )
    return lines
