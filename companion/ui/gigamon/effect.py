"""An effect as it fires: a picture of what to do, and only the choices that it needs."""

from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.games.gigamon import Elemon, Table, effects, events
from companion.games.gigamon.elemons import Effect
from companion.games.messages import Joined, Message
from companion.ui.gigamon import pieces, speech
from companion.ui.gigamon.pictogram import Pictogram
from companion.ui.gigamon.view import OpenGigamon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, emblem, note, panel, row, spoken, strong, text, wrap
from companion.ui.kit.buttons import tappable
from companion.ui.kit.frame import Sheet
from companion.ui.kit.names import shortened

CAPTION = 72  # the most height that the panel needs beside its picture
PLAYER_KEY = 116


@dataclass(frozen=True)
class Prompt:
    picture: Pictogram
    question: Message | None
    keys: list[ft.Control]
    key_height: float
    spoken: tuple[speech.Line, ...]  # at a tap on the picture


def _open_choices(game: OpenGigamon, elemon: Elemon) -> list[events.Use]:
    turn = game.view.turn
    return [
        use
        for use in effects.choices(game.table, elemon.effect)
        if turn.target in (None, use.target) and turn.kind in (None, use.kind)
    ]


def prompt(game: OpenGigamon, elemon: Elemon, height: float) -> Prompt:
    table, avatars, choices = game.table, game.avatars, _open_choices(game, elemon)
    skip, said = Do(game.record, events.Decline()), tuple(speech.firing(table, elemon))
    if not (effects.needs(elemon.effect) and choices):
        use = Do(_use, game, elemon, choices[0]) if choices else None
        yes = pieces.sign_button("yes", Message("Use it"), use, height, theme.SOFT)
        keys = [_skip_button(skip, height), yes]
        return Prompt(Pictogram(elemon, avatars[table.turn]), None, keys, height, said)
    step, options = effects.next_step(elemon.effect, choices)
    first, taken = choices[0], choices[0].kind if step == "give" else None
    if step == "target":
        height, question = PLAYER_KEY, speech.QUESTIONS["player"]
        keys = _players(game, elemon, options)
    else:
        question = _question(table, elemon.effect, step, first)
        owner = table.turn if step == "give" else first.target
        look = theme.PLAIN if owner is None else pieces.owned(table.colour(owner))
        keys = [_tile_button(game, elemon, step, kind, height, look) for kind in options]
    if game.view.answering and len(keys) < len(table.kinds):  # else Undo does it
        again = Message("Choose again")
        back = Do(game.view.drop_answer)
        keys.append(pieces.sign_button("back", Message("Back"), back, height, label=again))
    known = step != "target" or len(options) == 1
    other = avatars[first.target] if known and first.target is not None else None
    picture = Pictogram(elemon, avatars[table.turn], other, taken, step)
    if game.view.answering:
        said = (speech.step_question(elemon, step),)
    if None not in options:  # else "No pair" leaves the same boards
        keys.append(_skip_button(skip, height))
    return Prompt(picture, question, keys, height, said)


def _skip_button(skip: Do, height: float) -> ft.Control:
    return pieces.sign_button("no", Message("Skip"), skip, height, label=Message("Skip the effect"))


def _players(game: OpenGigamon, elemon: Elemon, seats: list[int]) -> list[ft.Control]:
    table, width = game.table, game.session.viewport.column / (len(seats) + 1) - 10
    short = shortened(table.names, width, 13.5)
    return [
        pieces.player_button(
            short[seat],
            game.avatars[seat],
            table.colour(seat),
            () if table.setup.covered else tuple(k for k in table.kinds if k in table.held[seat]),
            Message("Choose {name}", name=table.names[seat]),
            Do(_answer, game, elemon, "target", seat),
            PLAYER_KEY,
        )
        for seat in seats
    ]


def _tile_button(
    game: OpenGigamon,
    elemon: Elemon,
    step: str,
    kind: Elemon | None,
    height: float,
    look: theme.Look,
) -> ft.Control:
    answer = Do(_answer, game, elemon, step, kind)
    if kind:
        return pieces.elemon_button(kind, Message("Choose {kind}", kind=kind), answer, height, look)
    label = Message("No second pair")
    return pieces.sign_button("no-pair", Message("No pair"), answer, height, theme.PRIMARY, label)


def _question(table: Table, effect: Effect, step: str, use: events.Use) -> Message:
    if use.target is None:
        return speech.QUESTIONS["drawn" if effect is Effect.DRAW else "pair"]
    other = table.names[use.target]
    if effect is Effect.DESTROY:
        return Message("Which of {other}'s Elemons goes?", other=other)
    if step == "kind":
        return Message("Take which one from {other}?", other=other)
    return Message("Give which one for {other}'s {kind}?", other=other, kind=use.kind)


def _answer(game: OpenGigamon, elemon: Elemon, step: str, value: Any) -> None:
    left = [use for use in _open_choices(game, elemon) if getattr(use, step) == value]
    if len(left) == 1:
        _use(game, elemon, left[0])
    elif left:
        setattr(game.view.turn, step, value)
        game.sound.say(speech.step_question(elemon, effects.next_step(elemon.effect, left)[0]))


def _use(game: OpenGigamon, elemon: Elemon, use: events.Use) -> None:
    game.record(use)
    if elemon.effect is Effect.SPY and game.table.setup.covered and use.target is not None:
        game.session.open(Do(peek, game, use.target))


@widget
def explanation(
    picture: Pictogram, question: Message | None, height: float, say_again: Do | None
) -> ft.Control:
    elemon = picture.elemon
    words = column(
        text(elemon.explanation, 13, theme.CREAM),
        strong(question, 14, theme.GOLD) if question else None,
        gap=0,
        grow=True,
    )
    caption = row(emblem(elemon, 40 if question else 32), words, gap=6)
    face = column(picture.draw(height), caption, gap=2, centred=True)
    said = Message(
        "{title}: {value}", title=elemon, value=Joined(" ", [elemon.explanation, question])
    )
    if say_again:
        return tappable(said, say_again, face, theme.HERO, padding=8)
    return spoken(said, panel(face, theme.HERO, padding=8, radius=14))


def peek(game: OpenGigamon, seat: int) -> Sheet:
    table = game.table
    stacks = [
        spoken(pieces.tile_words(kind, count), pieces.stack_of(kind, count, 48))
        for kind, count in pieces.counts(table.held[seat], table.kinds)
    ]
    return Sheet(
        Message("{name}'s Elemons", name=table.names[seat]),
        [
            row(pieces.badge(game.avatars[seat], table.colour(seat), 72), centred=True),
            wrap(stacks) if stacks else note(Message("None yet.")),
        ],
        [row(pieces.sign_button("yes", Message("Done"), Do(game.session.close), 68, theme.SOFT))],
    )
