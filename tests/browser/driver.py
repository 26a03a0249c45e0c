"""The real app in real Chromium, driven as a player would. Benchmarks use it too."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlparse

from playwright import sync_api

ROOT = Path(__file__).resolve().parents[2]
PHONE = (390, 844)
PATIENCE_MS = 60_000
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP table.test 127.0.0.1",  # to a browser, not a secure address
    "--disable-gpu",  # with no GPU, painting directly is quicker than through an emulated one
    "--disable-software-rasterizer",
]
# Its pop-ups are web pages, which cost a second for each phone. The flag replaces Playwright's
# own, so the names after the first line repeat those.
NO_ADDRESS_BAR = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,"
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
# A test's pages are closed before fully optimising any but the hottest code would repay its time.
# They can also spare the memory to collect garbage less often, and to note source positions at
# once: otherwise the first exception has all of Flutter parsed again.
NO_OPTIMISING = (
    "--js-flags=--wasm-tiering-budget=300000000 --no-turbofan "
    "--min-semi-space-size=16 --single-threaded-gc --no-flush-bytecode "
    "--no-enable-lazy-source-positions"
)
# The app ignores a tap that comes too soon after a change. By this clock, none does.
JUMPING_CLOCK = """
import itertools
from companion.ui.shell import stale_taps
stale_taps.monotonic = itertools.count(60.0, 60.0).__next__
"""
WITH_JUMPING_CLOCK = (sys.executable, "-c", f"{JUMPING_CLOCK}import companion.__main__")
WITH_REAL_CLOCK = (sys.executable, "-m", "companion")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def chromium():
    """The system's Chromium, else None for Playwright's own."""
    return next(filter(None, map(shutil.which, _BROWSERS)), None)


def fake_camera(folder, jpeg):
    """Chromium's arguments for a camera that shows this picture. video.py has a changing one."""
    (feed := Path(folder) / "feed.mjpeg").write_bytes(jpeg * 3)
    return "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={feed}"


def launch(playwright, *arguments):
    return playwright.chromium.launch(executable_path=chromium(), args=[*QUIET, *arguments])


class Host:
    """`companion serve` in a process of its own, on loopback."""

    def __init__(self, data, *flags, command=WITH_JUMPING_CLOCK, cwd=ROOT):
        self.data, self._flags, self._command, self._cwd = Path(data), flags, command, cwd
        self.port = 0
        self.data.mkdir(parents=True, exist_ok=True)
        self._errors = self.data / "stderr.txt"
        self.start()

    def start(self):
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, "serve", "--port", str(self.port), *self._flags],
                cwd=self._cwd,
                env={**os.environ, "COMPANION_DATA": str(self.data), "PYTHONUTF8": "1"},
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        said = ""
        for line in self.process.stdout:
            said += line
            if "Ctrl+C" in line:
                break
        links = re.findall(r"https?://\S+", said)
        assert links, said + self.errors
        self.link, self.guest_link = links[0], links[-1]
        self.port = urlparse(self.link).port

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def errors(self):
        return self._errors.read_text()


class Phone:
    """One that `paints` nothing until `screen` is asked for takes a quarter less processor time."""

    def __init__(self, browser, link=None, size=PHONE, paints=True, **options):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **{"locale": "en-US"} | options
        )
        self.context.set_default_timeout(PATIENCE_MS)
        if not paints:
            self.context.add_init_script(PAINT_ON_DEMAND)
        self.page = self.context.new_page()
        self.taps, self.outside = 0, []
        self.context.route(re.compile(r"^https?://(?!(127\.0\.0\.1|table\.test)[:/])"), self._block)
        if link:
            self.open(link)

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open(self, link):
        self.page.goto(link)
        self.wake()

    def reload(self):
        self.page.reload()
        self.wake()

    def wake(self):
        """Flutter builds its accessibility tree only on request, after every load."""
        self.page.locator("flt-semantics-placeholder").dispatch_event("click")
        self.page.get_by_role("heading").first.wait_for()

    def button(self, name):
        """By its whole name, or by its beginning if `name` ends in "…"."""
        if name.endswith("…"):
            return self.page.get_by_role("button", name=re.compile(f"^{_literal(name[:-1])}"))
        return self.page.get_by_role("button", name=name, exact=True)

    def has_button(self, name):
        return self.button(name).count() > 0

    def tap(self, *names):
        """Like a player, looks at each answer before the next tap. No answer is a failure.

        Any change counts as one. So where a camera's status shows, wait for what the tap leads to.
        """
        for name in names:
            place = self.place_of(name)
            before = self.page.evaluate(WORDS)
            self.touch(place)
            try:
                self.page.wait_for_function(f"said => {WORDS} !== said", arg=before)
            except sync_api.TimeoutError:
                raise AssertionError(f"{name!r} changed nothing in:\n{self.words()}") from None

    def place_of(self, name):
        """Where to touch the button, once it is enabled, scrolled into sight and at rest."""
        key, middle = self.button(name).first, self.page.viewport_size["height"] * 0.45

        def in_reach():
            x, y, enabled, in_sight, at_rest = key.evaluate(WHERE)
            if enabled and at_rest and not in_sight:
                self.page.mouse.move(x, middle)
                self.page.mouse.wheel(0, 150 if y > middle else -150)
            return enabled and at_rest and in_sight and (x, y)

        return self.until(in_reach, f"{name!r} within reach")

    def touch(self, place):
        """A tap that need not change the page."""
        self.page.mouse.click(*place)
        self.taps += 1

    def until(self, condition, wanted):
        """Asks after each frame, for what the page itself cannot tell."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (met := condition()):
            assert time.monotonic() < deadline, f"No {wanted} in:\n{self.words()}"
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return met

    def until_still(self):
        """Until nothing in the page moves, comes or goes from frame to frame."""
        self.until(lambda: self.page.evaluate(STILL), "rest")

    def answer_amulets(self, deck, until):
        """Answers from `deck`, the amulets on 1 to 12, until the screen says something else."""
        asking = "How many amulets are on the"

        def question_or_end():
            return re.search(rf"{asking} (\d+)", self.words()) or self._saying(until).count() > 0

        while True:
            self._saying(asking).or_(self._saying(until)).first.wait_for(state="attached")
            if (asked := self.until(question_or_end, repr(until))) is True:
                return
            count = deck[int(asked[1]) - 1]
            self.tap(f"{count} amulet{'s' * (count != 1)}")

    def type(self, label, words):
        field = self.page.get_by_role("textbox", name=label)
        field.click()
        # Flutter listens to the field only once it has set this, and Enter makes it stop.
        field.and_(self.page.locator("[autocorrect]")).wait_for()
        field.fill(words)
        field.evaluate("field => field.removeAttribute('autocorrect')")
        self.page.keyboard.press("Enter")

    def seat(self, *names):
        for name in names:
            self.type("Player name", name)
            self.button(f"Remove {name}").wait_for()

    def pick(self, name, file):
        with self.page.expect_file_chooser() as chooser:
            self.touch(self.place_of(name))
        chooser.value.set_files(file)

    def download(self, name):
        with self.page.expect_download() as started:
            self.touch(self.place_of(name))
        return started.value.path().read_bytes()

    def scan_code(self):
        """What a camera pointed at this screen reads from its QR code."""
        import cv2

        def read():
            screen = cv2.cvtColor(self.screen(), cv2.COLOR_BGR2GRAY)
            large = cv2.resize(screen, None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
            return cv2.QRCodeDetectorAruco().detectAndDecode(large)[0]

        return self.until(read, "QR code")

    def screen(self):
        import cv2
        import numpy as np

        self.page.wait_for_function("window.keepPainting?.() ?? true")
        return cv2.imdecode(np.frombuffer(self.page.screenshot(), np.uint8), cv2.IMREAD_COLOR)

    def sees(self, *phrases):
        for phrase in phrases:
            self._saying(phrase).first.wait_for(state="attached")

    def no_longer_sees(self, phrase):
        self._saying(phrase).first.wait_for(state="detached")

    def _saying(self, phrase):
        words = re.compile(_literal(phrase))
        return self.page.get_by_text(words).or_(self.page.get_by_label(words))

    def words(self):
        return self.page.locator("body").aria_snapshot()

    def button_names(self):
        self.until_still()
        return self.page.get_by_role("button").evaluate_all(
            "keys => keys.map((key) => key.ariaLabel || key.textContent)"
        )

    def close(self):
        self.context.close()


def _literal(words):
    return re.sub(r"([.*+?^${}()|\[\]\\/])", r"\\\1", words)


WORDS = """[...document.querySelectorAll('flt-semantics-host, [aria-label], [aria-current=true]')]
    .map((node) => node.ariaLabel || node.textContent).join()"""
WHERE = """async (key) => {
    const before = key.getBoundingClientRect();
    await new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame));
    const box = key.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
    const atRest = key.isConnected && JSON.stringify(box) === JSON.stringify(before);
    const inSight = key.contains(document.elementFromPoint(x, y));
    return [x, y, key.ariaDisabled !== 'true', inSight, atRest];
}"""
STILL = """async () => {
    const host = document.querySelector('flt-semantics-host'), before = host.innerHTML;
    for (let frames = 3; frames--; ) await new Promise(requestAnimationFrame);
    return host.innerHTML === before;
}"""
# Flutter still lays out and records each frame, and paints what it makes an image of.
PAINT_ON_DEMAND = """{
    let kit, painting = false, painted = false;
    function onDemand(surface) {
        const canvas = surface.getCanvas(), { flush, makeImageSnapshot } = surface;
        let picture;
        const paint = () => canvas.drawPicture(picture);
        return Object.assign(surface, {
            getCanvas: () => ({
                clear: (colour) => canvas.clear(colour),
                drawPicture: (next) => (picture = next),
            }),
            makeImageSnapshot: () => (paint(), makeImageSnapshot.call(surface)),
            flush: () => painting && (paint(), flush.call(surface), (painted = true)),
        });
    }
    Object.defineProperty(window, 'flutterCanvasKit', { get: () => kit, set(loaded) {
        const make = (kit = loaded).MakeSWCanvasSurface;
        kit.MakeSWCanvasSurface = (canvas) => onDemand(make(canvas));
        window.keepPainting = () => {
            if (!painting) visualViewport.dispatchEvent(new Event('resize'));  // forces a frame
            painting = true;
            return painted;
        };
    } });
}"""
