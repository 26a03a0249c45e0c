"""A game that was played without the app, of which only the totals or the winners are known."""

from dataclasses import dataclass, replace
from typing import Any, TypeGuard

from companion.games.match import AnyMatch, Match
from companion.games.messages import Message
from companion.games.rules import Placing, Result, Rules, Seat, ranks, require
from companion.games.words import who_wins

HIGHEST_TOTAL = 999


@dataclass(frozen=True)
class Outcome:
    """As an event, it replaces the outcome that was logged."""

    totals: tuple[int, ...] = ()  # by seat
    winners: tuple[Seat, ...] = ()  # beside totals, needed only where a tie was broken


@dataclass(frozen=True)
class Logged:
    """The set-up. It holds the first outcome, so that no Undo can leave the game without one."""

    result: Outcome
    start: Seat = 0  # not known, and never shown


@dataclass(frozen=True)
class State:
    names: tuple[str, ...]
    outcome: Outcome

    @property
    def message(self) -> Message:
        return who_wins(_result(self).winners)


def is_logged(match: AnyMatch) -> TypeGuard[Match[Logged, State, Outcome]]:
    return isinstance(match.setup, Logged)


def score_of(match: AnyMatch, placing: Placing) -> int | None:
    """None where only the winners were logged."""
    return None if is_logged(match) and not match.state.outcome.totals else placing.score


def rules_for(game: Rules[Any, Any, Any], setup: Any) -> Rules[Any, Any, Any]:
    """The rules that read `setup`, a set-up of `game` as it is written."""
    return logged_rules(game) if isinstance(setup, dict) and "result" in setup else game


def logged_rules(game: Rules[Any, Any, Any]) -> Rules[Logged, State, Outcome]:
    def apply(state: State, outcome: Outcome) -> State:
        totals, winners = outcome.totals, outcome.winners
        require(totals or winners, "Say who won.")
        require(
            game.has_points or not totals, "{game} has a winner, but no totals.", game=game.title
        )
        require(len(totals) in (0, len(state.names)), "Give a total for everyone, or for no one.")
        require(
            all(0 <= total <= HIGHEST_TOTAL for total in totals),
            "A total is from 0 to {limit}.",
            limit=HIGHEST_TOTAL,
        )
        require(
            not totals or all(totals[seat] == max(totals) for seat in winners),
            "A winner must have the highest total.",
        )
        return replace(state, outcome=outcome)

    return Rules(
        key=game.key,
        title=game.title,
        bgg_id=game.bgg_id,
        players=game.players,
        score_words=game.score_words,
        has_points=game.has_points,
        setup=Logged,
        events={"result": Outcome},
        begin=lambda names, setup: apply(State(names, Outcome()), setup.result),
        apply=apply,
        describe=lambda _before, _event, after: Message("Corrected: {result}", result=after),
        is_over=lambda _: True,
        result=_result,
        progress=lambda state: state,
        progress_type=State,
    )


def _result(state: State) -> Result:
    totals = state.outcome.totals or (0,) * len(state.names)
    merits = [(total, seat in state.outcome.winners) for seat, total in enumerate(totals)]
    placings = tuple(map(Placing, ranks(merits), totals))
    return Result(state.names, placings, Message("logged afterwards"))
