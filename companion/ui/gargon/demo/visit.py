"""How far one visit has come. All of it is in memory, so a reload starts again."""

from contextlib import suppress
from pathlib import Path

from companion import reader
from companion.games.gargon import Table
from companion.games.match import AnyMatch
from companion.games.rules import Refused
from companion.ui.gargon.demo.drawn_table import PICTURE, PILES, PLAYERS, scored
from companion.ui.kit.avatars import avatars_of
from companion.ui.shell.session import Session


class Visit:
    avatars = avatars_of(PLAYERS)

    def __init__(self, session: Session) -> None:
        self.session = session
        self.match: AnyMatch | None = None  # None while the picture is being read
        self.scan: reader.Scan | None = None  # None where the drawn cards stand in for it
        self.colour: int | None = None  # that the reveal has reached
        self.revealed = False
        if reader.installed():
            session.soon(self._read())
        else:
            self.match = scored(PILES)

    @property
    def table(self) -> Table:
        assert self.match
        table: Table = self.match.state
        return table

    def move_to(self, colour: int) -> None:
        self.colour = colour

    def end_reveal(self) -> None:
        self.colour, self.revealed = None, True

    async def _read(self) -> None:
        try:
            with suppress(Refused):  # the screen says that the drawn cards stand in
                scan, seats = await self._scan(), range(len(PLAYERS))
                piles = [[seen.card for seen in scan.cards if seen.pile == seat] for seat in seats]
                if {seen.pile for seen in scan.cards} == set(seats):
                    self.match, self.scan = scored(piles), scan
        finally:
            self.match = self.match or scored(PILES)
            if self.session.view.demo is self:
                self.session.redraw()

    async def _scan(self) -> reader.Scan:
        """With no lessons and no amulets, as those are of the owner's deck."""
        run = self.session.platform.run_blocking
        content = await run(Path.read_bytes, PICTURE)  # in a browser, only the reader has the file
        photo = await run(reader.open_photo, content)
        return await run(reader.scan, photo, (), None, len(PLAYERS))
