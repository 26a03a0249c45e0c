"""The web app: Flet's client and socket, uploads, fonts, compression and caching."""

import asyncio
import mimetypes
from importlib import import_module
from types import ModuleType

import flet as ft
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from companion.flet_workarounds.receipts import with_receipts
from companion.flet_workarounds.web_client import FONT_MANIFEST, SCRIPTS, stand_in
from companion.flet_workarounds.web_sessions import WebSessions, client_files
from companion.host import words
from companion.host.gate import client_of
from companion.host.uploads import Uploads
from companion.launch import ASSETS, settings
from companion.ui.shell.shared_app import SharedApp

_UNCHANGING = (".wasm", ".otf", ".ttf", ".woff2", "main.dart.js", "canvaskit.js")
_TYPES = {".js": "text/javascript", ".html": "text/html", ".svg": "image/svg+xml"}


def _load_screens() -> asyncio.Future[ModuleType]:
    """Called while a browser starts its client. Any sooner, it would slow the download."""
    return asyncio.get_running_loop().run_in_executor(None, import_module, "companion.host.pages")


def site(shared: SharedApp, uploads: Uploads, sessions: WebSessions) -> Starlette:
    # Python takes types from the Windows registry, where other programs leave wrong ones, and
    # with "nosniff" a browser runs no script that comes as text/plain.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)

    async def socket(websocket: WebSocket) -> None:
        await _load_screens()
        from companion.host.pages import starter

        client = client_of(websocket)
        await sessions.serve(websocket, starter(websocket, client, shared, uploads), client.device)

    files = client_files(ASSETS, settings().title, ft.WebRenderer(settings().renderer))
    scripts = StaticFiles(directory=SCRIPTS)
    sparing = [Middleware(_cacheable), Middleware(GZipMiddleware, compresslevel=4)]
    return Starlette(
        routes=[
            WebSocketRoute("/ws", socket, middleware=[Middleware(with_receipts)]),
            Route("/ping", _ping),
            Route("/words.js", words.script),
            Route("/upload/{ticket}", uploads.receive, methods=["PUT"]),
            Route("/picked", uploads.keep, methods=["PUT"]),
            Route("/assets/FontManifest.json", _font_manifest),
            Route("/fallback/{family:path}", _fallback_font),  # index.html names it too
            *(Route(f"/{one.name}", scripts, middleware=sparing) for one in SCRIPTS.iterdir()),
            Route("/main.dart.js", files, middleware=[Middleware(_then_screens), *sparing]),
            Route("/{file:path}", files, methods=["GET"], middleware=sparing),
        ]
    )


async def _ping(_request: Request) -> Response:
    return Response(None, 204, {"cache-control": "no-store"})


async def _font_manifest(_request: Request) -> Response:
    _load_screens()  # for a browser that has the client in its cache
    return JSONResponse(FONT_MANIFEST)


async def _fallback_font(request: Request) -> Response:
    return RedirectResponse(stand_in(request.path_params["family"].partition("/")[0]))


def _then_screens(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        await app(scope, receive, send)
        _load_screens()

    return answer


def _cacheable(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                lasting = scope["path"].endswith(_UNCHANGING) and message["status"] in (200, 304)
                policy = "max-age=86400" if lasting else "no-cache"
                MutableHeaders(scope=message)["cache-control"] = f"private, {policy}"
            await send(message)

        await app(scope, receive, sending)

    return answer
