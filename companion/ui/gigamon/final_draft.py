"""The final boards while they are filled in, laid over what the record already says."""

from dataclasses import dataclass, field
from typing import ClassVar

from companion.games.gigamon import Elemon, corrections, ending, events
from companion.games.gigamon.elemons import BOARD
from companion.games.gigamon.table import Tiles
from companion.games.rules import require, without
from companion.storage.view_state import Scope
from companion.ui.gigamon.view import OpenGigamon


@dataclass
class BoardDraft:
    base: tuple[Elemon, ...] = ()  # the board in the record when `wanted` was last changed
    wanted: tuple[Elemon, ...] = ()
    elemons: int | None = None  # as a player stated them
    stated_after: str = ""  # the last entry at that time. With the next one, the count is left over


@dataclass
class FinalBoards:
    """The boards under "Finish now". All devices fill in the same ones."""

    stored_as: ClassVar[str] = "final boards"
    scope: ClassVar[Scope] = Scope.MATCH
    seats: list[BoardDraft] = field(default_factory=list)


def _read(game: OpenGigamon) -> FinalBoards:
    draft = game.state.read(FinalBoards)
    return draft if draft.seats else FinalBoards([BoardDraft() for _ in game.match.seats])


def _last_entry(game: OpenGigamon) -> str:
    return game.match.entries[-1].id if game.match.entries else ""


def board(game: OpenGigamon, seat: int) -> Tiles:
    draft = _read(game).seats[seat]
    return corrections.merged(draft.base, draft.wanted, game.table.boards[seat])


def boards(game: OpenGigamon) -> list[Tiles]:
    return [board(game, seat) for seat in game.match.seats]


def counts(game: OpenGigamon) -> dict[int, int]:
    """The Elemons of those players whose count is known."""
    return ending.known_elemons(game.table) | {
        seat: draft.elemons
        for seat, draft in enumerate(_read(game).seats)
        if draft.elemons is not None and draft.stated_after == _last_entry(game)
    }


def uncounted(game: OpenGigamon) -> list[int]:
    """The players whose place depends on a count that is not known."""
    known = counts(game)
    return [seat for seat in ending.level(boards(game)) if seat not in known]


def is_changed(game: OpenGigamon) -> bool:
    same_boards = list(map(sorted, boards(game))) == list(map(sorted, game.table.boards))
    return not same_boards or counts(game) != ending.known_elemons(game.table)


def event(game: OpenGigamon, known: dict[int, int]) -> events.FinishNow:
    final = (events.FinalBoard(one, known.get(seat, 0)) for seat, one in enumerate(boards(game)))
    return events.FinishNow(tuple(final))


def place(game: OpenGigamon, seat: int, kind: Elemon | None, old: Elemon | None) -> None:
    draft, gigamons = _read(game), board(game, seat)
    if old and old in gigamons:
        gigamons = without(gigamons, old)
    require(not kind or len(gigamons) < BOARD, "A board has only three places.")
    draft.seats[seat].base = game.table.boards[seat]
    draft.seats[seat].wanted = (*gigamons, kind) if kind else gigamons
    game.share(draft)


def state_count(game: OpenGigamon, seat: int, count: int) -> None:
    draft = _read(game)
    draft.seats[seat].elemons, draft.seats[seat].stated_after = count, _last_entry(game)
    game.share(draft)


def clear(game: OpenGigamon) -> None:
    game.share(FinalBoards())
