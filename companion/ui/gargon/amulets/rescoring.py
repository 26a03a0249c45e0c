"""Scoring games again with a checked amulet table, once the owner has seen what that changes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import flet as ft

from companion.games.gargon import events
from companion.games.match import AnyMatch
from companion.games.messages import Joined, Message, Plural, Verbatim, listed
from companion.games.rules import Result
from companion.games.words import who_wins
from companion.language import formats
from companion.storage.database import Unreplayable
from companion.storage.matches import Missing
from companion.ui.gargon.amulets import deck, questions
from companion.ui.gargon.amulets.sightings import Gargon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import OptionalControl, column, note, panel, row, strong, text
from companion.ui.kit.buttons import button, link
from companion.ui.kit.frame import Sheet
from companion.ui.shell.session import Session

AT_A_TIME = 6  # games listed, beyond those that get another winner


@dataclass(frozen=True)
class _Change:
    match_id: str
    heading: Message
    before: Result | None  # None for an unfinished game
    after: Result | None

    @property
    def new_winner(self) -> Message | None:
        if not (self.before and self.after) or self.before.winners == self.after.winners:
            return None
        return Message(
            "{now}. Before: {before}.",
            now=who_wins(self.after.winners),
            before=who_wins(self.before.winners),
        )


def _change(match: AnyMatch, event: events.Event) -> _Change:
    heading = Joined(" · ", [formats.day_and_time(match.started), listed(match.names)])
    return _Change(match.id, heading, match.result, match.rules.result(match.check(event)))


def _games(session: Session) -> list[str]:
    """Those that the owner's table would change. One that is being revealed is left alone."""
    owners, store = deck.owners(session), session.store
    bases = store.history.bases("gargon") if owners.known else {}
    games = (one for basis, ids in bases.items() if owners.would_change(basis) for one in ids)
    revealed = store.reveals.matches()
    return [match_id for match_id in games if match_id not in revealed]


def _with_owners(session: Session, match: AnyMatch) -> events.SetAmulets:
    return events.SetAmulets(match.state.amulets.with_checked(deck.owners(session).known))


def offer(session: Session) -> OptionalControl:
    if not (games := _games(session)):
        return None
    title = Plural("Rescore {n} game", "Rescore {n} games", len(games))
    detail = Message("First see what your deck's amulets would change.")
    return link(ft.Icons.REFRESH, title, detail, Do(_list, session))


def _list(session: Session) -> None:
    changes = []
    for match_id in _games(session):
        with suppress(Unreplayable):
            match = session.store.matches.get(match_id)
            changes.append(_change(match, _with_owners(session, match)))
    changes.sort(key=lambda change: not change.new_winner)
    _show(session, changes, Do(_rescore, session, changes), AT_A_TIME)


def _rescore(session: Session, changes: Sequence[_Change]) -> None:
    """Only what was listed, and only as it was listed."""
    matches, still, done = session.store.matches, set(_games(session)), 0
    for change in changes:
        with suppress(Missing):
            match = matches.get(change.match_id)
            event = _with_owners(session, match)
            if match.id in still and _change(match, event) == change:
                matches.record(match.id, event)
                done += 1
    session.close()
    session.tell(Plural("{n} game rescored.", "{n} games rescored.", done))


def settle_provisional(game: Gargon, values: Sequence[int] = (), then: Do | None = None) -> None:
    """Asks for the amulets that this game's score guessed, and shows what they change."""

    def accept(answers: questions.Answers) -> None:
        game.session.close()
        questions.record(game, answers, then)

    def preview(answers: questions.Answers) -> None:
        if answers:  # else another phone has done it
            change = _change(game.match, events.CheckAmulets(events.on_values(answers)))
            _show(game.session, [change], Do(accept, answers), 1)

    questions.ask_unknown(game, values, preview)


def _show(session: Session, changes: Sequence[_Change], accept: Do, shown: int) -> None:
    session.open(Do(_sheet, session, changes, accept, shown))


def _sheet(session: Session, changes: Sequence[_Change], accept: Do, shown: int) -> Sheet:
    new_winners = sum(bool(change.new_winner) for change in changes)
    effect = Plural("{n} game gets another winner.", "{n} games get another winner.", new_winners)
    more = Do(_show, session, changes, accept, shown + 5 * AT_A_TIME)
    return Sheet(
        Message("With your deck's amulets"),
        [
            strong(effect if new_winners else Message("No winner changes."), 15),
            *map(_game, changes[: new_winners + shown]),
            row(button(Message("Show more"), more)) if changes[new_winners + shown :] else None,
        ],
        [
            row(
                button(Message("Cancel"), Do(session.close)),
                button(Message("Rescore"), accept, theme.PRIMARY),
            )
        ],
    )


@widget
def _game(change: _Change) -> ft.Control:
    before, after, winner = change.before, change.after, change.new_winner
    lines: list[OptionalControl] = [note(Message("Not finished"))]
    if before and after:
        lines = [
            strong(winner, 14.5) if winner else None,
            text(Message("Now: {totals}", totals=_totals(before, after.order)), 14, theme.MUTED),
            text(Message("Rescored: {totals}", totals=_totals(after, after.order)), 14),
        ]
    face = column(text(change.heading, 12.5, theme.MUTED), *lines, gap=2)
    return panel(face, theme.Look(theme.PANEL, theme.INK, theme.GOLD if winner else theme.LINE))


def _totals(result: Result, seats: Sequence[int]) -> Message:
    return Joined(", ", (Verbatim(f"{result.names[s]} {result.placings[s].score}") for s in seats))
