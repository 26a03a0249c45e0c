"""Every address in the app: its parent, who may enter, and what happens on the way."""

from collections.abc import Callable

from companion.games import GAMES
from companion.games.logged import is_logged
from companion.ui.game_screens import SCREENS
from companion.ui.gargon.demo import screen as demo
from companion.ui.gargon.learning import screen as learning
from companion.ui.kit.frame import Frame
from companion.ui.pages import guests, home, invite, rules
from companion.ui.pages.links import receiving, scan
from companion.ui.pages.match import game, log, share
from companion.ui.pages.new_game import past_game, setup
from companion.ui.pages.results import (
    deleted,
    duplicates,
    history,
    importing,
    players,
    records,
    series,
)
from companion.ui.pages.settings import damaged, device_check, settings_page, two_versions
from companion.ui.shell.router import Route
from companion.ui.shell.session import Session


def _host(session: Session, *_: str) -> bool:
    return session.client.is_host


def _host_with_game(session: Session, game_name: str) -> bool:
    return session.client.is_host and game_name in GAMES


def _host_scoring(session: Session, game_name: str) -> bool:
    return _host_with_game(session, game_name) and SCREENS[game_name].can_score_only


def _has_own_page(session: Session, game_name: str) -> bool:
    return _host_with_game(session, game_name) and bool(SCREENS[game_name].settings_page(session))


def _enter_games_own(session: Session, game_name: str) -> None:
    game.close(session)
    if page := SCREENS[game_name].settings_page(session):
        page.update()


def _draw_games_own(session: Session, game_name: str) -> Frame:
    page = SCREENS[game_name].settings_page(session)
    assert page
    return page.draw()


def _at_table(session: Session, match_id: str, *_: str) -> bool:
    return session.client.is_host or session.shared.playing() == match_id


def _tracked(session: Session, match_id: str) -> bool:
    return _at_table(session, match_id) and not is_logged(session.store.matches.get(match_id))


def _at_gargon(session: Session, match_id: str, *_: str) -> bool:
    matches = session.store.matches
    return _at_table(session, match_id) and matches.get(match_id).rules.kind == "gargon"


def _lesson(address: str, admits: Callable[..., bool], update: Callable[..., None]) -> list[Route]:
    return [
        Route(pattern, learning.page, learning.parent, admits, update=update, leave=learning.leave)
        for pattern in (address, f"{address}/*")
    ]


def _waiting_guest(session: Session) -> bool:
    return not session.client.is_host and session.shared.playing() is None


def _match(_session: Session, match_id: str, *_: str) -> str:
    return f"/game/{match_id}"


def fallback(session: Session) -> str:
    if session.client.is_host:
        return "/" if session.store.is_open else "/damaged"
    playing = session.shared.playing()
    return f"/game/{playing}" if playing else "/waiting"


ROUTES = (
    Route("/", home.page, None, _host, enter=home.enter),
    Route("/waiting", guests.waiting, None, _waiting_guest, enter=game.close),
    Route("/new/*", setup.page, "/", _host_with_game, enter=setup.enter, update=setup.update),
    Route(
        "/score/*", setup.scoring_page, "/", _host_scoring, enter=game.close, update=setup.update
    ),
    Route("/demo", demo.page, "/", _host, enter=demo.enter, leave=demo.leave),
    Route("/past", past_game.page, "/history", _host, enter=history.enter, update=past_game.update),
    *_lesson("/learn/gargon", _host, game.close),
    Route("/rules/*", rules.page, "/", _host_with_game, enter=game.close),
    Route("/history", history.page, "/", _host, enter=history.enter, update=history.update),
    Route("/history/deleted", deleted.page, "/history", _host, enter=deleted.enter),
    Route("/history/duplicates", duplicates.page, "/history", _host, enter=game.close),
    Route("/history/import", importing.page, "/history", _host, enter=importing.enter),
    Route("/history/scan", scan.page, "/history", _host, enter=scan.enter),
    *(
        Route(f"/keep{rest}", receiving.page, "/", _host, enter=receiving.enter)
        for rest in ("/*/*", "/*", "")  # the last two are links that were cut short
    ),
    Route("/series/*", series.page, series.parent, _host, enter=series.enter),
    Route("/records", records.page, "/", _host, enter=records.enter),
    Route("/players", players.everyone, "/", _host, enter=game.close),
    Route("/players/*", players.one, "/players", _host, enter=game.close),
    Route("/settings", settings_page.page, "/", _host, enter=game.close),
    Route("/settings/versions", two_versions.page, "/settings", _host, enter=game.close),
    Route("/settings/check", device_check.page, "/settings", _host, enter=game.close),
    Route("/settings/game/*", _draw_games_own, "/settings", _has_own_page, enter=_enter_games_own),
    Route("/damaged", damaged.page, damaged.parent, damaged.admits, enter=game.close),
    Route("/invite", invite.page, "/", _host, enter=game.close),
    Route("/game/*", game.page, game.parent, _at_table, update=game.update),
    *_lesson("/game/*/learn", _at_gargon, learning.update_in_game),
    Route("/game/*/rules", rules.of_match, _match, _tracked, update=game.update),
    Route("/game/*/series", series.guests_page, _match, _tracked, update=game.update),
    Route("/game/*/log", log.page, _match, _tracked, enter=log.enter, update=game.update),
    Route("/game/*/share", share.page, _match, _at_table, update=share.update),
    Route("/game/*/*", game.page, _match, _at_table, update=game.update, leave=game.leave_subpage),
)
