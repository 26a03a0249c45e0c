"""The live table: whose turn it is, everyone's board, and the keys for the next move."""

import flet as ft

from companion.games.gigamon import Elemon, events, play
from companion.games.gigamon.elemons import BOARD, TRADE
from companion.games.gigamon.ending import no_pair_left
from companion.games.gigamon.table import PlayerColour
from companion.games.messages import Message
from companion.ui.game_screens import Controls
from companion.ui.gigamon import boards, effect, layout, pictogram, pieces, speech, walk_through
from companion.ui.gigamon.view import OpenGigamon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    emblem,
    keypad,
    one_line,
    prompt,
    row,
    strong,
)
from companion.ui.kit.buttons import tappable
from companion.ui.kit.frame import Frame
from companion.ui.kit.names import shortened

_WILD = speech.effect(Elemon.POLYMON), speech.question("partner")


def page(game: OpenGigamon) -> Frame:
    viewport, table, player = game.session.viewport, game.table, game.player
    height, banner = layout.key_height(viewport), layout.banner_height(game)
    trades = [
        _trade(
            table.names[trade.player],
            game.avatars[trade.player],
            table.colour(trade.player),
            trade.kind,
            28 if viewport.column > 330 else 20,
            Do(game.record, trade),
        )
        for trade in play.offered_trades(table, player)
    ]
    top: Controls = ()
    above: OptionalControl = None
    below: OptionalControl = None
    keys: OptionalControl = None
    shown: effect.Prompt | None
    if table.firing:
        owner, shown = player, effect.prompt(game, table.firing, height)
    elif game.view.turn.wild:
        owner, shown = player, _partners(game, player, height)
    else:
        owner, shown = _unasked(game, height)
    # A board that is tapped stays under the finger.
    placed = layout.arrange(game, owner if shown else table.turn, shown, len(trades))
    if shown:
        again = None if game.sound.muted else Do(game.sound.say, *shown.spoken)
        picture = effect.explanation(shown.picture, shown.question, placed.picture, again)
        if layout.picture_apart(viewport):
            top = [picture]
        elif viewport.wide and not shown.keys:  # the pad stays in its place
            below = ft.Container(picture, padding=ft.Padding.only(top=6))
        else:
            above = picture
        if shown.keys:
            keys = keypad(shown.keys, layout.key_columns(len(shown.keys)), gap=5)
    elif no_pair_left(table):
        stop = Do(game.record, events.Stop())
        hint = Message("Make any last trades, then end the game.")
        above = prompt(Message("No pair is left"), hint)
        keys = row(pieces.sign_button("finish", Message("End the game"), stop, height, theme.SOFT))
    else:
        above = walk_through.offer(game)
    # They stay while they are hidden, since building them again would slow every effect's last tap.
    flips = ft.Container(_flips(game, player, height), visible=keys is None)
    name_lines = 2 if viewport.text_scale > 1 else 1
    status = boards.turn_banner(
        table.names[player],
        shortened(table.names, viewport.column - banner - 100, 21, name_lines)[player],
        game.avatars[player],
        table.colour(player),
        table.pile,
        len(table.rocks),
        banner,
        None if game.sound.muted else Do(game.say_what_next),
    )
    first, *others = _boards(game, placed.seats, owner, placed.size)
    asks_first = bool(top) and viewport.large_text
    to_the_top = asks_first or (shown and placed.cut)  # it may have been scrolled
    return Frame(
        game.match.rules.title,
        [*trades[1:], first, status if asks_first else None, *others],
        [column(_slot(trades[0] if trades else None), _slot(above), flips, keys, below, gap=0)],
        top,
        tools=[game.sound.mute_button()],
        status=None if asks_first else status,
        scene=f"effect {len(game.match.entries)}" if to_the_top else f"live {placed.seats[0]}",
    )


def _slot(control: OptionalControl) -> ft.Control:
    """It stays when it is empty, since Flet builds anew whatever moves up or down a list."""
    return ft.Container(control, padding=ft.Padding.only(bottom=6 if control else 0))


def _unasked(game: OpenGigamon, height: float) -> tuple[int, effect.Prompt | None]:
    """An effect that needs no answer, and whose it is. It shows until play goes on."""
    match = game.match
    if not match.entries or game.view.answering or no_pair_left(game.table):
        return game.player, None
    pair = match.entries[-1].event
    elemon = play.unasked_effect(match.state_before(len(match.entries) - 1), pair)
    if not elemon:
        return game.player, None
    face = game.avatars[pair.player]
    said = speech.call(face, match.names[pair.player]), speech.effect(elemon)
    return pair.player, effect.Prompt(pictogram.Pictogram(elemon, face), None, [], height, said)


def _flips(game: OpenGigamon, player: int, height: float) -> ft.Control:
    table, buttons = game.table, []
    for kind in table.kinds:
        wild = table.is_wild(kind)
        found = Do(_found_wild, game) if wild else Do(_found_pair, game, player, kind)
        label = Message("Pair of {kind}", kind=kind)
        buttons.append(
            pieces.elemon_button(kind, label, found if table.partners(kind) else None, height)
        )
    miss = Do(game.record, events.Miss(player))
    buttons.append(pieces.sign_button("no-pair", Message("No pair"), miss, height, theme.PRIMARY))
    return keypad(buttons, 4, gap=5)


def _found_pair(game: OpenGigamon, player: int, kind: Elemon) -> None:
    game.record(play.offered_pair(game.table, player, kind))


def _found_wild(game: OpenGigamon) -> None:
    game.view.turn.wild = True
    game.sound.say(*_WILD)


def _not_wild(game: OpenGigamon) -> None:
    game.view.turn.wild = False
    game.sound.stop()


def _choose_player(game: OpenGigamon, seat: int) -> None:
    table = game.table
    stays = seat == table.turn or table.firing or no_pair_left(table)
    game.view.turn.player = None if stays else seat
    if not (table.firing or no_pair_left(table)):
        game.sound.say(speech.turn(game.avatars[seat], table.names[seat]))


def _partners(game: OpenGigamon, player: int, height: float) -> effect.Prompt:
    wild = Elemon.POLYMON
    keys = [
        pieces.elemon_button(
            kind,
            Message("With {kind}", kind=kind),
            Do(game.record, events.Pair(player, wild, kind)),
            height,
        )
        for kind in game.table.partners(wild)
    ]
    label = Message("Not a Polymon")
    back = pieces.sign_button("back", Message("Back"), Do(_not_wild, game), height, label=label)
    picture = pictogram.Pictogram(wild, game.avatars[player])
    return effect.Prompt(picture, speech.QUESTIONS["partner"], [*keys, back], height, _WILD)


@widget
def _trade(
    name: str, face: str, colour: PlayerColour, kind: Elemon, tile: int, action: Do
) -> ft.Control:
    ink = theme.PRIZE.ink
    line = one_line(
        pieces.badge(face, colour, 44),
        strong(Message("Trade!"), 14, ink, grow=True, centred=True),
        *(emblem(kind, tile) for _ in range(TRADE)),
        ft.Icon(ft.Icons.ARROW_FORWARD, color=ink, size=18),
        pieces.gigamon(kind, 52),
        gap=3,
    )
    label = Message("{name} trades three {kind}", name=name, kind=kind)
    return tappable(label, action, line, theme.PRIZE, padding=ft.Padding(8, 4, 4, 4))


def _boards(game: OpenGigamon, seats: list[int], player: int, size: int) -> list[ft.Control]:
    table, avatars, covered = game.table, game.avatars, game.table.setup.covered
    beside = 0.85 + BOARD * (not game.session.viewport.large_text)  # else the places may go below
    short = shortened(table.names, layout.board_width(game) - size * beside, 16)
    return [
        boards.board(
            table.names[seat],
            short[seat],
            avatars[seat],
            table.colour(seat),
            table.boards[seat],
            None if covered else pieces.counts(table.held[seat], table.kinds),
            len(table.held[seat]),
            table.rocks.count(seat),
            seat == player,
            Do(_choose_player, game, seat),
            Do(game.session.open, Do(effect.peek, game, seat)) if covered else None,
            size=size,
            width=game.session.viewport.column,
        )
        for seat in seats
    ]
