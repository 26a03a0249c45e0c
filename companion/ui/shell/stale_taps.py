"""The one check on every tap: it counts only if the player can have seen what it answers."""

from dataclasses import dataclass
from enum import Enum, auto
from time import monotonic

from companion.ui.kit.actions import Tap, Touch

# Less than it takes to see new buttons and choose among them.
DOUBLE_TAP_SECONDS = 0.35
# A new question is slower to notice, as a pad's keys look much as they did.
NEW_QUESTION_SECONDS = 0.9
# So is one that another phone has brought about.
REACTION_SECONDS = 0.7
# Longer than the gaps in a child's drumming.
AFTER_SCENE_SECONDS = 0.5
# A run of taps in one place ends at a pause. The longer it has lasted, the longer that must be, up
# to a little less than the gaps of someone who taps a key steadily on purpose.
PAUSE_SECONDS = 0.08, 0.45
_NEVER = float("-inf")


class Stale(Enum):
    DOUBLE = auto()
    MOVED_ON = auto()  # by another phone
    FOR_THE_SCENE = auto()


@dataclass
class _Counted:
    tap: Tap
    touch: Touch | None
    at: float
    answered: float | None = None  # when its redraw was sent, which is late on a busy machine
    repeated: float | None = None  # when the latest of its doubles came

    def goes_on(self, tap: Tap, touch: Touch | None, now: float) -> bool:
        """Whether the tap continues a run that has counted once."""
        if self.repeated is None or tap.repeats:
            return False
        here = (
            touch.overlaps(self.touch) if touch and self.touch else tap.control == self.tap.control
        )
        shortest, longest = PAUSE_SECONDS
        return here and now - self.repeated < min(longest, shortest + self.repeated - self.at)


class StaleTaps:
    def __init__(self) -> None:
        self.touch: Touch | None = None  # of the coming tap. A keyboard gives none
        self._last: _Counted | None = None
        self._question: object = None
        self._asked = _NEVER  # when the screen's question last changed
        self._moved_on = _NEVER  # when another phone last changed it
        self._news = _NEVER  # when another phone last changed anything
        self._scene_ended = _NEVER
        self._scene_on_screen = False  # it has ended, but that is not yet drawn

    def objection(self, tap: Tap) -> Stale | None:
        """Why the tap does not count. Ask once for each tap."""
        now, touch, self.touch = monotonic(), self.touch, None
        if now - self._scene_ended < AFTER_SCENE_SECONDS:
            self._scene_ended = now  # all taps are for the scene, until a pause
            return Stale.FOR_THE_SCENE
        last = self._last
        if last and (last.goes_on(tap, touch, now) or self._is_double(last, tap, touch, now)):
            last.repeated = now
            return Stale.DOUBLE
        changed = tap.about is not None and tap.drawn >= self._news
        if now - (self._news if changed else self._moved_on) < REACTION_SECONDS:
            return Stale.MOVED_ON
        self._last, self._news = None if tap.repeats else _Counted(tap, touch, now), _NEVER
        return None

    def asking(self, question: object, *, by_others: bool) -> None:
        """What a tap would answer from now on."""
        now = monotonic()
        if by_others:
            self._news = now
        if question != self._question:
            self._question, self._asked = question, now
            self._moved_on = now if by_others else self._moved_on

    def drawn(self) -> None:
        if self._last and self._last.answered is None:
            self._last.answered = monotonic()
        if self._scene_on_screen:
            self._scene_ended, self._scene_on_screen = monotonic(), False

    def allow_repeat(self) -> None:
        """The tap being handled has left the question as it was."""
        self._last = None

    def end_scene(self) -> None:
        """Something that filled the screen is gone, by a tap or by itself."""
        self._scene_ended, self._scene_on_screen = monotonic(), True

    def _is_double(self, last: _Counted, tap: Tap, touch: Touch | None, now: float) -> bool:
        """Soon after a tap: on the same button, or in its place on one that has appeared."""
        since = now - (last.answered or last.at)
        if tap.action == last.tap.action:
            return since < DOUBLE_TAP_SECONDS
        if touch and last.touch and not touch.overlaps(last.touch):
            return False
        if tap.answers and ((touch and last.touch) or tap.control == last.tap.control):
            return since < NEW_QUESTION_SECONDS
        return since < DOUBLE_TAP_SECONDS and max(tap.drawn, self._asked) >= last.at
