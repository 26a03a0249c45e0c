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
    setup: Any
    first: str | None = None
    typing: Typing = field(default_factory=lambda: Typing(several=True))
    marks: dict[str, Any] = field(default_factory=dict)  # what the game notes for each name


@dataclass(frozen=True)
class Rule:
    words: str
    open: bool = False  # no source settles it, and this is the app's default
    picture: str | None = None


@dataclass(frozen=True)
class GameScreens:
    tagline: str
    emblems: Sequence[str]
    rules: Mapping[str, Sequence[Rule]]  # by heading
    strength: str  # what a player's `Placing.strengths` add up to, as a heading
    # Set-up. `seat` makes a fresh one from the last match of this game, if there is one.
    seat: Callable[[Screen, AnyMatch | None], Seating]
    setup: Callable[[Screen, Seating], Any]
    options: Callable[[Screen, Seating], Sequence[Maybe]]
    # Play. The string is the rest of the route; None asks for the summary.
    play: Callable[[Sitting[Any], str], Frame | None]
    menu: Callable[[Sitting[Any]], Sequence[Maybe]]
    # The summary: `chart` is also the shared picture, so it holds nothing to tap.
    chart: Callable[[AnyMatch], Sequence[Maybe]]
    details: Callable[[Sitting[Any]], Sequence[Maybe]]
    correct: Callable[[Sitting[Any]], None]
    seat_mark: Callable[[Seating, str], Maybe] = lambda seating, name: None
    # Further start keys: what each changes in the set-up, by its label.
    other_starts: dict[str, dict[str, Any]] = field(default_factory=dict)
    settings: Callable[[Screen], Sequence[Maybe]] = lambda screen: ()
    paint: Callable[[str], str | None] = lambda strength: None


def screens_of(game: str) -> GameScreens:
    screens: GameScreens = import_module(f"companion.ui.{game}").SCREENS
    return screens
