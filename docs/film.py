"""The README's moving picture: a round from the camera, and the reveal."""

import io
import json
import time

from PIL import Image, ImageDraw

from companion.exchange.game_file import read_game
from companion.games.gargon import RULES
from companion.storage import Store
from tests.browser.driver import ROOT, Host, Phone, launch
from tests.browser.video import Video, with_hand
from tests.ui import follower

ROUNDS = ROOT / "tests/vision/scenes/rounds"
SIZE, FILMED_ROUND, FRAMES_A_SECOND = (360, 680), 4, 8


class Film:
    def __init__(self, phone):
        self.phone, self.frames, self.durations = phone, [], []

    def hold(self, ms):
        self.frames.append(Image.open(io.BytesIO(self.phone.page.screenshot())).convert("RGB"))
        self.durations.append(ms)

    def run(self, seconds, speed=1):
        end = time.monotonic() + seconds
        while (began := time.monotonic()) < end:
            self.hold(0)
            time.sleep(max(0, began + speed / FRAMES_A_SECOND - time.monotonic()))
            self.durations[-1] = round(1000 * (time.monotonic() - began) / speed)

    def tap(self, name):
        """A ring shows where."""
        x, y = self.phone.place_of(name)
        self.hold(400)
        ring = (x - 22, y - 22, x + 22, y + 22)
        ImageDraw.Draw(self.frames[-1], "RGBA").ellipse(ring, "#ffffff70", "#f5c044", 4)
        self.phone.tap(name)
        self.phone.page.mouse.move(0, 0)

    def save(self, path):
        for frame in self.frames:
            ImageDraw.Draw(frame).rectangle((0, 0, SIZE[0] - 1, SIZE[1] - 1), None, "#999")
        first, *rest = self.frames
        first.save(path, save_all=True, append_images=rest, duration=self.durations, quality=80)


def film(folder, playwright):
    file = json.loads((ROUNDS / "game0.json").read_text())
    game, photos = read_game(file), sorted(ROUNDS.glob("*.jpg"))
    with Store(folder) as store:
        match = store.matches.start(RULES, game.names, game.setup)
    video, host = Video(folder, with_hand(photos[FILMED_ROUND])), Host(folder)
    try:
        browser = launch(playwright, *video.arguments)
        phone = Phone(browser, f"{host.link}/game/{match.id}", SIZE, permissions=["camera"])
        made = Film(phone)
        for number, round in enumerate(follower.rounds_of(file["events"])):
            if number == FILMED_ROUND:
                _round(made, video, photos[number], round)
            else:
                follower.tap_in(phone, round)
                follower.confirm(phone, round)
        _reveal(made)
        made.save(ROOT / "docs/images/a-game.webp")
    finally:
        host.kill()


def _round(made, video, photo, round):
    phone = made.phone
    phone.page.wait_for_timeout(1000)
    made.hold(1200)
    made.tap("Photo")
    phone.sees("Take photo")
    phone.page.wait_for_timeout(1000)
    video.show(photo)
    phone.page.wait_for_timeout(400)
    made.hold(1800)
    phone.sees("Who laid")
    follower.name_players(phone, round)
    phone.page.mouse.move(0, 0)
    phone.page.wait_for_timeout(1000)
    made.hold(2400)
    made.tap("Confirm")
    phone.page.wait_for_timeout(1000)
    made.hold(1600)


def _reveal(made):
    made.phone.tap("These are all the won cards…")
    while "And the winner is…" not in made.phone.button_names():
        made.run(3.4, speed=2)
        made.phone.tap("Next colour")
    made.run(3.4, speed=2)
    made.tap("And the winner is…")
    made.run(2)
    made.hold(2500)
