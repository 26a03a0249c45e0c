"""The yardstick: a plain Flet page with a counter, one durable write per tap, and padding.

It takes the command line of `companion serve`, then the number of keys, texts and other controls.
"""

import os
import socket
import sqlite3
import sys

import flet as ft
import flet.fastapi
import uvicorn

KEYS, TEXTS, OTHERS = map(int, sys.argv[-3:])


def main(page):
    db = sqlite3.connect(f"{os.environ['COMPANION_DATA']}/plain.sqlite", isolation_level=None)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS taps (n)"
    )
    counter = ft.Text("Count 0", data=0)

    def count():
        counter.data += 1
        db.execute("INSERT INTO taps VALUES (?)", [counter.data])
        counter.value = f"Count {counter.data}"

    cells = [ft.Button(str(n), on_click=count) for n in range(KEYS)]
    cells += [ft.Text(str(n)) for n in range(TEXTS)]
    for n in range(OTHERS):
        cells[n % len(cells)] = ft.Container(cells[n % len(cells)])
    title = ft.Semantics(content=ft.Text("Plain"), header=True)
    page.scroll = ft.ScrollMode.HIDDEN
    page.add(title, counter, ft.Button("Count", on_click=count), ft.Row(cells, wrap=True))


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
app = flet.fastapi.app(main, no_cdn=True, web_renderer=ft.WebRenderer.CANVAS_KIT)
print(f"http://127.0.0.1:{listener.getsockname()[1]}\nCtrl+C stops it.", flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
