"""Asking how many amulets a value has: one tap each, on any phone, with nothing preselected."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.flet_workarounds.images import image_source
from companion.games.gargon import Amulets, events
from companion.games.gargon.amulet_table import MOST_AMULETS
from companion.games.gargon.cards import amulet_count
from companion.games.messages import Message, Plural
from companion.ui.gargon.amulets import deck, sightings
from companion.ui.gargon.amulets.sightings import Gargon
from companion.ui.gargon.pieces import amulet_dot, cut_out
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, prompt, row, spoken, strong
from companion.ui.kit.buttons import tappable
from companion.ui.kit.frame import Sheet

Answers = Mapping[int, int]  # amulets, by value


@dataclass(frozen=True)
class Question:
    value: int
    contradiction: Message | None = None


def contradictions(game: Gargon, amulets: Amulets) -> list[Question]:
    """Of `amulets` with the photos, or before the result with the owner's table."""
    found = {}
    owners, won = {} if game.is_over else deck.owners(game.session).known, game.table.values_won
    for value, own in owners.items():
        if value in won and own != amulets.on(value):
            found[value] = Message(
                "Your deck has {amulets}. This game has {count}.",
                amulets=amulet_count(own),
                count=amulets.on(value),
            )
    for value, seen in sightings.by_value(game).items():
        counted, sure = sightings.count(seen), amulets.sure_of(value)
        if counted is not None and sure not in (None, counted):
            found[value] = _contradiction(value, counted, sure)
    return [Question(*pair) for pair in sorted(found.items())]


def _contradiction(value: int, counted: int, known: int | None) -> Message:
    about = {"amulets": amulet_count(counted), "value": value, "count": known}
    if value in (8, 11):
        return Message("Your cards show {amulets} on an {value}. The app has {count}.", **about)
    return Message("Your cards show {amulets} on a {value}. The app has {count}.", **about)


def still_open(game: Gargon, amulets: Amulets) -> list[Question]:
    """All that has to be answered before the result."""
    unknown = amulets.unchecked(game.table.values_won)
    return [*contradictions(game, amulets), *map(Question, unknown)]


def record(game: Gargon, answers: Answers, then: Do | None = None) -> None:
    """The player knows what an answer replaces, so only an edit or a Redo asks about that."""
    event = events.CheckAmulets(events.on_values(answers))
    game.record(event, then, accepted=game.match.rules.warning(game.table, event, game.table))


def dock(game: Gargon, questions: Sequence[Question]) -> list[ft.Control]:
    """Each answer is recorded at once, so that all phones move on together."""
    return _controls(game, questions, lambda n: Do(record, game, {questions[0].value: n}))


def ask(
    game: Gargon,
    questions: Sequence[Question],
    then: Callable[[Answers], object],
    answers: Answers,
) -> None:
    """In a sheet, one after the other. `then` gets their answers along with `answers`."""
    if questions:
        game.session.open(Do(_sheet, game, questions, then, answers))
    else:
        game.session.close()
        then(answers)


def ask_unknown(game: Gargon, values: Sequence[int], then: Callable[[Answers], object]) -> None:
    """Of `values`, and of all in a provisional score, only those that nobody knows."""
    recorded, known = game.table.amulets, deck.unrecorded(game)
    needed = sorted({*values, *recorded.unchecked(game.table.values_won)})
    questions = [Question(value) for value in needed if value not in known]
    ask(game, questions, then, {value: known[value] for value in needed if value in known})


def ask_contradictions(game: Gargon, then: Do | None = None) -> bool:
    """False if there are none."""
    if questions := contradictions(game, deck.known(game)):
        ask(game, questions, partial(record, game, then=then), {})
    return bool(questions)


def _sheet(
    game: Gargon, questions: Sequence[Question], then: Callable[[Answers], object], answers: Answers
) -> Sheet:
    def answer(amulets: int) -> Do:
        return Do(ask, game, questions[1:], then, {**answers, questions[0].value: amulets})

    return Sheet(Message("Check your amulets"), _controls(game, questions, answer))


def _controls(
    game: Gargon, questions: Sequence[Question], answer: Callable[[int], Do]
) -> list[ft.Control]:
    value, more = questions[0].value, len(questions) - 1
    how = Message("Count the gold circles in one corner. The app remembers it.")
    if more:
        how = Plural(
            "Count the gold circles in one corner. {n} more value follows.",
            "Count the gold circles in one corner. {n} more values follow.",
            more,
        )
    question = Message("How many amulets are on the {value}?", value=value)
    contradiction = questions[0].contradiction
    asking = prompt(contradiction, question) if contradiction else prompt(question, how)
    size = 136 if game.session.viewport.tall else 112
    picture = _picture(value, sightings.close_up(game, value), size)
    return [row(picture, ft.Container(asking, expand=True), gap=10), keys(answer)]


def keys(answer: Callable[[int], Do], chosen: int | None = None) -> ft.Control:
    return row(*(_key(n, answer(n), n == chosen) for n in range(MOST_AMULETS + 1)), gap=4)


@widget
def _key(count: int, action: Do, chosen: bool) -> ft.Control:
    """The circles tell it from a card's key."""
    dots = row(*(amulet_dot(6.5) for _ in range(count)), gap=1, centred=True)
    face = column(strong(count, 20), ft.Container(dots, height=8), gap=0, centred=True)
    name, look = amulet_count(count), theme.SOFT if chosen else theme.PLAIN
    return tappable(name, action, face, look, padding=0, height=52, grow=1, answers=True)


def _picture(value: int, close_up: bytes, size: float) -> ft.Control:
    if close_up:
        return spoken(Message("Close-up of the card"), cut_out(image_source(close_up), size))
    return ft.Container(
        strong(value, 28, theme.CREAM),
        width=52,
        height=68,
        bgcolor=theme.NIGHT,
        border=ft.Border.all(2, theme.GOLD),
        border_radius=9,
        alignment=ft.Alignment.CENTER,
    )
