"""Sound outside a browser, through Flet's own player."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flet_audio import Audio, AudioStateChangeEvent


class NativePlayer:
    def __init__(self) -> None:
        self._clips: dict[str, Audio] = {}
        self._queue: list[Audio] = []  # the first is playing

    def load(self, names: Sequence[str]) -> None:
        from flet_audio import Audio, ReleaseMode  # not at the start, and not in a browser

        for name in names:
            if name not in self._clips:
                self._clips[name] = Audio(
                    f"sounds/{name}.mp3", release_mode=ReleaseMode.STOP, on_state_change=self._go_on
                )

    async def play(self, names: Sequence[str]) -> None:
        self.load(names)
        await self._start([self._clips[name] for name in names], self._queue[:1])

    async def _go_on(self, event: "AudioStateChangeEvent") -> None:
        if event.state.value == "completed" and self._queue and event.control is self._queue[0]:
            await self._start(self._queue[1:], [])

    async def _start(self, queue: "list[Audio]", playing: "list[Audio]") -> None:
        self._queue = queue
        await asyncio.gather(
            *(clip.pause() for clip in playing if clip not in queue[:1]),
            *(clip.play() for clip in queue[:1]),
            return_exceptions=True,  # a device with no sound stays silent
        )
