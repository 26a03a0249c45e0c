"""Checking the amulet table against a real deck."""

from dataclasses import dataclass

import flet as ft

from companion.games.gargon import Amulets, Table, events
from companion.games.gargon.cards import MOST_AMULETS
from companion.games.words import counted
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import Maybe, column, grid, note, row, strong, text
from companion.ui.kit.frame import Sheet
from companion.ui.kit.keys import key, link, tappable
from companion.ui.screen import Screen
from companion.ui.sitting import Sitting


@dataclass(eq=False)
class _Check:
    table: list[int]
    sitting: Sitting[Table] | None
    value: int = 2

    def set(self, amulets: int) -> None:
        self.table[self.value - 1] = amulets
        self.value = self.value % len(self.table) + 1


def ask_once(sitting: Sitting[Table]) -> None:
    screen = sitting.screen
    unasked = screen.visitor.is_host and screen.store.preferences.amulets is None
    if unasked and not sitting.table.amulets.confirmed:
        check(screen, sitting)


def check(screen: Screen, sitting: Sitting[Table] | None) -> None:
    screen.open(Do(_sheet, screen, _Check(list(_current(screen, sitting).table), sitting)))


def entry(screen: Screen, sitting: Sitting[Table] | None) -> ft.Control:
    checked = _current(screen, sitting).confirmed
    detail = "Checked against a deck." if checked else "Partly a guess. Check it against your deck."
    return link(ft.Icons.TOLL, "Amulet table", detail, Do(check, screen, sitting))


def settings(screen: Screen) -> list[Maybe]:
    waiting = _current(screen, None).confirmed and len(screen.store.history.provisional())
    title = f"Rescore {counted(waiting, 'provisional game')}"
    rescore = link(ft.Icons.REFRESH, title, "With your amulet table.", Do(_rescore, screen))
    return [entry(screen, None), rescore if waiting else None]


def _current(screen: Screen, sitting: Sitting[Table] | None) -> Amulets:
    """The match's own table if it was checked, else the owner's."""
    if sitting and (sitting.table.amulets.confirmed or not screen.visitor.is_host):
        return sitting.table.amulets
    return screen.store.preferences.amulets or Amulets()


def _sheet(screen: Screen, draft: _Check) -> Sheet:
    cards = [
        _card(value, amulets, value == draft.value, Do(setattr, draft, "value", value))
        for value, amulets in enumerate(draft.table, 1)
    ]
    counts = [
        key(count, Do(draft.set, count), theme.SOFT, label=counted(count, "amulet"), size=18)
        for count in range(MOST_AMULETS + 1)
    ]
    return Sheet(
        "Check your amulets",
        [
            text(
                "Lay out 1 to 12 of one colour and compare the gold circles. Ours for 2 to 11 "
                "are a guess, so scores from card values are provisional until you check.",
                14,
            ),
            grid(cards, 6, gap=4),
            note(f"Different? Tap the card. The {draft.value} has this many:"),
            row(*counts, gap=4),
        ],
        [
            row(
                key("Not now", Do(_skip, screen), grow=2),
                key("These match my deck", Do(_confirm, screen, draft), theme.PRIMARY, grow=3),
            )
        ],
    )


@widget
def _card(value: int, amulets: int, marked: bool, action: Do) -> ft.Control:
    circles: list[ft.Control] = [
        ft.Container(width=9, height=9, bgcolor=theme.GOLD, border_radius=5) for _ in range(amulets)
    ]
    dots = ft.Row(circles, wrap=True, spacing=2, run_spacing=2, width=32, height=20)
    dots.alignment = ft.MainAxisAlignment.CENTER
    face = column(strong(value, 18, theme.CREAM), dots, gap=2, centred=True)
    look = theme.Look(theme.NIGHT, theme.CREAM, theme.GOLD if marked else None)
    label = f"The {value}: {counted(amulets, 'amulet')}"
    return tappable(
        label, action, face, look, padding=0, height=62, grow=1, radius=9, edge=3, selected=marked
    )


def _skip(screen: Screen) -> None:
    if screen.visitor.is_host and screen.store.preferences.amulets is None:
        screen.store.prefer(amulets=Amulets())
    screen.close()


def _confirm(screen: Screen, draft: _Check) -> None:
    amulets = Amulets(tuple(draft.table), confirmed=True)
    if draft.sitting and draft.sitting.table.amulets != amulets:
        draft.sitting.record(events.SetAmulets(amulets))
    screen.close()
    if screen.visitor.is_host:
        screen.store.prefer(amulets=amulets)
        if waiting := len(screen.store.history.provisional()):
            words = f"{counted(waiting, 'earlier game')} used the guessed table."
            screen.tell(words, "Rescore", Do(_rescore, screen))


def _rescore(screen: Screen) -> None:
    waiting = screen.store.history.provisional()
    for match_id in waiting:
        screen.store.matches.record(match_id, events.SetAmulets(_current(screen, None)))
    screen.tell(f"{counted(len(waiting), 'game')} rescored.")
