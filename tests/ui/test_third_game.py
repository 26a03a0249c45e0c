"""A new game needs its rules, its screens and to be registered. This one is a race to two."""

from dataclasses import dataclass
from typing import ClassVar

from companion.games import GAMES, Placing, Result
from companion.games.messages import Message, Verbatim
from companion.games.rules import Rules, Seat, put, ranks
from companion.ui.game_screens import SCREENS, GameScreens, Rule
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import row, text
from companion.ui.kit.buttons import button
from companion.ui.kit.frame import Frame
from companion.ui.pages.match import summary


@dataclass(frozen=True)
class Setup:
    start: Seat = 0


@dataclass(frozen=True)
class Point:
    player: Seat


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    points: tuple[int, ...]


@dataclass(frozen=True)
class Racing:
    message = Message("Racing")


class Race(Rules):
    key, title, bgg_id, players = "race", Verbatim("Race"), 0, range(2, 5)
    setup, events, progress_type = Setup, {"point": Point}, Racing

    def begin(self, names, setup):
        return Table(names, (0,) * len(names))

    def apply(self, table, point):
        return Table(table.names, put(table.points, point.player, table.points[point.player] + 1))

    def describe(self, before, point, after):
        return Message("{name} scores", name=before.names[point.player])

    def progress(self, table):
        return Racing()

    def result(self, table):
        placings = tuple(map(Placing, ranks(table.points), table.points))
        return Result(table.names, placings, Message("first to two")) if 2 in table.points else None


RULES = Race()


class RaceScreens(GameScreens):
    tagline, emblems = Message("first to two"), ("crown",)
    rules_text: ClassVar = {Message("How to play"): [Rule(Message("Score two points."))]}

    def page(self):
        if self.is_over:
            return summary.page(self, self.chart(), correct=Do(self.go, "log"))
        names = enumerate(map(Verbatim, self.table.names))
        keys = (button(name, Do(self.record, Point(seat))) for seat, name in names)
        return Frame(RULES.title, [row(*keys)])

    def chart(self):
        return [text(sum(self.table.points))]


def test_everything_else_follows(monkeypatch, join, store):
    monkeypatch.setitem(GAMES, "race", RULES)
    monkeypatch.setitem(SCREENS, "race", RaceScreens)
    phone = join()
    phone.start("Race", "Ann", "Ben")
    phone.tap("Ann", "Undo: Ann scores", "Ben", "Ben", "Back", "History", "Race", "Ben wins…")
    phone.tap(
        "Share",
        "Share text",
        "Back",
        "Back",
        "Back",
        "History",
        "Players",
        "Ben, Race: 1 win in 1 play",
    )
    assert "best: 2" in phone.words()
    assert str(store.restore(store.backup())) == "0 games added, 1 already here."
