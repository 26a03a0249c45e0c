"""A refereed round: laying, turning up, battles and replacement draws."""

from dataclasses import replace

from companion.games.gargon import won
from companion.games.gargon.cards import Card, Colour
from companion.games.gargon.events import (
    Fight,
    Lay,
    Pass,
    RefereeEvent,
    Replace,
    Reveal,
    SettleZeros,
    Shown,
)
from companion.games.gargon.refereeing import battles, laying
from companion.games.gargon.table import MOST_DRAWN, Laid, Pile, Round, Table
from companion.games.messages import Message, Plural, Term, listed
from companion.games.rules import AgainstRules, Refused, Seat, put, require, without


def apply(table: Table, event: RefereeEvent) -> Table:
    round = table.refereed
    if round is None:
        raise Refused(Message("This round is not being refereed."))
    match event:
        case Lay():
            return _lay(table, round, event)
        case Pass():
            return _pass(table, round, event)
        case Reveal(cards, overruled):
            require(laying.to_lay(table, round) is None, "Not everyone has laid or passed yet.")
            require(cards, "No card was turned up.")
            for shown in cards:
                table, round = _reveal(table, round, shown, overruled)
            return table
        case Fight():
            return _name_colours(table, round, event)
        case SettleZeros(keepers):
            require(round.waiting, "No zeros are tied.")
            tied = battles.tied_zeros(round.fighters(round.waiting[0]))
            require(set(keepers) <= set(tied), "Only a player who laid a tied zero can keep it.")
            return _fight_on(*_fight(table, round, keepers))
        case Replace(player, pile):
            require(
                player in round.owed,
                "{name} has no lost card to replace.",
                name=table.names[player],
            )
            table = _change_hand(take_from(table, pile, 1), player, 1)
            return replace(table, refereed=replace(round, owed=without(round.owed, player)))


def take_from(table: Table, pile: Pile, count: int) -> Table:
    left = table.piles[pile]
    if count > left:
        raise Refused(
            Plural(
                "The {pile} pile has only {n} card left.",
                "The {pile} pile has only {n} cards left.",
                left,
                pile=pile,
            )
        )
    return replace(table, piles={**table.piles, pile: left - count})


def owed(table: Table, round: Round) -> tuple[Seat, ...]:
    """The replacement draws still due. Nobody draws from two empty piles."""
    return round.owed if any(table.piles.values()) else ()


def is_fought(table: Table, round: Round) -> bool:
    laying_on = laying.to_lay(table, round) is not None
    return not (laying_on or round.unnamed or round.waiting)


def to_name(round: Round) -> tuple[Seat, list[Colour]]:
    """Who names the next battle, and the colours they choose from."""
    player = round.unnamed[0].player
    return player, list(dict.fromkeys(c.colour for c in round.unnamed if c.player == player))


def is_gone(table: Table, round: Round, card: Card) -> bool:
    """Whether no copy of `card` can be lying face down."""
    return table.copies_left(card) <= round.face_up.count(card)


def where(table: Table, round: Round, card: Card) -> Message:
    places = [
        Term("where a card is", "won by {name}", name=table.names[s]) for s in table.holders(card)
    ]
    if card in round.face_up:
        places.append(Term("where a card is", "on the table"))
    if card in table.discards:
        places.append(Term("where a card is", "discarded"))
    return Message("The {card} is already {where}.", card=card, where=listed(dict.fromkeys(places)))


def _object(objection: Message | None, overruled: bool) -> None:
    if objection and not overruled:
        raise AgainstRules(objection)


def _change_hand(table: Table, player: Seat, change: int) -> Table:
    hand = table.hands[player]
    if hand is None:
        return table
    return replace(table, hands=put(table.hands, player, max(0, hand + change)))


def _check_turn(table: Table, round: Round, player: Seat) -> None:
    due = laying.to_lay(table, round)
    if due is None:
        raise Refused(Message("Everyone has already laid or passed."))
    require(
        player == due,
        "It is {due}'s turn, not {name}'s.",
        due=table.names[due],
        name=table.names[player],
    )


def _lay(table: Table, round: Round, lay: Lay) -> Table:
    _check_turn(table, round, lay.player)
    require(1 <= len(lay.colours) <= laying.MOST_LAID, "A lay is one to three cards.")
    for colour in lay.colours:
        left = laying.unseen(table, round, colour)
        require(
            lay.colours.count(colour) <= left,
            "Only {left} of the 17 {colour} cards remain.",
            left=left,
            colour=colour,
        )
    _object(laying.objection(table, round, lay.colours, whole=True), lay.overruled)
    laid = round.laid + tuple(Laid(lay.player, colour) for colour in lay.colours)
    table = _change_hand(table, lay.player, -len(lay.colours))
    return replace(table, refereed=replace(round, turns=round.turns + 1, laid=laid))


def _pass(table: Table, round: Round, turn: Pass) -> Table:
    _check_turn(table, round, turn.player)
    require(min(turn.left, turn.right) >= 0, "A draw cannot be negative.")
    drawn = turn.left + turn.right
    if drawn > MOST_DRAWN or (drawn == 0 and any(table.piles.values())):
        _object(Message("A player who passes draws one to three cards."), turn.overruled)
    table = take_from(take_from(table, Pile.LEFT, turn.left), Pile.RIGHT, turn.right)
    table = _change_hand(table, turn.player, drawn)
    return replace(table, refereed=replace(round, turns=round.turns + 1))


def _reveal(table: Table, round: Round, shown: Shown, overruled: bool) -> tuple[Table, Round]:
    card, face_down = shown.card, Laid(shown.player, shown.card.colour)
    require(
        face_down in round.laid,
        "{name} has no {colour} card face down.",
        name=table.names[shown.player],
        colour=card.colour,
    )
    if is_gone(table, round, card):
        cause = where(table, round, card)
        require(card in table.discards, cause)
        _object(cause, overruled)  # the earlier entry may be the wrong one
        table = replace(table, discards=without(table.discards, card))
    laid = put(round.laid, round.laid.index(face_down), replace(face_down, value=card.value))
    round = replace(round, laid=laid)
    return replace(table, refereed=round), round


def _name_colours(table: Table, round: Round, event: Fight) -> Table:
    ready = laying.to_lay(table, round) is None and not round.hidden
    require(ready, "Battles begin when every card is turned up.")
    require(not round.waiting, "The tied zeros must be settled first.")
    require(event.colours, "No colour was named.")
    for colour in event.colours:
        require(
            any(c.colour == colour for c in round.unnamed),
            "No {colour} is left to fight.",
            colour=colour,
        )
        player, choices = to_name(round)
        if colour not in choices:
            first = Message(
                "{name}'s colours are fought first: {colours}.",
                name=table.names[player],
                colours=listed(choices),
            )
            _object(first, event.overruled)
        round = replace(round, named=(*round.named, colour))
    return _fight_on(table, round)


def _fight_on(table: Table, round: Round) -> Table:
    while round.waiting and not battles.tied_zeros(round.fighters(round.waiting[0])):
        table, round = _fight(table, round, ())
    return replace(table, refereed=round)


def _fight(table: Table, round: Round, zero_keepers: tuple[Seat, ...]) -> tuple[Table, Round]:
    colour = round.waiting[0]
    battle = battles.fight(colour, round.fighters(colour), zero_keepers)
    lost = [fighter for fighter in battle.fighters if not fighter.kept]
    round = replace(
        round,
        battles=(*round.battles, battle),
        owed=round.owed + tuple(fighter.player for fighter in lost),
    )
    discards = table.discards + tuple(Card(colour, fighter.value) for fighter in lost)
    kept = [(one.player, Card(colour, one.value)) for one in battle.fighters if one.kept]
    battles_won = (*table.battles_won, *kept)
    table = replace(table, refereed=round, discards=discards, battles_won=battles_won)
    for player, card in kept:
        table = won.add(table, player, card)
    return table, round
