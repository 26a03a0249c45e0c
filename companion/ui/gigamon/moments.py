"""Which moves are celebrated, and for how long. `scenes.py` draws them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from companion.games.gigamon import Elemon, Table, ending, events, play
from companion.games.match import AnyMatch, now
from companion.ui.gigamon import speech
from companion.ui.gigamon.sound import Sound
from companion.ui.shell.open_match import AnyOpenMatch

# How long each stage of a scene lasts, in seconds. In the last one it fades.
STAGES = (0.35, 0.65, 1.5, 1.0, 0.35)
STILL_SECONDS = 1.6  # with reduced motion, a scene is one picture


@dataclass(frozen=True)
class Summoning:
    player: int
    kind: Elemon
    before: Table
    after: Table

    @property
    def robbed(self) -> int | None:
        boards = zip(self.before.boards, self.after.boards, strict=True)
        return next((seat for seat, (old, new) in enumerate(boards) if len(new) < len(old)), None)


@dataclass(frozen=True)
class Victory:
    winners: tuple[int, ...]
    after: Table


Moment = Summoning | Victory


def moments_of(before: Table, event: Any, after: Table) -> list[Moment]:
    moments: list[Moment] = []
    if isinstance(event, events.Trade):
        moments.append(Summoning(event.player, event.kind, before, after))
    if (result := ending.result(after)) and not ending.is_over(before):
        moments.append(Victory(tuple(map(after.names.index, result.winners)), after))
    return moments


class Celebration:
    """Answers each move once, as it is made. None of this is stored, so nothing is replayed."""

    def __init__(
        self, game: AnyOpenMatch, sound: Sound, what_next: Callable[[], list[speech.Line]]
    ) -> None:
        session, match = game.session, game.match
        self._game, self._session, self._sound = game, session, sound
        self._since, self._appearances = now(), session.appearances
        self._known = {entry.id for entry in match.entries}
        self._last = match.entries[-1].id if match.entries else None
        self.stage = 0
        self._showing: list[Moment] = []  # this one, and those that follow it
        self._aloud = False
        self._what_next = what_next
        self._peeking = False  # the last move has opened a sheet, and speech waits for that

    def follow(self, match: AnyMatch) -> None:
        session, entry = self._session, match.entries[-1] if match.entries else None
        was_away = session.appearances != self._appearances
        if not was_away and (entry and entry.id) == self._last:
            if self._peeking and not session.sheet:
                self._peeking = False
                self._sound.say(*self._what_next())
            return
        self._peeking = False
        # The time tells a new entry from an old one that an undone edit has brought back.
        is_new = entry and entry.id not in self._known and entry.at >= self._since
        self._appearances, self._last = session.appearances, entry.id if entry else None
        self._known.update(entry.id for entry in match.entries)
        self._sound.stop()  # what it was saying is past, or has been undone
        if session.tapping or was_away:
            self._start([])
        elif self.moment:  # another phone has moved
            self._end()
        if entry and is_new and not was_away:
            self._answer(match.state_before(len(match.entries) - 1), entry.event, match.state)

    def go_on(self) -> None:
        """From a winning trade to the win, and otherwise back to the table."""
        if following := self._showing[1:]:
            self._start(following)
        else:
            self._end()

    def _end(self) -> None:
        if not self._session.sheet:  # else the scene was not to be seen
            self._session.stale_taps.end_scene()
        self._start([])

    def _answer(self, before: Table, event: Any, after: Table) -> None:
        self._aloud = aloud = self._session.tapping
        if moments := moments_of(before, event, after):
            self._start(moments)
        elif aloud and self._session.sheet and isinstance(event, events.Use):
            self._peeking = True
        elif aloud and isinstance(event, events.Miss | events.Pair | events.Use | events.Decline):
            chime = "miss" if isinstance(event, events.Miss) else None
            found = sum(after.pairs) > sum(before.pairs)
            lines = self._what_next()
            unasked = play.unasked_effect(before, event)
            if unasked and isinstance(event, events.Pair) and not ending.no_pair_left(after):
                owner = speech.call(self._game.avatars[event.player], after.names[event.player])
                lines = [owner, speech.effect(unasked), *lines]
            self._sound.play("pair" if found else chime, *lines)

    def _start(self, moments: list[Moment]) -> None:
        self._showing, self.stage = moments, 0
        if moments:
            self._session.soon(self._show(moments))
            if self._aloud and isinstance(win := moments[0], Victory):
                self._sound.play("win", *speech.victory(win.after, self._game.avatars, win.winners))
            elif self._aloud:
                self._sound.play("trade", *([] if moments[1:] else self._what_next()))

    async def _show(self, moments: list[Moment]) -> None:
        session = self._session
        stages = (STILL_SECONDS,) if session.reduced_motion else STAGES
        for stage, seconds in enumerate(stages, 1):
            await asyncio.sleep(seconds)
            if self._showing is not moments or session.game is not self._game:
                return
            if stage < len(stages):
                self.stage = stage
            else:
                self.go_on()
            session.redraw()

    @property
    def moment(self) -> Moment | None:
        return self._showing[0] if self._showing else None

    @property
    def fading(self) -> bool:
        return self.stage == len(STAGES) - 1 and len(self._showing) == 1
