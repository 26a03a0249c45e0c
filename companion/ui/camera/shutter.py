"""Decides from a camera's thumbnails when to take a photo. Its only clock is their count."""

from enum import Enum, auto

from companion.reader import Thumbnail
from companion.ui.camera.changes import changed_share, is_dark

LOOK_SECONDS = 0.5  # between thumbnails
# All of these count thumbnails.
AT_REST_AFTER = 2
HELD_AFTER = 3
RETRY_PAUSES = (3, 6, 12)
HELD_PAUSES = (4, 8, 16)  # between photos, for as long as the picture never comes to rest

_DELIBERATE_AFTER = 2  # so much movement is a new aim or a turn, and no tremor

# Shifts, in pixels of the thumbnail. A picture at rest is well within what counts as unchanged, or
# a slight tremor would pass for rest at one moment and for a change at the next.
_REST_SLACK, _UNCHANGED_SLACK, _HELD_SLACK = 0.1, 0.3, 1.0
_FIDGET_SHARE = 0.01  # less than a hand that reaches in


class Sight(Enum):
    MOVING = auto()
    DARK = auto()
    NOTHING_NEW = auto()
    NEW = auto()  # and steady


class Shutter:
    def __init__(self) -> None:
        self._last: Thumbnail | None = None
        self._at_rest = self._held = self._moving = 0  # for how long
        self._taken: Thumbnail | None = None
        self._since_taken = 0
        self._held_photos = 0  # in a row
        self._retries = 0
        self._retry_at: int | None = None  # a value of `_since_taken`
        self._is_retry = False

    def restart(self) -> None:
        """The camera was off. What was last taken is still remembered."""
        self._last, self._at_rest, self._held = None, 0, 0

    def see(self, picture: Thumbnail) -> Sight:
        last, self._last = self._last, picture
        self._since_taken += 1
        if last is None:
            return Sight.NOTHING_NEW
        self._follow(last, picture)
        if not self._held:
            if self._since_taken == 1:  # a hand may have got into the photo
                self.try_again()
            return Sight.MOVING
        at_rest = self._at_rest >= AT_REST_AFTER
        if not at_rest and self._held < HELD_AFTER:
            return Sight.MOVING
        if is_dark(picture):
            return Sight.DARK
        return Sight.NEW if self._wants(picture, at_rest=at_rest) else Sight.NOTHING_NEW

    def taking(self) -> None:
        """A photo is taken of what was last seen."""
        self._retries = self._retries + 1 if self._is_retry else 0
        self._held_photos = 0 if self._at_rest >= AT_REST_AFTER else self._held_photos + 1
        self._taken, self._since_taken, self._retry_at = self._last, 0, None

    def try_again(self) -> None:
        """The photo was of no use, though the next one of the same picture may be."""
        if self._retries < len(RETRY_PAUSES):
            self._retry_at = self._since_taken + RETRY_PAUSES[self._retries]

    def forget(self) -> None:
        """The next steady picture counts as new."""
        self._taken, self._held_photos = None, 0

    def _follow(self, last: Thumbnail, picture: Thumbnail) -> None:
        at_rest = not changed_share(last, picture, _REST_SLACK)
        held = at_rest or changed_share(last, picture, _HELD_SLACK) < _FIDGET_SHARE
        if not at_rest and self._at_rest >= AT_REST_AFTER:  # however little, it has begun to move
            self._held = 0
        self._at_rest = self._at_rest + 1 if at_rest else 0
        self._held = self._held + 1 if held else 0
        self._moving = 0 if held else self._moving + 1
        if self._moving >= _DELIBERATE_AFTER:
            self._held_photos = 0

    def _wants(self, picture: Thumbnail, *, at_rest: bool) -> bool:
        slack = _UNCHANGED_SLACK if at_rest else _HELD_SLACK
        self._is_retry = self._taken is not None and not changed_share(self._taken, picture, slack)
        if self._is_retry:
            return self._retry_at is not None and self._since_taken >= self._retry_at
        if at_rest or not self._held_photos:
            return True
        return self._since_taken >= HELD_PAUSES[min(self._held_photos, len(HELD_PAUSES)) - 1]
