"""Whole games of Gargon from set-up to summary, with the taps that a careful player needs.

python -m benchmarks.followed_games FOLDER [--way WAY] [--app APP] [--game N]

FOLDER is as `unseen_decks --kind games` draws it. APP is `headless`, or in Chromium `served` or
`published`; there a propped-up phone films a video, with hands and an empty table between rounds.
WAY is `picked`, `propped`, `tapped`, or in Chromium `shutter`, which times each round from the tap
on "Take photo" to the battles against one native core.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import cv2
from playwright.sync_api import sync_playwright
from pytest import MonkeyPatch

from benchmarks import players
from benchmarks.at_scale import CLOCK
from companion import reader
from companion.exchange.game_file import read_game
from companion.storage import Store
from tests.browser import alone, driver
from tests.browser.video import Video, with_hand
from tests.ui import follower
from tests.ui.live_camera import LiveCameras
from tests.ui.table import Table

AT_THE_ROUND = re.compile(r"Add a card|Who laid")


STOPWATCH = """() => { window.stopwatch = new Promise((stop) => {
    const host = document.querySelector('flt-semantics-host');
    addEventListener('pointerup', ({ timeStamp }) => new MutationObserver((_, watch) => {
        if (!/Add a card|Who laid/.test(host.innerHTML)) return;
        watch.disconnect();
        requestAnimationFrame(() => stop(performance.now() - timeStamp));
    }).observe(host, { subtree: true, childList: true }), { once: true, capture: true });
}); }"""


class Headless:
    def __init__(self, phone, cameras):
        self.phone, self._cameras = phone, cameras

    def start(self, names):
        self.phone.start("Gargon", *names)

    def pick(self, photo):
        self.phone.taps += 1  # "Pick a photo"
        self.phone.pick(photo)

    def film(self, photo):
        self._cameras.sees(self.phone, reader.open_photo(photo), looks=8)

    def look(self, _name):
        pass


class InChromium:
    def __init__(self, phone, video, pictures):
        self.phone, self._video, self._pictures = phone, video, pictures
        self._last, self.times = None, []

    def start(self, names):
        self.phone.tap("New game of Gargon")
        self.phone.seat(*names)
        self.phone.tap("Start game")

    def pick(self, photo):
        self.phone.pick("Pick a photo", photo)
        self._wait()

    def film(self, photo):
        """The round just confirmed, a hand and a bare table must open nothing."""
        bare = cv2.medianBlur(cv2.resize(cv2.imread(str(photo)), None, fx=0.05, fy=0.05), 21)
        self._video.play([(with_hand(self._last), 1), (self._last, 2)] if self._last else [])
        self._video.play([(bare, 2), (with_hand(bare, 0.3), 1)])
        assert not AT_THE_ROUND.search(self.phone.words()), self.phone.words()
        self._video.show(photo)
        self._last = photo
        self._wait()

    def shoot(self, photo):
        """The tap comes before the picture is steady, or the camera would shoot by itself."""
        self.phone.sees("Watching the table")
        self.phone.page.wait_for_timeout(4000)  # for its own look at the last round
        place = self.phone.place_of("Take photo")
        self._video.play([(photo, 0.55)])
        self.phone.page.evaluate(STOPWATCH)
        self.phone.touch(place)
        seconds = self.phone.page.evaluate("stopwatch") / 1000
        self.phone.page.wait_for_timeout(1500)
        cv2.setNumThreads(1)
        began = time.perf_counter()
        reader.scan_round(reader.open_photo(photo), ())
        self.times.append((seconds, time.perf_counter() - began))

    def _wait(self):
        self.phone.until(lambda: AT_THE_ROUND.search(self.phone.words()), "round")

    def look(self, name):
        if self._pictures:
            self.phone.until_still()
            self.phone.page.screenshot(path=self._pictures / f"{name}.png")


@contextmanager
def opened(app, folder, first_photo, pictures):
    if app == "headless":
        with Store(folder) as store, asyncio.Runner() as runner, MonkeyPatch.context() as patch:
            cameras, table = LiveCameras(patch), Table(runner.get_loop(), store, CLOCK)
            yield Headless(table.join(size=driver.PHONE), cameras)
            table.close()
        return
    with sync_playwright() as playwright:
        height, width = cv2.imread(str(first_photo)).shape[:2]
        dark = cv2.resize(cv2.imread(str(first_photo)), (8, 6))
        video = Video(folder, dark, (width & ~1, height & ~1))
        flags = (*video.arguments, "--use-fake-ui-for-media-stream")
        if app == "served":
            host = players.Host(folder)
            phone = players.Phone(driver.launch(playwright, *flags), host.link)
        else:
            publish = [sys.executable, "-m", "companion", "publish", folder / "site"]
            subprocess.run([*publish, "--base-url", alone.SUB_PATH], check=True)
            host = alone.FileHost(folder / "site")
            phone = players.OwnPhone(playwright, folder / "phone", *flags, link=host.link)
        try:
            yield InChromium(phone, video, pictures)
        finally:
            phone.close()
            host.kill() if app == "served" else host.stop()


def follow(app, file, photos, way):
    """What happened, and the taps of each round."""
    phone, rounds, happened, taps = app.phone, follower.rounds_of(file["events"]), Counter(), []
    app.start(file["players"])
    for number, (round, photo) in enumerate(zip(rounds, photos, strict=True), 1):
        before = phone.taps
        if way != "tapped" and round.laid:
            if way != "propped" or number == 1:
                phone.tap("Photo")
            if way == "propped" and number == 1:
                phone.tap("The phone is propped up: off")
            show = {"picked": "pick", "propped": "film", "shutter": "shoot"}[way]
            getattr(app, show)(photo["path"])
        if not AT_THE_ROUND.search(phone.words()):
            happened["rounds that no photo opened"] += way != "tapped"
            phone.tap(*["Back"] * ("Tap the cards" not in phone.button_names()))
            follower.tap_in(phone, round)
        if "Who laid" in phone.words():
            happened["rounds that asked for a seat"] += 1
            app.look(f"{number:02}-seats")
        follower.name_players(phone, round)
        app.look(f"{number:02}-battles")
        if (shown := follower.shown(phone)) != round.laid:
            print(f"  round {number}: {[*shown - round.laid]} for {[*round.laid - shown]}")
        happened["rounds right as shown"] += not follower.mend(phone, round)
        happened["last rounds not offered"] += round.last and not _offers_end(phone, round)
        follower.confirm(phone, round)
        taps.append(phone.taps - before)
        app.look(f"{number:02}-tracker")
        if way != "tapped" and isinstance(app, Headless):
            happened.update(_piles(phone.table.match, photo))
    return happened, taps


def _offers_end(phone, round):
    return bool(round.keepers) or "Last round" in phone.button_names()


def _piles(match, photo):
    """How the piles that the round recorded compare with the fans in its photo."""
    recorded = [list(fan.colours) for fan in match.entries[-1].event.fans]
    real = [fan for fan in photo["fans"] if len(fan) >= 3]
    for fan in recorded:
        counted = "counted right" if len(fan) in map(len, photo["fans"]) else "counted wrongly"
        yield f"piles {'with every colour right' if fan in photo['fans'] else counted}"
    yield from ["piles of three or more left as they were"] * (len(real) - len(recorded))


def finish(app, file):
    """The taps from the last round to the summary's totals, which are checked."""
    phone, before, real = app.phone, app.phone.taps, read_game(file)
    app.look("end")
    phone.tap("These are all the won cards")
    while asked := re.search(r"How many amulets are on the (\d+)", phone.words()):
        count = real.state.amulets.on(int(asked[1]))
        phone.tap(f"{count} amulet{'s' * (count != 1)}")
    phone.tap(*{"Start the reveal"} & set(phone.button_names()))
    taps = phone.taps - before
    phone.tap("Skip")
    app.look("summary")
    totals = [f"{player.name}, {player.total} point" for player in real.state.score.players]
    return taps, all(total in phone.words() for total in totals)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--way", choices=["picked", "propped", "tapped", "shutter"], default="picked"
    )
    parser.add_argument("--app", choices=["headless", "served", "published"], default="headless")
    parser.add_argument("--game", type=int, action="append")
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    options = parser.parse_args()
    labels = json.loads((options.folder / "labels.json").read_text())["photos"]
    photos = [photo | {"path": options.folder / photo["file"]} for photo in labels]
    everything, all_taps = Counter(), []
    for game in options.game or sorted({photo["game"] for photo in photos}):
        file = json.loads((options.folder / f"game{game}.json").read_text())
        own = [photo for photo in photos if photo["game"] == game]
        with (
            tempfile.TemporaryDirectory() as folder,
            opened(options.app, Path(folder), own[0]["path"], options.pictures) as app,
        ):
            happened, taps = follow(app, file, own, options.way)
            to_reveal, right = finish(app, file)
        if options.way == "shutter":
            ours, native = map(median, zip(*app.times[1:], strict=True))
            print(f"  to the battles: {ours:.2f} s against {native:.2f} s = {ours / native:.2f}")
        print(
            f"game {game}, {len(file['players'])} players: taps {taps}, {to_reveal} more to the "
            f"reveal, totals {'right' if right else 'WRONG'}"
        )
        everything, all_taps = everything + happened, all_taps + taps
    mean = sum(all_taps) / len(all_taps)
    print(f"{len(all_taps)} rounds: {mean:.2f} taps a round, median {median(all_taps)}")
    print(*(f"{count} {what}" for what, count in everything.items()), sep="\n")


if __name__ == "__main__":
    main()
