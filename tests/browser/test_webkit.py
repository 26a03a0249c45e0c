"""A whole game of each kind on the published site, in Safari's engine."""

import io
import os

import numpy as np
import pytest
from PIL import ExifTags, Image

from companion.exchange.game_file import read_game
from tests.browser.test_camera import TABLE, sees_the_tables_result
from tests.browser.test_gigamon import choose, example_game, key_for
from tests.browser.webkit import missing, webkit

pytestmark = pytest.mark.skipif(
    bool(missing()) and not os.getenv("REQUIRE_WEBKIT"),
    reason=f"{' and '.join(missing())} not found: install Debian's webkit2gtk-driver and xvfb",
)
LISTEN = """() => {
    // An iPhone has this, and Flutter's camera uses it.
    screen.orientation ??= Object.assign(new EventTarget(), { type: 'portrait-primary' });
    window.errors = [];
    addEventListener('error', ({ message, error }) => errors.push(message || error?.stack));
    addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
    window.tracks = new Set();
    const play = HTMLMediaElement.prototype.play;
    HTMLMediaElement.prototype.play = function () {
        this.srcObject?.getTracks().forEach((track) => tracks.add(track));
        return play.call(this);
    };
}"""
CAMERAS = """() => [...tracks].map((track) =>
    [track.readyState, track.getSettings().facingMode, track.enabled, track.getSettings().width])"""
# The mock camera paints each frame, which would take the processor from the reader.
SLOW_DOWN = "() => [...tracks][0].applyConstraints({ width: 640, height: 480, frameRate: 2 })"


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium does so itself
def test_a_whole_game_of_each_kind(host, tmp_path, saved):
    with webkit(tmp_path) as phone:
        phone.open(host.link)
        phone.run(LISTEN)
        play_gargon(phone, saved(upside_down(TABLE), "table.webp"))
        phone.tap("Back")
        play_gigamon(phone)
        assert phone.run("() => errors") == []


def upside_down(photo):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 3
    Image.open(photo).rotate(180).save(file, "WEBP", quality=95, method=0, exif=exif)
    return file.getvalue()


def play_gargon(phone, table):
    phone.tap("New game of Gargon")
    phone.seat("Ann", "Ben", "Cleo", "Dev")
    phone.tap("Start game", "Ann's cards…", "white 1", "blue 4", "Done")
    phone.tap("Menu", "End play and score", "Photo")
    filming = [["live", "environment", True, 3840]]
    phone.until(lambda: phone.run(CAMERAS) == filming, "back camera")
    phone.run(SLOW_DOWN)
    phone.tap("Take photo")
    phone.sees("No cards were found.")  # in the test picture of WebKit's own mock camera
    assert len(set(phone.run("() => forPython.thumbnail(128)"))) > 30, "a blank thumbnail"
    phone.tap("Enter by hand")
    resting = [["live", "environment", False, 320]]
    phone.until(lambda: phone.run(CAMERAS) == resting, "resting camera")
    phone.tap("Photo")
    phone.until(lambda: phone.run(CAMERAS) == filming, "same camera")
    phone.run(SLOW_DOWN)

    phone.pick("Pick a photo", table)
    phone.sees("Photo with 22 cards marked")
    phone.until(lambda: share_of_wood(phone) > 0.15, "photo on the screen")
    phone.tap("These are Cleo's cards", "Confirm 22 cards", "Replace", "Show the result")
    sees_the_tables_result(phone, "Cleo")
    phone.until(lambda: [state for state, *_ in phone.run(CAMERAS)] == ["ended"], "camera off")


def share_of_wood(phone):
    screen = np.asarray(Image.open(io.BytesIO(phone.screenshot())).convert("RGB"), int)
    wood = np.median(np.asarray(Image.open(TABLE)), (0, 1))
    return (abs(screen - wood).max(2) < 25).mean()


def play_gigamon(phone):
    file = example_game()
    phone.tap("New game of Gigamon")
    phone.tap(*file["players"], "Start game")
    for move, said in zip(file["events"], read_game(file).log(), strict=True):
        if move["type"] == "use":
            choose(phone, move, f"Undo: {said}")
        else:
            phone.tap(key_for(move))
        phone.sees(f"Undo: {said}")
        phone.until(lambda: "Tap to go on" not in phone.words(), "end of the trade")
    phone.sees("Ann wins", "First to three Gigamons", "pairs found", "Rematch")
