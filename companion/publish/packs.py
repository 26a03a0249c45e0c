"""The Python that the site runs, as bytecode in three archives: libraries, app and reader."""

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

_PROJECT = HERE.parents[1]
# Of the standard library and the wheels: parts that nothing here imports. A test holds that.
_UNUSED = """
    _pyrepl _pydatetime.py _pydecimal.py _pyio.py argparse.py bdb.py cmd.py configparser.py
    cProfile.py dbm difflib.py doctest.py ftplib.py imaplib.py mailbox.py multiprocessing
    optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pydoc.py
    smtplib.py socketserver.py tarfile.py trace.py unittest wsgiref xmlrpc xml/dom
    http/server.py http/cookie*.py email/mime
    encodings/cp[0235-9]* encodings/cp1[01]* encodings/cp125[!2]* encodings/cp42*
    encodings/iso* encodings/mac* encodings/koi*
    bin flet/testing flet/fastapi flet/cli.py segno/cli.py
    numpy/f2py numpy/random numpy/fft numpy/polynomial numpy/testing
    numpy/_pyinstaller numpy/_core/include numpy/_core/lib numpy/_core/*_tests.*
    **/tests **/*.pyi **/*.pxd **/RECORD **/METADATA **/direct_url.json
"""
_NOT_IN_A_BROWSER = shutil.ignore_patterns(
    "__pycache__", "cli", "host", "publish", "assets", "training", "models"
)


def libraries(pyodide: Path) -> Path:
    """A folder with libraries.pack."""

    def build(target: Path, work: Path) -> None:
        install_wheels(HERE / "python-packages.txt", work)
        with zipfile.ZipFile(pyodide / "python_stdlib.zip") as standard:
            standard.extractall(work)
        _drop_unused(work)
        _pack(work, target / "libraries.pack", pyodide, optimize=2)

    return _cached("libraries", build)


def reader_libraries(pyodide: Path) -> Path:
    """A folder with numpy.pack (NumPy and imagesize) and OpenCV.js."""

    def build(target: Path, work: Path) -> None:
        unpack_npm_files(HERE / "npm-packages.toml", target)
        install_wheels(HERE / "reader-packages.txt", work)
        _drop_unused(work)
        _pack(work, target / "numpy.pack", pyodide, optimize=2)

    return _cached("reader", build)


def simd() -> Path:
    """A folder with simd.wasm."""

    def build(target: Path, work: Path) -> None:
        work.mkdir()
        unpack_npm_files(HERE / "assembler-packages.toml", work)
        source, module = HERE / "simd.wat", target / "simd.wasm"
        run("wat2wasm", tool("node"), work / "wat2wasm.cjs", source, "-o", module)

    return _cached("simd", build)


def write_app(target: Path, pyodide: Path, *, camera: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for package in ("companion", "vision") if camera else ("companion",):
            shutil.copytree(_PROJECT / package, Path(folder, package), ignore=_NOT_IN_A_BROWSER)
        shutil.copy(ASSETS.with_name("flet.toml"), Path(folder, "companion"))
        _pack(Path(folder), target, pyodide, optimize=0)


def write_models(target: Path) -> None:
    _archive(_PROJECT, sorted(_PROJECT.glob("vision/models/*.onnx")), target)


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


def _pack(folder: Path, target: Path, pyodide: Path, *, optimize: int) -> None:
    run("Node.js", tool("node"), HERE / "compile.mjs", pyodide, folder, str(optimize))
    _archive(folder, sorted(path for path in folder.rglob("*") if path.is_file()), target)


def _archive(root: Path, files: list[Path], target: Path) -> None:
    """A .tar.gz without dates. Under that name, some hosts would unzip it on the way."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in files:
            entry = tarfile.TarInfo(path.relative_to(root).as_posix())
            entry.size = path.stat().st_size
            archive.addfile(entry, io.BytesIO(path.read_bytes()))
    target.write_bytes(gzip.compress(content.getvalue(), mtime=0))
