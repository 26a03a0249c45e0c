"""Sound outside a browser, through Flet's own player."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flet_audio import Audio


class NativePlayer:
    def __init__(self) -> None:
        self._clips: dict[str, Audio] = {}
        self._playing: list[Audio] = []

    def load(self, names: Sequence[str]) -> None:
        from flet_audio import Audio, ReleaseMode  # not at the start, and not in a browser

        for name in names:
            if name not in self._clips:
                self._clips[name] = Audio(f"sounds/{name}.mp3", release_mode=ReleaseMode.STOP)

    async def play(self, names: Sequence[str]) -> None:
        self.load(names)
        earlier, self._playing = self._playing, [self._clips[name] for name in names]
        await asyncio.gather(
            *(clip.pause() for clip in earlier if clip not in self._playing),
            *(clip.play() for clip in self._playing),
            return_exceptions=True,  # a device with no sound stays silent
        )
