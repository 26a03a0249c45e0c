"""Redraws docs/images from the running app: python -m docs.screenshots"""

import io
import json
import random
import tempfile
from datetime import timedelta
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from companion.exchange import links
from companion.exchange.game_file import read_game
from companion.games.gargon import RULES, Setup, events
from companion.games.logged import Outcome
from companion.games.match import now
from companion.storage import Store
from docs.film import ROUNDS, film
from tests.browser.driver import ROOT, Host, Phone, fake_camera, launch
from tests.ui import follower
from tests.vision.drawing import in_rows, jpeg
from vision import Photo

SCALE, GAP = 1.5, 24


def prepare(folder):
    """Stores the examples, stopped at telling moments, and returns their addresses."""
    addresses = {
        "deck": "/settings/game/gargon",
        "faces": "/new/gigamon",
        "lesson": "/learn/gargon",
    }
    with Store(folder) as store:
        for name, example, stop, nth in [
            ("summary", "gargon", None, 0),
            ("winner", "gigamon-lavamon", None, 0),
            ("trade", "gigamon-lavamon", "trade", 1),
        ]:
            game = json.loads((ROOT / f"examples/{example}.json").read_text()) | {"id": name}
            if example == "gargon":
                game["setup"] = {"amulets": {"confirmed": True}}
            if stop:
                at = [n for n, event in enumerate(game["events"]) if event["type"] == stop][nth]
                game["events"] = game["events"][: at + (stop != "trade")]
            store.restore(json.dumps(game).encode())
            addresses[name] = f"/game/{name}"
        drawn = read_game(json.loads((ROUNDS / "game0.json").read_text()))
        addresses["rounds"] = f"/game/{store.matches.start(RULES, drawn.names, drawn.setup).id}"
        four = store.matches.start(RULES, ["Ann", "Ben", "Cleo", "Dev"], Setup(score_only=True))
        store.matches.record(four.id, events.CheckAmulets(events.on_values({2: 4})))
        addresses["table"] = f"/game/{four.id}"
    return addresses


def save(name, screens):
    width, height = screens[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(screens) - GAP, height))
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), 30, 255)
    for index, screen in enumerate(screens):
        ImageDraw.Draw(screen).rounded_rectangle((0, 0, width - 1, height - 1), 30, None, "#999", 2)
        sheet.paste(screen, (index * (width + GAP), 0), corners)
    sheet.save(ROOT / f"docs/images/{name}.webp", quality=88)


def main(folder, playwright):
    addresses, host = prepare(folder), Host(folder)
    # The fake camera counts as a front one, whose preview is mirrored.
    camera = fake_camera(folder, jpeg(Photo(in_rows().pixels[:, ::-1])))
    phone = Phone(launch(playwright, *camera), device_scale_factor=SCALE, permissions=["camera"])

    def screen(*taps, of=None, dark=False, after_ms=3000):
        phone.page.emulate_media(color_scheme="dark" if dark else "light")
        if of:
            phone.open(host.link + addresses[of])
        phone.tap(*taps)
        phone.page.mouse.move(0, 0)
        phone.page.evaluate("document.activeElement.blur()")
        phone.page.wait_for_timeout(after_ms)
        return Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB")

    try:
        summary = screen(of="summary")
        screen(of="rounds", after_ms=0)
        seats, battles, change = [], None, None
        rounds = follower.rounds_of(json.loads((ROUNDS / "game0.json").read_text())["events"])
        for photo, round in zip(sorted(ROUNDS.glob("*.jpg"))[:5], rounds, strict=False):
            phone.tap("Photo")
            phone.pick("Pick a photo", photo)
            phone.sees("Add a card" if seats else "Who laid")
            seats = seats or [screen()]
            follower.name_players(phone, round)
            if round.laid.total() > 5:
                battles, change = screen(), screen("{}'s {}, …".format(*next(iter(round.laid))))
                phone.tap("It is right")
            follower.confirm(phone, round)
        tracker, pad = (
            screen(),
            screen("Tap the cards", *next(filter(None, rounds[5].turns.values()))),
        )
        save("round", [*seats, battles, change, tracker])
        phone.tap("Back")
        whites = (
            "3 cards",
            "7 amulets",
            "2 cards with a zero",
            "4 amulets",
            "0 cards",
            "1 card",
            "5 amulets",
        )
        tally = screen(
            "Back", "Score a finished game of Gargon…", "Enter by hand", *whites, "4 cards"
        )
        reveal = screen(
            "Replay the reveal", "Next colour", "Next colour", of="summary", after_ms=4500
        )
        screen("Skip", after_ms=0)
        save("gargon", [tracker, battles, pad, tally, reveal, summary])
        screen("Photo", of="table", after_ms=0)
        phone.pick("Pick a photo", ROOT / "tests/vision/scenes/table.jpg")
        review, pile = screen("These are Ann's cards"), screen("Ann's pile…")
        card = screen("Read red 7…")
        amulets = screen("Close", "Back to the table", "Confirm…")
        save("camera", [review, pile, card, amulets])
        layout = screen(of="deck")
        phone.tap("Take photo")
        phone.sees("Tap a card")
        save("deck", [layout, screen(), screen("Read violet 2…")])
        steps = [
            screen(of="lesson"),
            screen("Next", "Next"),
            screen("green, green and red", "Next"),
        ]
        steps += [
            screen("red, red and green", "Next", "Fox: 15"),
            screen("Player aid", of="rounds"),
        ]
        save("learning", steps)
        winner, faces = screen(of="winner"), screen("Ann", "New player…", of="faces")
        table, effect = screen(of="trade", dark=True), screen("Pair of Furrymon")
        summoning = screen("Undo…", "Cleo trades three Zapmon", after_ms=1700)
        save("gigamon", [faces, table, effect, summoning, winner])
    finally:
        host.kill()


def prepare_evening(folder):
    """Some months of games, the last three of them tonight."""
    dice, names = random.Random(5), ["Ann", "Ben", "Cleo", "Dev"]
    with Store(folder) as store:
        games = []
        for hours in [*range(2000, 0, -170), 3, 2, 1]:
            totals = Outcome(tuple(dice.randint(22, 68) for _ in names))
            games.append(
                store.matches.log_past(RULES, names, totals, now() - timedelta(hours=hours)).id
            )
            store.matches.set_place(games[-1], dice.choice(["Ann's kitchen", "The club"]))
        for game in games[-2:]:
            store.series.go_on(game, games[-3])
        store.matches.set_note(games[-2], "Both red zeros in the last round!")


def evening(folder, playwright):
    prepare_evening(folder)
    host, screens = Host(folder), []
    try:
        phone = Phone(launch(playwright), host.link, device_scale_factor=SCALE)
        for taps in [
            ["Gargon tonight…"],
            ["Back", "History"],
            ["Records"],
            ["Games", "Log a past game", "Add Ann", "Add Ben", "Add Cleo", "Ben won"],
        ]:
            phone.tap(*taps)
            phone.page.wait_for_timeout(1500)
            screens.append(Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB"))
        save("evening", screens)
    finally:
        host.kill()


def sharing(folder, playwright):
    game = json.loads((ROOT / "examples/gargon.json").read_text())
    with Store(folder / "giver") as store:
        store.restore(json.dumps(game | {"setup": {"amulets": {"confirmed": True}}}).encode())
        [match] = store.matches.every()
        link = links.fragment(store.links.written([match.id]))
    host, screens = Host(folder / "friend"), []

    def screen():
        phone.page.wait_for_timeout(1500)
        screens.append(Image.open(io.BytesIO(phone.page.screenshot())).convert("RGB"))

    try:
        phone = Phone(launch(playwright), host.link + link, device_scale_factor=SCALE)
        screen()
        phone.tap("Keep in History", "To a friend's phone")
        screen()
        phone.tap("Close", "Back", "History")
        phone.pick("Import", ROOT / "examples/past-plays.csv")
        phone.sees("Who is who")
        screen()
        save("sharing", [screens[1], screens[0], screens[2]])
    finally:
        host.kill()


if __name__ == "__main__":
    for draw in (main, evening, sharing, film):
        with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
            draw(Path(folder), playwright)
