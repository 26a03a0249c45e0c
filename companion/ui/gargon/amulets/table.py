"""The whole amulet table, of one game or for new ones. Only the host changes it here."""

from dataclasses import dataclass

import flet as ft

from companion.games.gargon import Amulets, events
from companion.games.gargon.amulet_table import GUESSED_VALUES, WITH_AMULETS
from companion.games.gargon.log import on_value
from companion.games.messages import Message, Plural, Verbatim
from companion.ui.gargon.amulets import deck, questions, rescoring
from companion.ui.gargon.amulets.sightings import Gargon
from companion.ui.gargon.pieces import amulet_dot
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, keypad, prompt, row, strong, text
from companion.ui.kit.buttons import button, link, tappable
from companion.ui.kit.frame import Sheet
from companion.ui.shell.session import Session


@dataclass(eq=False)
class _Chosen:
    value: int | None = None  # by a tap; else the first that is not known

    def choose(self, value: int | None) -> None:
        self.value = value


def _in_use(session: Session, game: Gargon | None) -> Amulets:
    return deck.known(game) if game else deck.owners(session)


def show(session: Session, game: Gargon | None) -> None:
    if game and game.is_over and game.table.score.provisional:
        rescoring.settle_provisional(game)
    else:
        session.open(Do(_sheet, session, game, _Chosen()))


def entry(session: Session, game: Gargon | None) -> ft.Control:
    unknown = len(_in_use(session, game).unchecked(GUESSED_VALUES))
    detail = Plural("{n} value is not known yet.", "{n} values are not known yet.", unknown)
    return link(
        ft.Icons.TOLL,
        Message("Amulets"),
        detail if unknown else Message("Checked against a deck."),
        Do(show, session, game),
    )


def _sheet(session: Session, game: Gargon | None, chosen: _Chosen) -> Sheet:
    amulets, owners = _in_use(session, game), deck.owners(session)
    asked = chosen.value or next(iter(amulets.unchecked(GUESSED_VALUES)), None)
    cards = [
        _card(value, amulets.sure_of(value), value == asked, Do(chosen.choose, value))
        for value in WITH_AMULETS
    ]
    intro: ft.Control = text(
        Message("Lay out 1 to 12 of one colour, and count the gold circles in one corner."), 14
    )
    if game and any(amulets.known.get(value, n) != n for value, n in owners.known.items()):
        intro = link(
            ft.Icons.REFRESH,
            Message("Use my deck's amulets"),
            Message("This game still uses those below."),
            Do(game.record, events.SetAmulets(game.table.amulets.with_checked(owners.known))),
        )
    asking = [prompt(Message("Tap a card to change it."))]
    if asked:
        asking = [
            prompt(Message("How many amulets are on the {value}?", value=asked)),
            questions.keys(lambda count: Do(_answer, session, game, chosen, {asked: count})),
        ]
    return Sheet(
        Message("Amulets"),
        [intro, keypad(cards, 6, gap=4), *asking],
        [row(button(Message("Done"), Do(session.close), theme.PRIMARY))],
    )


def _answer(session: Session, game: Gargon | None, chosen: _Chosen, answer: dict[int, int]) -> None:
    if game:
        questions.record(game, answer)
    else:
        deck.check(session, answer)
    chosen.choose(None)


@widget
def _card(value: int, amulets: int | None, marked: bool, action: Do) -> ft.Control:
    under: ft.Control = ft.Container(strong(Verbatim("?"), 14, theme.GOLD), height=20)
    label = Message("The {value}: not known", value=value)
    if amulets is not None:
        dots = [amulet_dot(9) for _ in range(amulets)]
        under = ft.Row(dots, wrap=True, spacing=2, run_spacing=2, width=32, height=20)
        under.alignment, label = ft.MainAxisAlignment.CENTER, on_value(value, amulets)
    face = column(strong(value, 18, theme.CREAM), under, gap=2, centred=True)
    look = theme.Look(theme.NIGHT, theme.CREAM, theme.GOLD if marked else None)
    return tappable(
        label, action, face, look, padding=0, height=62, grow=1, radius=9, edge=3, selected=marked
    )
