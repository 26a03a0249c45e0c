"""One game, as lists show it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from companion.exchange.diary import NOTE, PLACE, RATING, SAME_AS
from companion.exchange.versions import MergeableMatch, Summary
from companion.games import GAMES, codec
from companion.games.logged import is_logged_setup
from companion.games.match import Player
from companion.games.messages import Joined, Message
from companion.games.words import who_wins
from companion.language import formats

CANNOT_BE_OPENED = Message("This game cannot be opened")


@dataclass(frozen=True)
class Seated:
    player: Player
    rank: int | None
    score: int | None
    rating: int | None

    @property
    def name(self) -> str:
        return self.player.name


@dataclass(frozen=True)
class Played:
    id: str
    game: str
    started: datetime
    progress: Message | None  # how far an unfinished game has come
    provisional: bool
    seats: tuple[Seated, ...]
    logged: bool = False
    place: str = ""
    note: str = ""
    series: str = ""
    is_copy: bool = False  # deleted as a copy or an earlier version of another game

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if seat.rank == 1)

    @property
    def when(self) -> Message:
        """Of a logged game, only the day is known."""
        return (formats.short_day if self.logged else formats.day_and_time)(self.started)

    def scores(self, space: str = "\N{NO-BREAK SPACE}") -> Message:
        """The players, the best first, with their scores where known."""
        ranked = sorted(self.seats, key=lambda seat: seat.rank or 0)
        return Joined(" · ", (Joined(space, [seat.name, seat.score]) for seat in ranked))

    @property
    def message(self) -> Message:
        outcome = who_wins(self.winners) if self.winners else self.progress
        return Joined(", ", [GAMES[self.game].title, self.when, outcome, self.scores(" ")])


def as_played(game: MergeableMatch, players: Sequence[Player]) -> Played:
    """Of a game that has been replayed, as one from a file has."""
    version, fields = game.versions[0], game.fields
    summary = version.summary or Summary()
    placings: Sequence[Any] = summary.placings or [(None, None, "")] * len(players)
    seats = tuple(
        Seated(player, rank, score, fields[RATING + key].value)
        for key, player, (rank, score, _) in zip(game.seats, players, placings, strict=True)
    )
    progress = None if version.summary else CANNOT_BE_OPENED
    if summary.progress:
        progress = stored_progress(version.game, summary.progress, len(players))
    logged = version.summary is not None and is_logged_setup(json.loads(version.setup))
    date = datetime.fromisoformat(game.date)
    played = Played(game.id, version.game, date, progress, summary.provisional, seats, logged)
    place, note = (fields[name].value or "" for name in (PLACE, NOTE))
    same = any(field.value for name, field in fields.items() if name.startswith(SAME_AS))
    return replace(played, place=place, note=note, is_copy=game.deleted and same)


def stored_progress(game: str, stored: str, players: int) -> Message:
    kind = GAMES[game].progress_type
    message: Message = codec.decode(json.loads(stored), kind, range(players), "progress").message
    return message
