"""What a game's folder of screens supplies."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from companion.games.match import AnyMatch
from companion.ui.kit.blocks import Maybe
from companion.ui.kit.frame import Frame
from companion.ui.kit.name_field import Typing
from companion.ui.screen import Screen
from companion.ui.sitting import Sitting


@dataclass(eq=False)
class Seating:
    """A game being set up."""

    names: list[str]
    setup: Any = None
    first: str | None = None
    typing: Typing = field(default_factory=lambda: Typing(several=True))
    marks: dict[str, Any] = field(default_factory=dict)  # what the game notes for each name


@dataclass(frozen=True)
class Rule:
    words: str
    open: bool = False  # no source settles it, and this is the app's default
    picture: str | None = None


def _same_players(_screen: Screen, last: AnyMatch | None) -> Seating:
    return Seating(list(last.names) if last else [])


@dataclass(frozen=True)
class GameScreens:
    tagline: str
    emblems: Sequence[str]  # files in assets/emblems; the first stands for the game
    rules: Mapping[str, Sequence[Rule]]  # by heading
    setup: Callable[[Screen, Seating], Any]
    # The string is the rest of the route. None asks for the summary.
    play: Callable[[Sitting[Any], str], Frame | None]
    # The summary. `chart` is also the shared picture, so it holds nothing to tap.
    chart: Callable[[AnyMatch], Sequence[Maybe]]
    correct: Callable[[Sitting[Any]], None]
    details: Callable[[Sitting[Any]], Sequence[Maybe]] = lambda sitting: ()
    menu: Callable[[Sitting[Any]], Sequence[Maybe]] = lambda sitting: ()
    # Set-up. `seat` begins it from the last match of this game, if there is one.
    seat: Callable[[Screen, AnyMatch | None], Seating] = _same_players
    seat_mark: Callable[[Seating, str], Maybe] = lambda seating, name: None
    options: Callable[[Screen, Seating], Sequence[Maybe]] = lambda screen, seating: ()
    # Further start keys: what each changes in the set-up, by its label.
    other_starts: dict[str, dict[str, Any]] = field(default_factory=dict)
    settings: Callable[[Screen], Sequence[Maybe]] = lambda screen: ()
    # Statistics: the heading over a player's `Placing.strengths`, and the colour of each.
    strength: str = ""
    paint: Callable[[str], str | None] = lambda strength: None


def screens_of(game: str) -> GameScreens:
    screens: GameScreens = import_module(f"companion.ui.{game}").SCREENS
    return screens
