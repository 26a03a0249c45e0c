"""A new game needs its rules, its screens and to be registered. This one is a race to two."""

from dataclasses import dataclass

from companion.games import GAMES, Placing, Result
from companion.games.messages import Message, Plural, Verbatim
from companion.games.rules import Rules, Seat, put, ranks
from companion.ui.game_screens import REGISTERED, GameScreens, Rule
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import row, text
from companion.ui.kit.buttons import button
from companion.ui.kit.frame import Frame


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


def result(table):
    placings = tuple(map(Placing, ranks(table.points), table.points))
    return Result(table.names, placings, Message("first to two")) if 2 in table.points else None


RULES = Rules(
    key="race",
    title=Verbatim("Race"),
    bgg_id=0,
    players=range(2, 5),
    score_words=lambda n: Plural("{n} point", "{n} points", n),
    has_points=True,
    setup=Setup,
    events={"point": Point},
    begin=lambda names, setup: Table(names, (0,) * len(names)),
    apply=lambda t, point: Table(t.names, put(t.points, point.player, t.points[point.player] + 1)),
    describe=lambda before, point, after: Message("{name} scores", name=before.names[point.player]),
    is_over=lambda table: 2 in table.points,
    result=result,
    progress=lambda table: Racing(),
    progress_type=Racing,
)


def play(game):
    names = enumerate(map(Verbatim, game.table.names))
    return Frame(
        RULES.title, [row(*(button(name, Do(game.record, Point(n))) for n, name in names))]
    )


SCREENS = GameScreens(
    tagline=Message("first to two"),
    emblems=["crown"],
    rules={Message("How to play"): [Rule(Message("Score two points."))]},
    setup=lambda session, seating: Setup(),
    play=play,
    chart=lambda match: [text(sum(match.state.points))],
    correct=lambda game: game.go("log"),
)


def test_everything_else_follows(monkeypatch, join, store):
    monkeypatch.setitem(GAMES, "race", RULES)
    monkeypatch.setitem(REGISTERED, "race", SCREENS)
    phone = join()
    phone.start("Race", "Ann", "Ben")
    phone.tap("Ann", "Undo: Ann scores", "Ben", "Ben", "Back", "History", "Race", "Ben wins…")
    phone.tap(
        "Share", "Share text", "Back", "Back", "Back", "Players", "Ben, Race: 1 win in 1 play"
    )
    assert "best: 2" in phone.words()
    assert str(store.restore(store.backup())) == "0 games added, 1 already here."
