"""The Python that the site runs, as bytecode in archives for the screens and for the reader."""

import gzip
import hashlib
import io
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from companion.launch import ASSETS
from companion.publish.downloads import HERE, install_wheels, run, tool, unpack_npm_files
from companion.ui.gargon.demo.drawn_table import PICTURE

_PROJECT = HERE.parents[1]
# Of the standard library and the wheels: parts that nothing here imports. A test holds that.
_UNUSED = """
    _pyrepl _pydatetime.py _pydecimal.py _pyio.py argparse.py bdb.py cmd.py configparser.py
    cProfile.py dbm doctest.py ftplib.py imaplib.py mailbox.py multiprocessing
    optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pydoc.py
    smtplib.py socketserver.py tarfile.py trace.py unittest wsgiref xmlrpc xml/dom
    _markupbase.py code.py compileall.py ctypes filecmp.py fileinput.py getopt.py getpass.py html
    modulefinder.py netrc.py pty.py py_compile.py pyclbr.py rlcompleter.py sched.py shelve.py
    symtable.py tabnanny.py timeit.py tracemalloc.py wave.py zipapp.py */__main__.py
    asyncio/proactor_events.py asyncio/tools.py asyncio/windows_*
    concurrent/interpreters concurrent/futures/interpreter.py concurrent/futures/process.py
    email/_header_value_parser.py email/contentmanager.py email/generator.py
    email/headerregistry.py email/mime email/policy.py
    http/server.py http/cookie*.py importlib/metadata json/tool.py logging/config.py
    logging/handlers.py urllib/robotparser.py pyodide/console.py
    encodings/cp[0235-9]* encodings/cp1[01]* encodings/cp125[!2]* encodings/cp42*
    encodings/iso* encodings/mac* encodings/koi*
    bin share flutter flet/testing flet/fastapi flet/cli.py flet/pytest_plugin.py
    flet/messaging/flet_*_server.py flet/utils/griffe_* segno/cli.py segno/helpers.py
    charset_normalizer/cli
    numpy/f2py numpy/random numpy/fft numpy/polynomial numpy/testing
    numpy/_pyinstaller numpy/_core/include numpy/_core/lib numpy/_core/*_tests.*
    **/tests **/*.pyi **/*.pxd **/RECORD **/METADATA **/direct_url.json
"""
_NOT_IN_A_BROWSER = shutil.ignore_patterns(
    "__pycache__", "cli", "host", "publish", "assets", "training"
)


def libraries(pyodide: Path) -> Path:
    """A folder with libraries.pack."""

    def build(target: Path, work: Path) -> None:
        install_wheels(HERE / "python-packages.txt", work)
        with zipfile.ZipFile(pyodide / "python_stdlib.zip") as standard:
            standard.extractall(work)
        _drop_unused(work)
        _archive(work, _compiled(work, pyodide, optimize=2), target / "libraries.pack")

    return _cached("libraries", build)


def reader_libraries(pyodide: Path) -> Path:
    """A folder with numpy.pack (NumPy and imagesize) and OpenCV.js."""

    def build(target: Path, work: Path) -> None:
        unpack_npm_files(HERE / "npm-packages.toml", target)
        install_wheels(HERE / "reader-packages.txt", work)
        _drop_unused(work)
        _archive(work, _compiled(work, pyodide, optimize=2), target / "numpy.pack")

    return _cached("reader", build)


def simd() -> Path:
    """A folder with simd.wasm."""

    def build(target: Path, work: Path) -> None:
        work.mkdir()
        unpack_npm_files(HERE / "assembler-packages.toml", work)
        source, module = HERE / "simd.wat", target / "simd.wasm"
        run("wat2wasm", tool("node"), work / "wat2wasm.cjs", source, "-o", module)

    return _cached("simd", build)


def write_app(site: Path, pyodide: Path, *, camera: bool) -> None:
    """app.pack, and for the camera reader/vision.pack."""
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for package in ("companion", "vision") if camera else ("companion",):
            shutil.copytree(_PROJECT / package, work / package, ignore=_NOT_IN_A_BROWSER)
        shutil.copy(ASSETS.with_name("flet.toml"), work / "companion")
        files = _compiled(work, pyodide, optimize=0)
        # By `vision/__init__` the screens know that there is a reader. The rest can come later.
        later = [path for path in files if path.is_relative_to(work / "vision")]
        later = [path for path in later if path != work / "vision/__init__.pyc"]
        _archive(work, [path for path in files if path not in later], site / "app.pack")
        if camera:
            later.append(work / "companion/assets" / PICTURE.relative_to(ASSETS))
            later[-1].parent.mkdir(parents=True)
            shutil.copy(PICTURE, later[-1])  # the reader's worker has no other files
            _archive(work, later, site / "reader/vision.pack")


def _cached(name: str, build: Callable[[Path, Path], None]) -> Path:
    """Built once for each state of the pins and of the code that builds it."""
    recipe = hashlib.sha256(version("flet-web").encode())
    for file in (
        *sorted(HERE.glob("*-packages.*")),
        *sorted(HERE.glob("*.mjs")),
        HERE / "bytecode.py",
        HERE / "simd.wat",
        Path(__file__),
    ):
        recipe.update(file.read_bytes())
    kept = user_cache_path("table-companion", appauthor=False) / f"{name}-{recipe.hexdigest()[:16]}"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            target, work = Path(folder, "target"), Path(folder, "work")
            target.mkdir()
            build(target, work)
            if not kept.exists():  # another run may have been quicker
                target.rename(kept)
    return kept


def _drop_unused(folder: Path) -> None:
    for pattern in _UNUSED.split():
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def _compiled(folder: Path, pyodide: Path, *, optimize: int) -> list[Path]:
    run("Node.js", tool("node"), HERE / "compile.mjs", pyodide, folder, str(optimize))
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _archive(root: Path, files: list[Path], target: Path) -> None:
    """A .tar.gz without dates. Under that name, some hosts would unzip it on the way."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in files:
            entry = tarfile.TarInfo(path.relative_to(root).as_posix())
            entry.size = path.stat().st_size
            archive.addfile(entry, io.BytesIO(path.read_bytes()))
    target.write_bytes(gzip.compress(content.getvalue(), mtime=0))
