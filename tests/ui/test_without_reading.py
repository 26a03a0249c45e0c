"""A child who cannot read plays whole games of Gigamon."""

import random

import flet as ft
import pytest

from companion.games.gigamon import RULES, Setup, TileSet, events
from companion.games.messages import Message
from companion.launch import ASSETS
from companion.ui.gigamon import pieces, walk_through
from companion.ui.kit.buttons import button
from tests.ui.headless import children

# These lead away from the game, or back through it.
NOT_MOVES = ("Back", "Menu", "Undo", "Redo", "Turn the sound", "Dismiss", "How to play")


def pictures(control):
    if isinstance(control, ft.Image):
        assert (ASSETS / control.src).is_file()
        return [control.src]
    if isinstance(control, ft.Icon):
        return [control.icon]
    return [picture for child in children(control) for picture in pictures(child)]


def keys_by_picture(phone):
    looks = {name: tuple(pictures(key)) for name, key in phone.buttons.items()}
    assert all(looks.values()), f"Only words on {[n for n, look in looks.items() if not look]}"
    assert len(set(looks.values())) == len(looks), f"Two keys look alike: {looks}"
    return [name for name in looks if not name.startswith(NOT_MOVES)]


def finished(store, names, setup):
    match = store.matches.start(RULES, names, setup)
    boards = tuple(events.FinalBoard(elemons=seat) for seat in match.seats)
    store.matches.record(match.id, events.FinishNow(boards))
    return f"/game/{match.id}"


@pytest.mark.parametrize(
    ("names", "setup"),
    [
        (["Ann", "Ben", "Cleo"], Setup(covered=True)),
        (["Ann", "Ben", "Cleo", "Dev"], Setup(tiles=TileSet.POLYMON)),
    ],
)
def test_whole_games_from_rematch_to_the_winner(store, join, names, setup):
    phone, dice, seen = join(route=finished(store, names, setup)), random.Random(5), set()
    wanted = {f"emblems/effects/{kind}.webp" for kind in setup.tiles.kinds}
    for _ in range(3):
        assert pictures(phone.button("Rematch"))
        phone.tap("Rematch")
        game = phone.session.game
        while not game.is_over:
            assert phone.taps < 600
            keys, shown = keys_by_picture(phone), set(pictures(phone.page))
            seen |= shown
            if game.table.firing and not phone.session.sheet:
                assert f"emblems/effects/{game.table.firing}.webp" in shown
            if game.celebration.moment:
                keys = [key for key in keys if key.endswith("Tap to go on")]
            weights = [0.1 if "'s board" in key or "Peek" in key else 1 for key in keys]
            phone.tap(*dice.choices(keys, weights))
        winners = [game.avatars[names.index(name)] for name in game.match.result.winners]
        while game.celebration.moment:
            [cover] = [key for key in phone.buttons if key.endswith("Tap to go on")]
            phone.tap(cover)
        assert {f"emblems/avatars/{face}.webp" for face in winners} <= set(pictures(phone.page))
        if wanted <= seen:
            break
    assert wanted <= seen


def test_a_key_with_only_words_is_found(monkeypatch, gigamon):
    monkeypatch.setattr(
        pieces, "sign_button", lambda *given, **_: button(Message("Done"), given[2])
    )
    gigamon.tap("Pair of Lavamon")
    with pytest.raises(AssertionError, match="Only words"):
        keys_by_picture(gigamon)


def test_the_walk_through_is_offered_once_and_stays_in_the_menu(gigamon):
    title = "How to play, in pictures"
    gigamon.tap(title)
    shown = set(pictures(gigamon.page))
    while "Next picture" in keys_by_picture(gigamon):
        gigamon.tap("Next picture")
        shown |= set(pictures(gigamon.page))
    assert {f"emblems/how-to-play/lavamon/{page}.webp" for page in walk_through.PAGES} < shown
    gigamon.tap("Done", "No pair", "Undo…")
    assert title not in gigamon.buttons
    gigamon.tap("Back", "New game of Gigamon", "Start game")
    assert title not in gigamon.buttons
    gigamon.tap("Menu", title)
    assert "Lay out nine tiles" in gigamon.words()


def test_the_walk_through_shows_the_tiles_of_the_set_in_play(store, join):
    match = store.matches.start(RULES, ["Ann", "Ben"], Setup(tiles=TileSet.POLYMON))
    phone, shown = join(route=f"/game/{match.id}"), set()
    for key in ("How to play…", *["Next picture"] * 6):
        phone.tap(key)
        shown |= {str(picture) for picture in pictures(phone.page)}
    wanted = {f"emblems/how-to-play/polymon/{page}.webp" for page in walk_through.PAGES}
    assert {picture for picture in shown if "how-to-play" in picture} == wanted
    flips = ASSETS.glob("emblems/how-to-play/*/flip.webp")
    assert len({path.read_bytes() for path in flips}) == len(TileSet)


def test_five_faces_rate_on_the_scale_to_ten(store, join):
    phone = join(route=finished(store, ["Ann", "Ben"], Setup()))
    assert pictures(phone.button("Rate the game"))
    phone.tap("Rate the game", "Ben's rating…")
    players = ["Ann's rating: none", "Ben's rating: none"]
    assert sorted(keys_by_picture(phone)) == [
        *players,
        "Close",
        *(f"Rate {n}" for n in (10, 2, 4, 6, 8)),
    ]
    phone.tap("Rate 8", "Rate the game…")
    assert phone.session.game.match.ratings == {1: 8}
    assert "emblems/ratings/4.webp" in pictures(phone.button("Ben's rating: 8"))
