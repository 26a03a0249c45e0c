"""Peak memory of a running server while it reads several of the largest photos at once.

python -m benchmarks.reader_memory FOLDER [--cap MB] [--at-once N]

Linux only. The photos are drawn into FOLDER, which takes minutes, and are kept for the next run.
"""

import argparse
import asyncio
import multiprocessing
import resource
import time
import urllib.request
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from companion.cli.memory import spare_address_space

PILE = Path(__file__).parents[1] / "tests/vision/scenes/pile.jpg"
SIZE = 12_100, 9_075  # 109.8 megapixels
# A file's name, then Pillow's mode and options.
KINDS: dict[str, tuple[str, dict[str, Any]]] = {
    "baseline.jpg": ("RGB", {}),
    "progressive-444.jpg": ("RGB", {"progressive": True, "subsampling": 0}),
    "progressive-cmyk.jpg": ("CMYK", {"progressive": True}),
    "alpha.png": ("RGBA", {"compress_level": 1}),
    "lossy.webp": ("RGB", {"method": 0}),
    "lossless-alpha.webp": ("RGBA", {"lossless": True, "method": 0, "quality": 0}),
    "tiled.heic": ("RGB", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
    "one-tile.heic": ("RGB", {"enc_params": {"preset": "ultrafast"}}),
}


def draw(path: Path) -> None:
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    mode, options = KINDS[path.name]
    picture = Image.open(PILE).convert(mode)
    if mode == "RGBA":
        picture.putalpha(254)
    # Enlarged without smoothing, so that the lossless files stay under the limit of 50 MB.
    picture.resize(SIZE, Image.Resampling.NEAREST).save(path, **options)


async def serve_and_read(path: Path, at_once: int) -> str:
    """As the app does it: Flet's web server in the main thread, each photo in another."""
    import flet_web.fastapi
    import uvicorn

    from companion import reader
    from companion.games.rules import Refused

    def read() -> str:
        try:
            return f"{len(reader.scan(reader.open_photo(path.read_bytes()), ()).cards)} cards"
        except Refused as refusal:
            return str(refusal)

    app = flet_web.fastapi.app(lambda page: None)
    server = uvicorn.Server(uvicorn.Config(app, "127.0.0.1", 0, log_level="error"))
    serving = asyncio.create_task(server.serve())
    while not server.started:
        await asyncio.sleep(0.05)
    address = f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}/"
    await asyncio.to_thread(lambda: urllib.request.urlopen(address).read())
    start = time.perf_counter()
    outcomes = Counter(await asyncio.gather(*(asyncio.to_thread(read) for _ in range(at_once))))
    seconds = time.perf_counter() - start
    server.should_exit = True
    await serving
    status = Path("/proc/self/status").read_text()
    used, mapped = (int(status.split(f)[1].split()[0]) * 1024e-6 for f in ("VmHWM:", "VmPeak:"))
    return f"{path.name:<22}{used:>9.0f}{mapped:>11.0f}{seconds:>9.1f}  {dict(outcomes)}"


def measure(path: Path, at_once: int, cap: int) -> str:
    resource.setrlimit(resource.RLIMIT_AS, (cap * 10**6, cap * 10**6))
    spare_address_space()
    return asyncio.run(serve_and_read(path, at_once))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cap", type=int, default=2000, help="on address space, in MB")
    parser.add_argument("--at-once", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=KINDS, default=list(KINDS))
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    print(f"{'photo':<22}  used MB  mapped MB  seconds")
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as fresh_process:
        for path in (args.folder / name for name in args.only):
            if not path.exists():
                fresh_process.submit(draw, path).result()
            print(fresh_process.submit(measure, path, args.at_once, args.cap).result(), flush=True)


if __name__ == "__main__":
    main()
