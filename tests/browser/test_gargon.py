import json

import cv2
import numpy as np

from companion.exchange.results import bg_stats_link
from companion.games.gargon import RULES, Amulets, Setup
from companion.games.gargon.preferences import GargonPreferences
from tests.browser.driver import ROOT
from tests.ui.truthful_table import counted

PLAYERS = ("Ann", "Ben", "Cleo")


def test_a_tracked_game_with_a_reload_and_a_dropped_socket(serve, join):
    phone = join(paints=True)  # one game in which every frame is painted
    phone.page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(...a) { super(...a); window.lastSocket = this; }
        }"""
    )
    phone.open(serve().link)
    phone.tap("New game of Gargon")
    phone.seat(*PLAYERS, "Dev", "Eli")
    phone.tap("Start game", "Left pile…", "Draw 3 left", "Draw 2 right", "Ann's cards…")
    phone.tap("white 1", "blue 4", "blue 0", "Ben's cards…", "white 9", "Done")
    phone.sees("Ann's cards: 3 cards; white 1 card, 5 amulets, +5", "blue 2 cards, 1 zero, +10")
    phone.tap("Points need the amulets", "3 amulets", "2 amulets")
    phone.sees("Ann's cards: 26 points; white 1 card, 5 amulets, +5")
    phone.tap("Next round", "Undo: Round 2: Ben starts")
    phone.sees("Round 1, Ann starts")

    phone.reload()
    phone.tap("Redo")
    phone.sees("Round 2, Ben starts", "Left pile: 23 cards", "Right pile: 24 cards")

    with phone.page.expect_navigation():
        phone.page.evaluate("lastSocket.close()")
    phone.wake()
    left = 23
    for round, drawn in enumerate([(3, 2, 3), (2, 3, 2), (3, 2, 3)], 2):
        phone.sees(f"Round {round},")
        for count in drawn:
            phone.tap(f"Draw {count} left")
            left -= count
            phone.sees(f"Left pile: {left} card")
        if left:
            phone.tap("Next round")
    phone.sees("Last round, Dev starts round 4. A pile is empty.")
    phone.tap("Score the game", "Player Eli…", "violet 2", "Result", "Score anyway", "4 amulets")
    phone.sees("Ann wins", "26 points, 12 ahead", "Eli, second, 14 points", "Dev, fourth, 0 points")
    phone.sees("most blue cards: 2 against 0", "tied for most white cards: 1 each")
    phone.tap("Rematch")
    phone.sees("Round 1, Ben starts", "Left pile: 26 cards")


def test_a_score_only_game_takes_few_taps_either_way(serve, join, store):
    store.preferences.write(GargonPreferences(Amulets(confirmed=True)))
    match = store.matches.start(RULES, PLAYERS, Setup(score_only=True))
    phone = join(f"{serve().link}/game/{match.id}")
    rows = [line.split(",") for line in (ROOT / "examples/gargon-sheet.csv").read_text().split()]
    tallies = {(name, colour): counts for name, colour, *counts in rows[1:]}
    for colour in ("white", "blue", "violet", "red", "yellow", "green"):
        for name in PLAYERS:
            phone.sees(f"How many {colour} cards?")
            cards, amulets, zeros = map(int, tallies.get((name, colour), "000"))
            phone.tap(*[f"{counted(zeros, 'zero')}: off"] * bool(zeros), counted(cards, "card"))
            phone.tap(*[counted(amulets, "amulet")] * (cards > zeros))
    phone.tap("Show the result")
    phone.sees("Ben wins", "Ben, first, 58 points", "Ann, second, 37 points")
    phone.sees("Cleo, third, 35 points")
    assert "provisional" not in phone.words()
    assert phone.taps <= 2 * len(PLAYERS) * 6 + 1

    phone.tap("Rematch")
    piles = {
        "Ann": ["white 1", "white 0", "blue 12", "red 3", "red 4", "green 15"],
        "Ben": ["white 2", "blue 1", "blue 5", "violet 7", "yellow 13", "green 6"],
        "Cleo": ["white 14", "violet 8", "violet 9", "red 1", "yellow 10", "yellow 11"],
    }
    phone.taps = 0
    phone.tap("Cards")
    for name, cards in piles.items():
        phone.tap(*cards, f"{name}'s cards are in")
    phone.tap("Start the reveal")
    assert phone.taps <= 1.5 * 18
    phone.sees("White: Ann 20, now 20 points")
    phone.tap(*["Next colour"] * 5, "And the winner is…")
    phone.sees("Ann wins", "43 points, 11 ahead")


def test_a_refereed_round_takes_few_taps_and_survives_a_restart(serve, join, store):
    store.preferences.write(GargonPreferences(Setup().amulets))
    match = store.matches.start(RULES, [*PLAYERS, "Dev"], Setup())
    host = serve()
    phone = join(f"{host.link}/game/{match.id}")
    phone.tap("New to the game?…", "Lay red", "Lay blue", "That's all")
    phone.sees("Ben lays or passes", "Pattern: two different colours")
    phone.tap("Lay red", "Lay green")
    phone.sees("Cleo lays or passes")
    phone.tap("Pass and draw 2 right")
    phone.sees("Dev lays or passes", "Why not white?")

    host.kill()
    phone.sees("Out of touch")
    with phone.page.expect_navigation():
        host.start()
    phone.wake()

    phone.tap("Lay blue", "Lay red")
    phone.tap("Show red 11", "Show blue 3", "Show red 7", "Show green 0", "Show blue 9")
    phone.tap("Show red 2", "Fight all at once")
    phone.sees("Ann keeps the 11", "Ben discards the 7, draws 1. Beaten by the 11.")
    for name in ("Ben", "Dev", "Ann"):
        phone.sees(f"{name} draws a replacement")
        phone.tap("Replace from the left pile")
    phone.tap("Next round")
    phone.sees("Round 2, Ben starts, left pile 28, right pile 29", "12 in hand")
    laid, drawn = 6, 5
    assert phone.taps <= 2 * laid + drawn + 5
    table = store.matches.get(match.id).state
    assert [str(card) for seat in range(4) for card in table.cards(seat)] == [
        *("red 11", "green 0", "blue 9")
    ]


def test_sharing_and_backups_arrive_as_downloads(serve, join, store):
    phone = join(serve().link)
    phone.tap("Settings")
    phone.pick("Restore from a file", ROOT / "examples/gargon.json")
    phone.sees("1 game added")
    phone.tap("Close")
    assert len(json.loads(phone.download("Save a backup"))["games"]) == 1
    phone.tap("Dismiss", "Back", "History", "Dev wins…", "Share")
    assert b"1. Dev: 55 points" in phone.download("Share text")
    picture = cv2.imdecode(np.frombuffer(phone.download("Share picture"), np.uint8), 1)
    assert picture.shape[1] > 1000
    assert picture.std() > 40
    phone.tap("Send to BG Stats")
    phone.sees("QR code for BG Stats")
    match = next(store.matches.every())
    assert phone.scan_code() == bg_stats_link(match, match.result)
