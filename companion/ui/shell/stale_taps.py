"""The one check on every tap: it counts only if the player can have seen what it answers."""

from dataclasses import dataclass
from enum import Enum, auto
from time import monotonic

from companion.ui.kit.actions import Tap
from companion.ui.shell.layout import Box

# Less than it takes to see new buttons and choose among them.
DOUBLE_TAP_SECONDS = 0.35
# A new question is slower to notice, as a pad's keys look much as they did.
NEW_QUESTION_SECONDS = 0.9
# So is one that another phone has brought about.
REACTION_SECONDS = 0.7
# Longer than the gaps in a child's drumming.
AFTER_SCENE_SECONDS = 0.5


class Stale(Enum):
    DOUBLE = auto()
    MOVED_ON = auto()  # by another phone
    FOR_THE_SCENE = auto()


@dataclass
class _Counted:
    tap: Tap
    box: Box
    at: float
    answered: float | None = None  # when its redraw was sent, which is late on a busy machine
    uncovered: bool = False


class StaleTaps:
    def __init__(self) -> None:
        self._last: _Counted | None = None
        self._question: object = None
        self._moved_on: float | None = None
        self._scene_ended: float | None = None
        self._scene_on_screen = False  # it has ended, but that is not yet drawn

    def objection(self, tap: Tap, box: Box) -> Stale | None:
        """Why the tap does not count. Ask once for each tap."""
        if self._is_for_the_scene():
            return Stale.FOR_THE_SCENE
        if self._is_double(tap, box):
            return Stale.DOUBLE
        if self._moved_on and monotonic() - self._moved_on < REACTION_SECONDS:
            return Stale.MOVED_ON
        self._last = None if tap.repeats else _Counted(tap, box, monotonic())
        return None

    def asking(self, question: object, *, by_others: bool) -> None:
        """What a tap would answer from now on."""
        if by_others and question != self._question:
            self._moved_on = monotonic()
        self._question = question

    def drawn(self) -> None:
        if self._last and self._last.answered is None:
            self._last.answered = monotonic()
        if self._scene_on_screen:
            self._scene_ended, self._scene_on_screen = monotonic(), False

    def allow_repeat(self) -> None:
        """The tap being handled has left the question as it was."""
        self._last = None

    def uncover(self) -> None:
        """The tap being handled takes a sheet away, so every button under it is new to the eye."""
        if self._last:
            self._last.uncovered = True

    def end_scene(self) -> None:
        """Something that filled the screen is gone, by a tap or by itself."""
        self._scene_ended, self._scene_on_screen = monotonic(), True

    def _is_for_the_scene(self) -> bool:
        """All taps are, wherever they land, until a pause."""
        ended, now = self._scene_ended, monotonic()
        self._scene_ended = now if ended and now - ended < AFTER_SCENE_SECONDS else None
        return self._scene_ended is not None

    def _is_double(self, tap: Tap, box: Box) -> bool:
        """Soon after a tap and in its place: on the same button, or on one that has appeared."""
        last = self._last
        if not (last and box.overlaps(last.box)):
            return False
        since = monotonic() - (last.answered or last.at)
        if tap.answers and tap.action != last.tap.action and last.box.is_exact:
            return since < NEW_QUESTION_SECONDS
        appeared = last.uncovered or tap.drawn >= last.at
        return since < DOUBLE_TAP_SECONDS and (appeared or tap.action == last.tap.action)
