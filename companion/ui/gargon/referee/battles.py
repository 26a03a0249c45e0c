"""Naming colours, seeing who keeps what, and drawing replacements."""

from collections import Counter

import flet as ft

from companion.games.gargon import Pile, events
from companion.games.gargon.refereeing import referee
from companion.games.gargon.refereeing.battles import Battle, Fighter, tied_zeros
from companion.games.gargon.table import Laid, Round
from companion.games.messages import Joined, Message, listed
from companion.ui.game_screens import Controls
from companion.ui.gargon import draw_piles
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import (
    colour_button,
    fate,
    pile_name,
    small_card,
    whose,
    zero_rulings,
)
from companion.ui.gargon.referee import change_card
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, emblem, panel, prompt, row, spoken, strong, text
from companion.ui.kit.buttons import button


def dock(game: OpenGargon, round: Round) -> Controls:
    table = game.table
    if round.waiting:
        return _tie(game, round)
    if owed := referee.owed(table, round):
        return _replacements(game, owed)
    if round.unnamed:
        return _naming(game, round)
    plain = Do(game.record, events.NextRound())
    if table.last_round:
        end = button(Message("Score the game"), plain, theme.PRIZE, height=56)
        return [prompt(Message("That was the last round")), row(end)]
    words, refereed = Message("Next round"), Do(game.record, events.NextRound(refereed=True))
    return [
        prompt(Message("The round is over")),
        row(
            button(
                words,
                plain,
                label=Message("Next round, tracking only"),
                under=Message("tracking only"),
                height=56,
            ),
            button(words, refereed, theme.PRIMARY, under=Message("refereed"), height=56),
        ),
    ]


def _naming(game: OpenGargon, round: Round) -> Controls:
    player, choices = referee.to_name(round)
    colours = tuple(dict.fromkeys(card.colour for card in round.unnamed))
    fights = [
        colour_button(
            c,
            Message("Fight {colour}", colour=c),
            Do(game.record, events.Fight((c,))),
            lit=c in choices,
        )
        for c in colours
    ]
    return [
        prompt(Message("{name} names a colour", name=game.table.names[player])),
        row(*fights, gap=4),
        row(
            button(
                Message("Fight all at once"), Do(game.record, events.Fight(colours)), theme.PRIMARY
            )
        ),
    ]


def _tie(game: OpenGargon, round: Round) -> Controls:
    colour = round.waiting[0]
    tied = tied_zeros(round.fighters(colour))
    return zero_rulings(
        game.table.names, colour, tied, lambda keepers: Do(game.record, events.SettleZeros(keepers))
    )


def _replacements(game: OpenGargon, owed: tuple[int, ...]) -> Controls:
    table = game.table
    piles = [
        button(
            pile_name(pile),
            Do(game.record, events.Replace(owed[0], pile)) if table.piles[pile] else None,
            theme.SOFT,
            label=Message("Replace from the {pile} pile", pile=pile),
            under=draw_piles.cards_left(table.likely_left(pile), exact=table.is_exact(pile)),
            height=62,
        )
        for pile in Pile
    ]
    everyone = listed(f"{table.names[seat]} {count}" for seat, count in Counter(owed).items())
    detail = (
        Message("Still to draw: {players}.", players=everyone)
        if owed[1:]
        else Message("From either pile.")
    )
    return [
        prompt(Message("{name} draws a replacement", name=table.names[owed[0]]), detail),
        row(*piles),
    ]


def explained(game: OpenGargon, round: Round) -> Controls:
    # Once all are fought they read in order; until then the newest is on top.
    battles = round.battles[::-1] if round.unnamed or round.waiting else round.battles
    return [_battle(game, battle, game.table.names) for battle in battles]


@widget
def _battle(game: OpenGargon, battle: Battle, names: tuple[str, ...]) -> ft.Control:
    colour = battle.colour
    lines = [row(emblem(colour, 24), strong(Message("{colour:title} battle", colour=colour), 15))]
    for place, clash in enumerate(battle.clashes):
        ranked = sorted(clash, key=lambda fighter: (not fighter.kept, -fighter.value))
        for fighter in ranked:
            name, laid = names[fighter.player], Laid(fighter.player, colour, fighter.value)
            card = small_card(
                colour, fighter.value, whose(name, laid), Do(change_card.open_for, game, laid)
            )
            lines.append(row(card, *_fate(name, fighter, ranked, place), gap=10))
    return panel(column(*lines, gap=6), theme.tinted(colour, 0.12), padding=10)


def _fate(name: str, fighter: Fighter, clash: list[Fighter], place: int) -> list[ft.Control]:
    what, why = fate(name, fighter, clash, place)
    words = column(strong(what, 14.5), text(why, 12.5), gap=0)
    icon = ft.Icons.CHECK_CIRCLE if fighter.kept else ft.Icons.DELETE_OUTLINE
    mark = ft.Icon(icon, color=theme.ACCENT if fighter.kept else theme.MUTED)
    return [spoken(Joined(". ", [what, why]), words, grow=True), mark]
