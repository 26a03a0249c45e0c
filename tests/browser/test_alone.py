"""The published site: the whole app in the browser, from a plain file host."""

import encodings.aliases
import io
import json
import re
import shutil
import sys
import tarfile

from PIL import ExifTags, Image

from companion.storage.schema import MIGRATIONS
from tests.browser.alone import PILE, READY, SUB_PATH, add_to, stored
from tests.browser.driver import ROOT
from tests.browser.test_camera import TABLE, TABLES_DECK, sees_the_tables_result
from tests.simulations.played import gigamon_file
from tests.vision.drawing import LAMP, in_rows, jpeg


def test_installed_once_it_scores_by_hand_and_by_photo_with_no_host(host, start, store, saved):
    phone = start()
    phone.sees(READY, "Add to home screen")
    chromium = phone.context.new_cdp_session(phone.page)
    assert chromium.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    host.stop()

    phone = start()
    phone.tap("New game of Gargon")
    phone.seat("Ann", "Ben", "美咲")
    phone.tap("Start game", "Ann's cards…", "white 1", "blue 4", "Done")
    assert any("WenQuanYi" in address for address in phone.requests)
    phone.tap("Menu", "End play and score", "Player Ben…", "Photo", "Take photo")
    phone.sees("Photo with 8 cards marked", "Red: 2 cards", "Blue: 2 cards")
    phone.tap("Retake")
    phone.pick("Pick a photo", saved(PILE.read_bytes()[:5000], "cut.jpg"))
    phone.sees("file is truncated")
    phone.pick("Pick a photo", saved(held_sideways(PILE), "sideways.jpg"))
    phone.tap("Confirm 8 cards", "Enter by hand", "Result", "Score anyway")
    phone.answer_amulets(TABLES_DECK, until="Ben wins")
    phone.tap("Share")
    assert "美咲" in phone.download("Share text").decode()
    assert phone.download("Share picture").startswith(b"\x89PNG")
    phone.tap("Send to BG Stats")
    phone.sees("QR code for BG Stats")

    store.restore(json.dumps(gigamon_file(1)).encode())
    phone = start()
    phone.tap("Settings")
    phone.sees("This browser has not promised to keep your games")
    for _ in range(2):  # the second round finds nothing new on either side
        store.restore(phone.download("Save a backup"))
        phone.tap("I have it")
        phone.pick("Restore from a file", saved(store.backup(), "backup.json"))
        phone.sees("already here")
        phone.tap("Done")
    games = store.history.games()
    assert [game.game for game in games].count("gargon") == 1 and len(games) == 2
    assert len(json.loads(phone.download("Save a backup"))["games"]) == 2
    phone.tap("Dismiss", "Device check", "Start the check")
    phone.sees("Storage: It works", "8 of 8 cards read right", "It took a photo of 1")
    report = phone.download("Share the report").decode()
    assert all(fact in report for fact in ("BrowserAlone", "Chrome/", "offline=ready"))
    phone.tap("Back", "Back", "Score a finished game of Gargon…")
    phone.seat("Dev")
    phone.tap("Photo")
    phone.pick("Pick a photo", TABLE)
    phone.sees("Whose is the gold pile?")
    phone.reload()
    phone.sees("Photo with 22 cards marked")
    phone.tap("These are 美咲's cards", "Confirm 22 cards")
    phone.answer_amulets(TABLES_DECK, until="Ready?")  # the pile was of another deck
    phone.tap("Show the result")
    sees_the_tables_result(phone, "美咲")
    phone.tap("Back", "Settings", "Deutsch")
    phone.sees("Offline nutzbar, auch die Kamera.")


def test_it_meets_the_deck_and_reads_by_it_after_a_restart(start, saved):
    odd = {7: "odd 7"}
    phone = start()
    phone.tap("Settings", "Meet your deck…")
    phone.pick("Pick a photo", PILE)
    phone.sees("Sixteen cards are needed, but I see 8.")
    phone.pick("Pick a photo", saved(jpeg(in_rows(texts=odd)), "lesson.jpg"))
    phone.sees("Read violet 8, 4 amulets")
    phone.tap("Confirm")
    phone.sees("The camera knows your deck and its amulets.")
    phone.tap("Back", "See it score a table…")
    phone.sees("37 cards read")
    phone.tap("Start the reveal", "Skip")
    phone.sees("Cleo wins", "50 points, 1 ahead")

    phone = start()
    phone.tap("Score a finished game of Gargon…")
    phone.seat("Ann", "Ben", "Cleo")
    phone.tap("Photo")
    later = in_rows([("red", 7), ("red", 1), ("white", 8)], texts=odd, light=LAMP)
    phone.pick("Pick a photo", saved(jpeg(later), "pile.jpg"))
    phone.sees("Read red 7", "Read red 1", "Read white 8")


def test_nothing_that_the_app_imports_was_left_out(host, start, site):
    with tarfile.open(site / "app.pack") as app, tarfile.open(site / "reader/vision.pack") as later:
        names = app.getnames() + later.getnames()
    sources = [ROOT / name[:-1] for name in names if name.endswith(".pyc")]
    wanted = {"charset_normalizer", "flet_camera", "segno"}
    for source in sources:
        wanted |= set(re.findall(r"^ *(?:from|import) ([\w.]+)", source.read_text("utf-8"), re.M))
    libraries = {"charset_normalizer", "flet_camera", "segno", *sys.stdlib_module_names} - {
        "resource"
    }
    imports = [f"import {name}" for name in wanted if name.partition(".")[0] in libraries]
    controls = {n for s in sources for n in re.findall(r"\bft\.[A-Z]\w+", s.read_text("utf-8"))}
    quoted = {n for s in sources for n in re.findall(r'"([\w-]+)"', s.read_text("utf-8"))}
    known = {*encodings.aliases.aliases.values(), "utf_8_sig"}
    codecs = [f"codecs.lookup({name!r})" for name in quoted if name.replace("-", "_") in known]
    assert "codecs.lookup('utf-8-sig')" in codecs
    phone = start(open_app=False)
    phone.page.goto(host.link + "no-page")
    code = "\n".join([*imports, "import codecs, flet as ft", *controls, *codecs])
    assert phone.ask_reader(exec, code, {})[0] is None


def test_under_a_wrong_base_url_it_says_what_is_missing(host, start, site, tmp_path):
    host.site = tmp_path
    page = (site / "index.html").read_text("utf-8").replace(SUB_PATH, "/wrong/")
    (tmp_path / "index.html").write_text(page, "utf-8")
    phone = start(open_app=False)
    phone.page.goto(host.link)
    phone.button("Try again").wait_for()
    phone.sees("could not start", "/wrong/start.js")


def test_a_window_that_stores_nothing_says_so(host, start):
    phone = start(open_app=False)
    phone.page.add_init_script("delete Navigator.prototype.serviceWorker")
    script = (host.site / "storage.js").read_text("utf-8")
    script += "navigator.storage.getDirectory = async () => { throw new DOMException(); };"
    phone.context.route(
        "**/storage.js", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    phone.open(host.link)
    phone.sees("This window cannot store anything", "cannot keep the app for offline use")
    phone.tap("New game of Gigamon")
    phone.seat("Ann")


def held_sideways(photo):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.open(photo).rotate(90, expand=True).save(file, "JPEG", quality=95, exif=exif)
    return file.getvalue()


def test_no_game_is_lost_to_a_second_tab_full_storage_or_an_update(host, start, site, tmp_path):
    phone = start()
    phone.sees(READY)
    phone.tap("New game of Gigamon")
    phone.seat("Ann", "Ben")
    phone.tap("Start game")
    (python,) = phone.page.workers
    python.evaluate(COUNT_FLUSHES)
    phone.tap("No pair")
    # The journal, the database, and the emptied journal, each before the next is touched.
    assert python.evaluate("[flushes % 3, flushes > 0, unflushed.size]") == [0, True, 0]

    phone.freeze_in_commit("No pair", changes=1000)  # never shown, so the next tab rolls it back
    first, phone.page = phone.page, phone.context.new_page()
    phone.open(first.url)
    first.get_by_text("is open in another tab or window").wait_for()
    phone.tap("No pair")
    second, phone.page = phone.page, first
    with first.expect_navigation():
        first.get_by_role("button", name="Use it here").click()
    phone.wake()
    second.get_by_role("button", name="Use it here").wait_for()
    second.close()
    assert stored(phone, tmp_path) == (len(MIGRATIONS), 2)

    (python,) = phone.page.workers
    python.evaluate(FILL_STORAGE)
    phone.tap("No pair")
    phone.sees("storage is full")
    python.evaluate("full = false")
    phone.tap("No pair")
    phone.no_longer_sees("storage is full")
    assert stored(phone, tmp_path) == (len(MIGRATIONS), 3)

    host.site = shutil.copytree(site, tmp_path / "next")
    add_to(host.site, "companion/storage/schema.py", 'MIGRATIONS += ("CREATE TABLE later (x)",)')
    host.cut_off = {"app.pack"}
    assert phone.page.evaluate(UPDATE) == "redundant"
    phone = start()
    assert stored(phone, tmp_path) == (len(MIGRATIONS), 3)
    phone.tap("Gigamon:…")
    host.cut_off, host.asked = set(), []
    assert phone.page.evaluate(UPDATE) == "installed"
    assert {name for name in host.asked if name != "service-worker.js"} <= {"app.pack"}
    phone.tap("No pair")
    assert stored(phone, tmp_path) == (len(MIGRATIONS), 4)

    host.stop()
    phone.reload()
    phone.tap("No pair")
    assert stored(phone, tmp_path) == (len(MIGRATIONS) + 1, 5)
    assert len(phone.page.evaluate("caches.keys()")) == 1


COUNT_FLUSHES = """() => {
    const files = FileSystemSyncAccessHandle.prototype, { write, flush } = files;
    Object.assign(self, { flushes: 0, unflushed: new Set() });
    files.write = function (...values) { unflushed.add(this); return write.apply(this, values); };
    files.flush = function () { flushes++; unflushed.delete(this); flush.call(this); };
}"""
FILL_STORAGE = """() => {
    const files = FileSystemSyncAccessHandle.prototype, { write } = files;
    self.full = true;
    files.write = function (bytes, { at }) {
        if (full && at + bytes.length > this.getSize()) throw new QuotaExceededError();
        return write.call(this, bytes, { at });
    };
}"""
UPDATE = """async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === 'installing') await new Promise((done) => worker.onstatechange = done);
    return worker.state;
}"""
