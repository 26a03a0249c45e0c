"""A game as it is kept and merged: as text and numbers, with no replay needed to hold it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from companion.exchange import steps
from companion.exchange.diary import DATE, DELETED, SEATS, seated
from companion.exchange.fields import Fields
from companion.exchange.game_file import time_of
from companion.exchange.steps import UndoStep
from companion.exchange.upgrades import finish_refereed
from companion.games import GAMES, codec
from companion.games.logged import rules_for, score_of
from companion.games.match import AnyMatch, Entry, Match, Player


class EncodedStep(NamedTuple):
    id: str
    at: str
    device: str
    body: str  # JSON, with seats as numbers


class Summary(NamedTuple):
    """What lists and statistics need of a game."""

    placings: Sequence[tuple[int, int | None, str]] = ()  # rank, score and strengths, at the end
    provisional: bool = False
    progress: str | None = None
    basis: str = ""


@dataclass
class MatchVersion:
    """One way that a game went. A game has two only where devices took it different ways."""

    game: str
    started: str
    setup: str
    seats: list[str]  # the players' ids as entered, which merging players does not change
    steps: list[EncodedStep]
    # The stamp of each step's last undo or redo, by fingerprint. One not in `steps` is undone.
    marks: dict[str, int] = field(default_factory=dict)
    played: int = 0  # the stamp of the last step, undo or redo
    summary: Summary | None = None  # None if it cannot be replayed

    @property
    def setup_fingerprint(self) -> str:
        return steps.fingerprint_of("setup", f"{self.game} {len(self.seats)} {self.setup}")


@dataclass
class MergeableMatch:
    id: str
    versions: list[MatchVersion]  # the first is the one that counts
    fields: Fields

    def __post_init__(self) -> None:
        """The players that its file has corrected hold for every version with that set-up."""
        setup, *seats = self.fields[SEATS].value or [None]
        self.versions = [
            replace(version, seats=seats)
            if setup and (setup, len(seats)) == (version.setup_fingerprint, len(version.seats))
            else version
            for version in self.versions
        ]

    @property
    def seats(self) -> list[str]:
        """Of the version that counts, with any player replaced."""
        return seated(self.versions[0].seats, self.fields)

    @property
    def deleted(self) -> bool:
        return bool(self.fields[DELETED].value)

    @property
    def date(self) -> str:
        return str(self.fields[DATE].value or self.versions[0].started)


def row_of(match: AnyMatch, step: UndoStep) -> EncodedStep:
    body = steps.body_of(match.rules, step.event, match.seats)
    return EncodedStep(step.id, step.at.isoformat(), step.device, body)


def step_of(match: AnyMatch, row: EncodedStep) -> UndoStep:
    event = steps.decode(match.rules, json.loads(row.body), match.seats)
    return Entry(event, row.device, row.id, time_of({"at": row.at}, "at"))


def version_of(match: AnyMatch, taken: Sequence[UndoStep], seats: Sequence[str]) -> MatchVersion:
    setup = json.dumps(codec.encode(match.setup, match.rules.setup, match.seats))
    rows = [row_of(match, step) for step in taken]
    started = match.clock_start.isoformat()
    return MatchVersion(
        match.rules.key, started, setup, list(seats), rows, summary=summary_of(match)
    )


def summary_of(match: AnyMatch) -> Summary:
    rules, result = match.rules, match.result
    basis = rules.basis(match.state) or ""
    if result is None:
        progress = codec.encode(rules.progress(match.state), rules.progress_type, match.seats)
        return Summary(progress=json.dumps(progress), basis=basis)
    placings = [(p.rank, score_of(match, p), json.dumps(p.strengths)) for p in result.placings]
    return Summary(placings, result.provisional, basis=basis)


def checked(version: MatchVersion, *, upgrade: bool = False) -> MatchVersion:
    """With its summary, and in the very words that this build writes, if it can be replayed."""
    try:
        match, taken = replay(version)
    except ValueError:
        return version
    today = version_of(match, finish_refereed(match, taken) if upgrade else taken, version.seats)
    return replace(today, marks=version.marks, played=version.played)


def replay(
    version: MatchVersion, players: Sequence[Player | str] = (), match_id: str = ""
) -> tuple[AnyMatch, list[UndoStep]]:
    """The match and its steps. Raises ValueError if the text is damaged or the rules refuse it."""
    players = players or [f"#{seat + 1}" for seat in range(len(version.seats))]
    try:
        written = json.loads(version.setup)
        rules = rules_for(GAMES[version.game], written)
        setup = codec.decode(written, rules.setup, range(len(players)), "setup")
        started = datetime.fromisoformat(version.started)
        match = Match(rules, players, setup, id=match_id, started=started)
        taken = [step_of(match, row) for row in version.steps]
        match.rewrite(steps.entries_of(taken))
    except (TypeError, LookupError, RecursionError) as error:
        raise ValueError(repr(error)) from error
    return match, taken
