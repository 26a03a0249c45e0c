"""Starting a game: from its set-up, or as the last one again."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from companion.games import GAMES
from companion.games.logged import is_logged
from companion.games.match import AnyMatch, now
from companion.games.messages import Message
from companion.storage.matches import Missing
from companion.storage.series import is_tonight
from companion.ui.game_screens import SCREENS, open_game
from companion.ui.kit.actions import Do
from companion.ui.pages.match import game
from companion.ui.pages.new_game import seats
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Rematch, Seating

JUST_LEFT = timedelta(minutes=10)


def score(session: Session, game_name: str, seating: Seating, by_photo: bool) -> AnyMatch:
    match = start(session, game_name, seating, score_only=True)
    if by_photo:
        game.update(session, match.id)
        open_game(session).open_camera()
    return match


def start(session: Session, game_name: str, seating: Seating, score_only: bool = False) -> AnyMatch:
    if seating.typing.text.strip():
        seats.add_typed(session, game_name, seating)
    chosen: Any = SCREENS[game_name].setup(session, seating) or GAMES[game_name].setup()
    setup = replace(
        chosen, start=first_seat(seating), **({"score_only": True} if score_only else {})
    )
    left = None if seating.after else _left_unscored(session, game_name, seating.names, setup)
    match = left or session.store.matches.start(GAMES[game_name], seating.names, setup)
    if seating.after:
        with suppress(Missing):  # deleted meanwhile
            session.store.series.go_on(match.id, seating.after)
    session.view.seatings.pop(game_name, None)
    session.go(f"/game/{match.id}")
    return match


def _left_unscored(
    session: Session, game_name: str, names: list[str], setup: Any
) -> AnyMatch | None:
    """Coming back to score the same table leaves no empty game behind."""
    last_id = session.store.history.latest(game_name)
    last = session.store.matches.get(last_id) if last_id else None
    if not (last and last.is_only_scored) or now() - last.started > JUST_LEFT:
        return None
    same = list(last.names) == names and replace(last.setup, start=setup.start) == setup
    return last if same and not (last.entries or session.store.matches.can_redo(last.id)) else None


def rematch(session: Session, match: AnyMatch) -> None:
    """The same table again. It continues the series, unless that was another evening's."""
    series = session.store.series.around(match.id)
    if is_tonight(match.ended or match.started) or (series and series.is_tonight):
        next_game(session, match.id)
        return
    new = _again(session, match, _next_seating(match))
    session.state.at(new.id).write(Rematch(may_follow=True))
    if series:
        go_on = Do(session.store.series.go_on, new.id, match.id)
        session.tell(Message("A new evening begins."), Message("Continue the series"), go_on)


def next_game(session: Session, match_id: str) -> None:
    """The same table again, in this game's series. Another window may have begun it already."""
    store = session.store
    match, series = store.matches.get(match_id), store.series.around(match_id)
    last = store.matches.get(series.games[-1].id) if series else match
    if last.result is None:
        session.go(f"/game/{last.id}")
    elif is_logged(match):  # it has no set-up to repeat
        change_players(session, match_id)
    else:
        seating = _next_seating(match)
        seating.after = match_id
        _again(session, match, seating)


def change_players(session: Session, match_id: str) -> None:
    """Sets up the next game of this one's series."""
    match = session.store.matches.get(match_id)
    seating = session.view.seatings[match.rules.key] = _next_seating(match)
    seating.after = match_id
    session.go(f"/{'score' if match.is_only_scored else 'new'}/{match.rules.key}")


def _next_seating(match: AnyMatch) -> Seating:
    """The next player starts."""
    seating = SCREENS[match.rules.key].seat(None if is_logged(match) else match)
    seating.names = list(match.names)
    seating.first = match.names[(match.first + 1) % len(match.names)]
    return seating


def _again(session: Session, match: AnyMatch, seating: Seating) -> AnyMatch:
    """In the same way as `match`. One that is only scored offers to be followed instead."""
    name, screens = match.rules.key, SCREENS[match.rules.key]
    if not match.is_only_scored:
        return start(session, name, seating)
    return score(session, name, seating, screens.has_camera() and screens.was_photographed(match))


def first_seat(seating: Seating) -> int:
    return seating.names.index(seating.first) if seating.first in seating.names else 0
