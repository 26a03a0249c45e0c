"""The published site on a plain file host, and a phone that keeps its storage between starts."""

import base64
import functools
import gzip
import http.server
import io
import pickle
import sqlite3
import tarfile
import threading
from contextlib import closing
from pathlib import Path

import psutil

from companion.publish.site import write_listing
from tests.browser.driver import PAINT_ON_DEMAND, PATIENCE_MS, PHONE, QUIET, ROOT, Phone, chromium

SUB_PATH = "/games/companion/"
PILE = ROOT / "tests/vision/scenes/pile.jpg"
READY = "Ready for offline use, the camera included."


class FileHost:
    """Python's own file server on loopback, with `site` under a sub-path."""

    def __init__(self, site):
        self.site, self.port = Path(site), 0
        self.path = SUB_PATH
        self.asked = []  # names, in order
        self.cut_off = set()  # names whose download breaks off halfway
        self.start()

    def start(self):
        self._server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", self.port), functools.partial(_Files, self)
        )
        self.port = self._server.server_port
        self.link = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def compressed_size(self, names):
        return sum(len(gzip.compress((self.site / name).read_bytes(), 6)) for name in names)


class _Files(http.server.SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.site)

    def translate_path(self, path):
        self.name = path.partition("?")[0].removeprefix(self.host.path) or "index.html"
        self.host.asked.append(self.name)
        return super().translate_path(self.name if path.startswith(self.host.path) else "outside")

    def copyfile(self, source, target):
        content = source.read()
        target.write(content[: len(content) // 2] if self.name in self.host.cut_off else content)

    def log_message(self, *_):
        pass


class OwnPhone(Phone):
    """A browser of its own, whose profile is in `folder`."""

    def __init__(self, playwright, folder, *arguments, link=None, paints=True, **options):
        self.folder = Path(folder)
        self.context = playwright.chromium.launch_persistent_context(
            folder,
            executable_path=chromium(),
            args=[*QUIET, *arguments],
            viewport={"width": PHONE[0], "height": PHONE[1]},
            **{"locale": "en-US", "reduced_motion": "reduce"} | options,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        if not paints:
            self.context.add_init_script(PAINT_ON_DEMAND)
        self.page = self.context.pages[0]
        self.taps, self.requests, self.console = 0, [], []
        self.context.on("requestfinished", lambda request: self.requests.append(request.url))
        self.context.on("console", lambda said: self.console.append(said.text))
        if link:
            self.open(link)

    @property
    def outside(self):
        own = ("http://127.0.0.1", "blob:", "data:")
        return [address for address in self.requests if not address.startswith(own)]

    def ask_reader(self, function, *arguments, by="read"):
        """What `function` gives in the reader's worker, and the seconds that it took.

        `by` names a function of reader.js.
        """
        request = base64.b64encode(pickle.dumps(functools.partial(function, *arguments)))
        reply, seconds = self.page.evaluate(_READ, [request.decode(), by])
        assert reply, self.console
        return pickle.loads(base64.b64decode(reply)), seconds

    def wake(self):
        """On a phone, Flutter wants the click in the very middle."""
        middle = {"clientX": PHONE[0] // 2, "clientY": PHONE[1] // 2}
        self.page.locator("flt-semantics-placeholder").dispatch_event("click", middle)
        self.page.get_by_role("heading").first.wait_for()

    def hide(self, hidden=True):
        """Playwright's pages are always in front, whatever covers them."""
        self.page.evaluate(_HIDE, hidden)

    def freeze_in_commit(self, name, changes):
        """Taps, and leaves Python stuck after so many writes and flushes."""
        (python,) = self.page.workers
        python.evaluate(_FREEZE, changes)
        with self.page.expect_console_message(lambda said: said.text == "frozen"):
            self.touch(self.place_of(name))

    def processes(self):
        flag = f"--user-data-dir={self.folder}"
        for process in psutil.Process().children(recursive=True):
            try:
                words = " ".join(process.cmdline()).split()
            except psutil.Error:
                continue
            if flag in words and not any(word.startswith("--type=") for word in words):
                return [process, *process.children(recursive=True)]
        raise AssertionError("The browser is not running.")


def stored(phone, folder):
    """The version of the phone's database, and how many events it holds."""
    with closing(stored_database(phone, folder)) as db:
        query = "SELECT user_version, (SELECT count(*) FROM events) FROM pragma_user_version"
        return db.execute(query).fetchone()


def put_file(phone, folder, content, name="companion.sqlite"):
    """Into the browser's storage, from a page that is not the app."""
    phone.page.evaluate(_PUT, [folder, name, base64.b64encode(content).decode()])


def stored_database(phone, folder):
    """A copy of the file in the browser's storage."""
    copy = folder / "copy.sqlite"
    copy.write_bytes(base64.b64decode(phone.page.evaluate(_DATABASE)))
    return sqlite3.connect(copy)


def add_to(site, module, code):
    """The site then runs `code` at the end of that module."""
    pack, source = site / "app.pack", (ROOT / module).read_bytes() + code.encode()
    with (
        tarfile.open(fileobj=io.BytesIO(pack.read_bytes())) as old,
        tarfile.open(pack, "w:gz", compresslevel=1, format=tarfile.USTAR_FORMAT) as new,
    ):
        for entry in old:
            new.addfile(entry, old.extractfile(entry))
        entry = tarfile.TarInfo(module)  # preferred to its bytecode
        entry.size = len(source)
        new.addfile(entry, io.BytesIO(source))
    write_listing(site)


_DATABASE = """async () => {
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle(
        `table-companion ${encodeURIComponent(location.pathname)}`);
    const file = await (await folder.getFileHandle('companion.sqlite')).getFile();
    const reader = new FileReader();
    await new Promise((done) => { reader.onload = done; reader.readAsDataURL(file); });
    return reader.result.split(',')[1];
}"""
_PUT = """async ([folder, name, content]) => {
    const root = await navigator.storage.getDirectory(), create = { create: true };
    const inside = await root.getDirectoryHandle(folder, create);
    const file = await (await inside.getFileHandle(name, create)).createWritable();
    await file.write(Uint8Array.fromBase64(content));
    await file.close();
}"""
_READ = """async ([request, by]) => {
    const read = (await import('./reader.js'))[by];
    const bytes = Uint8Array.fromBase64(request), began = performance.now();
    return [(await read(bytes))?.toBase64(), (performance.now() - began) / 1000];
}"""
_HIDE = """(hidden) => {
    const visibilityState = hidden ? 'hidden' : 'visible';
    for (const [name, value] of Object.entries({ hidden, visibilityState }))
        Object.defineProperty(document, name, { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
}"""
_FREEZE = """(left) => {
    const files = FileSystemSyncAccessHandle.prototype;
    let flushes = 0;
    for (const name of ['write', 'flush']) {
        const plain = files[name];
        files[name] = function (...values) {
            const result = plain.apply(this, values);
            if (--left && (name === 'write' || ++flushes < 2)) return result;
            console.log('frozen');  // at the latest when the database is flushed
            for (;;);
        };
    }
}"""
