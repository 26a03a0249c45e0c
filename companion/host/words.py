"""What a browser shows outside Flet's screens, and in which language."""

import json
from html import escape

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response

from companion.games.messages import Message
from companion.language import best_of, translate
from companion.launch import settings

LANGUAGE_COOKIE = "companion-language"  # connection.js sets it to the language last shown
HAS_ENDED = Message(
    "The invitation has ended. The game is saved, and the host can invite you again."
)
_PAGE_WORDS = {
    "loading": Message("Loading"),
    "outOfTouch": Message("Out of touch with the table. Your game is saved. Reconnecting…"),
    "longOutOfTouch": Message(
        "Out of touch with the table for a while now. The invitation may have ended: ask the host."
    ),
    "invitationEnded": HAS_ENDED,
    "keyRenewed": Message("The host has renewed the key. Scan the new QR code."),
    "tapLost": Message("Your last tap may not have arrived. Check it, and tap again if needed."),
    "dismiss": Message("Dismiss"),
}
_REFUSAL_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<p style="max-width: 320px; margin: 20vh auto; font: 17px/1.4 system-ui, sans-serif">{words}</p>
</html>
"""


def accepted_languages(request: HTTPConnection) -> list[str]:
    """Browsers list them best first, so the weights add nothing."""
    ranges = request.headers.get("accept-language", "").split(",")
    return [tag for one in ranges if (tag := one.partition(";")[0].strip())]


def _language(request: HTTPConnection) -> str:
    return best_of([request.cookies.get(LANGUAGE_COOKIE, ""), *accepted_languages(request)])


async def script(request: Request) -> Response:
    language = _language(request)
    words = {name: translate(message, language) for name, message in _PAGE_WORDS.items()}
    if request.state.client.is_host:  # who has nobody to ask
        words["longOutOfTouch"] = words["outOfTouch"]
    return Response(
        f"window.pageWords = {json.dumps(words | {'language': language})};",
        headers={"cache-control": "no-store"},
        media_type="text/javascript",
    )


def refusal_page(request: HTTPConnection, cause: Message, status: int) -> Response:
    language = _language(request)
    title, words = escape(settings().title), escape(translate(cause, language))
    return HTMLResponse(_REFUSAL_PAGE.format(language=language, title=title, words=words), status)
