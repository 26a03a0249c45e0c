import cv2
import numpy as np

from companion.games.gargon import RULES, Amulets, Setup
from companion.games.gargon.preferences import GargonPreferences
from tests.browser.driver import ROOT
from tests.browser.test_connection import LAN

PILE = ROOT / "tests/vision/scenes/pile.jpg"
TABLE = PILE.with_name("table.jpg")
TABLES_DECK = (5, 5, 4, 3, 4, 2, 3, 2, 1, 2, 1, 1)  # it differs from the guess on six values
SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...a) { super(...a); window.lastSocket = this; }
}"""


def scoring(store):
    setup = Setup(amulets=Amulets(confirmed=True), score_only=True)
    return f"/game/{store.matches.start(RULES, ['Ann', 'Ben', 'Cleo'], setup).id}"


def test_the_live_camera_with_one_correction(serve, join, store):
    phone = join(serve().link + scoring(store), permissions=["camera"])
    phone.tap("Photo", "Take photo")
    phone.sees("Photo with 8 cards marked", "Red: 2 cards", "Blue: 2 cards")
    phone.tap("Read yellow 15", "Choose yellow 1", "Confirm 8 cards")
    phone.sees("Ben's cards", "Undo: Ann's pile: 8 cards")
    phone.tap("Take photo")
    phone.sees("Ann already won the white 4", "4 more questions follow.")
    phone.tap("Wrong photo?", "Discard the photo", "Enter by hand", "Result")
    phone.answer_amulets(Amulets().table, until="Score anyway")
    phone.tap("Score anyway")
    phone.sees("Ann, first, 83 points", "2 amulets × 2 (1 zero) + 10 bonus = 14")


def sees_the_tables_result(phone, third):
    phone.sees("Ben, first, 35 points", f"{third}, second, 32 points")
    phone.sees("Ann, third, 27 points", "Dev, fourth, 23 points")
    assert "provisional" not in phone.words()


def drop_socket(phone):
    with phone.page.expect_navigation():
        phone.page.evaluate("lastSocket.close()")
    phone.wake()


def test_one_photo_scores_the_table_with_its_own_amulets_and_is_used_once(serve, join, store):
    match = store.matches.start(RULES, ["Ann", "Ben", "Cleo", "Dev"], Setup(score_only=True))
    host, phone = serve(), join()
    handed_over = []
    phone.page.on("request", lambda sent: "/picked" in sent.url and handed_over.append(sent.url))
    phone.page.add_init_script(SOCKET)
    phone.open(f"{host.link}/game/{match.id}")
    phone.tap("Photo")
    phone.pick("Pick a photo", TABLE)
    phone.sees("Whose is the gold pile?")
    host.kill()
    with phone.page.expect_navigation():
        host.start()
    phone.wake()
    phone.sees("Photo with 22 cards marked")
    phone.tap("These are Cleo's cards", "Confirm 22 cards", "Show the result")
    sees_the_tables_result(phone, "Cleo")
    assert phone.taps == 5
    assert store.preferences.read(GargonPreferences).amulets == Amulets(TABLES_DECK, confirmed=True)

    phone.tap("Rematch")
    phone.pick("Pick a photo", TABLE)
    phone.tap("These are Cleo's cards", "Ann's pile…", "Retake close up")
    drop_socket(phone)
    phone.tap("Back to review", "Back to the table", "Confirm 22 cards")
    assert handed_over == [] and "not used" not in phone.words()


def test_a_12_megapixel_photo_through_the_picker_where_the_camera_is_denied(
    serve, join, store, data, saved
):
    large = cv2.resize(cv2.imread(str(PILE)), (4000, 3000), interpolation=cv2.INTER_CUBIC)
    grain = np.random.default_rng(1).integers(0, 24, large.shape, np.uint8)
    jpeg = cv2.imencode(".jpg", cv2.add(large, grain), [cv2.IMWRITE_JPEG_QUALITY, 100])[1].tobytes()
    assert len(jpeg) > 10e6
    phone = join(serve().link + scoring(store), permissions=[])
    phone.tap("Photo")
    phone.sees("The camera is not allowed")
    phone.pick("Pick a photo", saved(jpeg[:5000], "cut.jpg"))
    phone.sees("file is truncated")
    phone.pick("Pick a photo", saved(jpeg, "large.jpg"))
    phone.sees("Sending the photo")
    phone.tap("Read green 3", "Remove", "Confirm 7 cards", "Enter by hand", "Result")
    phone.answer_amulets(Amulets().table, until="Score anyway")
    phone.tap("Score anyway")
    phone.sees("Ann, first, 64 points")
    assert sum(file.stat().st_size for file in data.rglob("*")) < 2e6, "a photo was kept"


def test_a_guest_gets_the_live_camera_over_https(serve, join, store):
    store.matches.put_on_table(scoring(store).removeprefix("/game/"))
    host = serve("--lan", "--host", "127.0.0.1", "--https")
    guest = join(host.guest_link, permissions=["camera"], ignore_https_errors=True)
    guest.tap("I am Ben", "Photo", "Take photo", "Confirm 8 cards")
    guest.sees("Ben's cards are in", "Player Ben, counted")


def test_the_device_check(serve, join):
    host = serve(*LAN)
    address = host.link.replace("/?", "/settings/check?")
    phone = join(address, permissions=["camera", "clipboard-read", "clipboard-write"])
    phone.tap("Start the check")
    phone.sees("8 of 8 cards read right", "It took a photo of", "Screen stays on: ")
    shared = phone.download("Share the report").decode()
    phone.tap("Sharing: It worked", "Copy report")
    report = phone.page.evaluate("navigator.clipboard.readText()")
    assert report == shared + "\nSharing: It works."
    assert "Chrome/" in report and host.link.partition("key=")[2] not in report
