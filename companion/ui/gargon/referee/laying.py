"""One player's turn: the colours laid, or a pass."""

import flet as ft

from companion.games.gargon import Colour, Pile, events
from companion.games.gargon.log import draw_words
from companion.games.gargon.refereeing import laying
from companion.games.gargon.table import MOST_DRAWN, Round
from companion.games.messages import Joined, Message, Term
from companion.games.rules import Refused
from companion.ui.game_screens import Controls
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.pieces import colour_button, small_card
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import grid, note, prompt, row
from companion.ui.kit.buttons import button, icon_button, link
from companion.ui.kit.frame import Sheet


def dock(game: OpenGargon, round: Round, player: int) -> Controls:
    table, turn = game.table, game.view.turn
    pattern = laying.pattern_to_follow(round)
    colours = []
    for colour in Colour:
        legal = turn.overruled or not laying.objection(
            table, round, (*turn.colours, colour), whole=False
        )
        label = (
            Message("Lay {colour}", colour=colour)
            if legal
            else Message("Why not {colour}?", colour=colour)
        )
        colours.append(colour_button(colour, label, Do(_add, game, colour), legal))
    detail = Message("One to three cards. They set the pattern.")
    if turn.any_pattern:
        detail = Message("Any one to three cards, if the table allows it.")
    elif pattern:
        detail = Message("Pattern: {words}.", words=laying.PATTERN_WORDS[pattern])
    asking = prompt(Message("{name} lays or passes", name=table.names[player]), detail)
    if not turn.colours:
        drawable = tuple(min(left, MOST_DRAWN) for left in table.piles.values())
        sheet = Do(game.session.open, Do(_other_turns, game), is_answer=True)
        other = icon_button(ft.Icons.MORE_HORIZ, Message("Other turns"), sheet, theme.SOFT)
        head = row(ft.Container(asking, expand=True), other)
        return [head, row(*colours, gap=4), _passes(game, drawable)]
    chosen = [
        small_card(
            colour, None, Message("Take back {colour}", colour=colour), Do(game.take_back, place)
        )
        for place, colour in enumerate(turn.colours)
    ]
    whole = turn.any_pattern or not pattern
    lay = button(
        Message("That's all"), Do(_lay, game), theme.PRIMARY if whole else theme.PLAIN, height=56
    )
    return [asking, row(*colours, gap=4), row(*chosen, lay, gap=4)]


def _due(game: OpenGargon) -> tuple[Round, int]:
    """Buttons ask whose turn it is when tapped, so that they need no redrawing at each turn."""
    round = game.table.refereed
    player = laying.to_lay(game.table, round) if round else None
    if round is None or player is None:
        raise Refused(Message("Everyone has already laid or passed."))
    return round, player


def _pass(game: OpenGargon, left: int, right: int) -> None:
    game.record(events.Pass(_due(game)[1], left, right), Do(game.session.close))


def _add(game: OpenGargon, colour: Colour, *, overrule: bool = False) -> None:
    (round, _), turn = _due(game), game.view.turn
    colours = (*turn.colours, colour)[-laying.MOST_LAID :]
    rule = laying.objection(game.table, round, colours, whole=False)
    if rule and not (turn.overruled or overrule):
        game.session.refuse(rule, Message("Overrule"), Do(_add, game, colour, overrule=True))
        return
    turn.colours, turn.overruled = colours, turn.overruled or overrule
    if laying.is_whole(round, colours, any_pattern=turn.any_pattern):
        _lay(game)
    else:
        game.session.stale_taps.allow_repeat()  # for two cards of one colour


def _lay(game: OpenGargon) -> None:
    (round, player), turn = _due(game), game.view.turn
    if turn.colours:
        overruled = turn.overruled and bool(
            laying.objection(game.table, round, turn.colours, whole=True)
        )
        game.record(events.Lay(player, turn.colours, overruled))


@widget
def _passes(game: OpenGargon, piles: tuple[int, ...]) -> ft.Control:
    if not any(piles):
        return row(button(Message("Pass"), Do(_pass, game, 0, 0), height=56))
    draws = [
        button(
            Term("short, on a key", "Pass"),
            Do(_pass, game, count * (pile is Pile.LEFT), count * (pile is Pile.RIGHT))
            if count <= left
            else None,
            label=Message("Pass and draw {draws}", draws=draw_words(count, pile)),
            under=Term("cards drawn, on a small key", "{count} {pile}", count=count, pile=pile),
            size=12,
            height=56,
        )
        for pile, left in zip(Pile, piles, strict=True)
        for count in range(1, MOST_DRAWN + 1)
    ]
    return row(
        row(*draws[:MOST_DRAWN], gap=2, grow=True), row(*draws[MOST_DRAWN:], gap=2, grow=True)
    )


def _other_turns(game: OpenGargon) -> Sheet:
    draws = [
        button(
            Joined(", ", [draw_words(left, Pile.LEFT), draw_words(right, Pile.RIGHT)]),
            Do(_pass, game, left, right),
        )
        for left, right in ((1, 1), (2, 1), (1, 2))
    ]
    free = link(
        ft.Icons.GAVEL,
        Message("Lay against the rules"),
        Message("Any one to three cards, if the table allows it."),
        Do(_lay_freely, game),
    )
    return Sheet(
        Message("Other turns"),
        [
            note(
                Message(
                    "Pass and draw from both piles, or not at all if the draw is already counted."
                )
            ),
            grid([*draws, button(Message("No draw"), Do(_pass, game, 0, 0))], 2),
            free,
        ],
    )


def _lay_freely(game: OpenGargon) -> None:
    game.view.turn.overruled = game.view.turn.any_pattern = True
    game.session.close()
