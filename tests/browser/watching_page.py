"""Two screens that only watch the camera and list what was read: /watch/large and /watch/small.

The first photo leads from the large preview to the small one, as a round's does.
"""

from companion import reader
from companion.games.messages import Verbatim
from companion.ui import app
from companion.ui.camera.capture import Capture
from companion.ui.kit.blocks import text
from companion.ui.kit.frame import Frame
from companion.ui.shell.router import Route

captures, lines = {}, []


def enter(session, _size):
    async def read(photo):
        scan = await session.platform.run_blocking(reader.scan_round, photo, ())
        lines.append(f"Photo {len(lines) + 1}: {len(scan.cards)} cards, flaw: {scan.flaw}")
        session.go("/watch/small")

    if session not in captures:
        captures[session] = Capture(session, read, read)


def draw(session, size):
    capture, read = captures[session], [text(Verbatim(line)) for line in lines]
    if size == "large":
        return Frame(Verbatim("Large"), *capture.controls())
    return Frame(Verbatim("Small"), read, top=[capture.small()])


app.ROUTES = (Route("/watch/*", draw, "/", lambda *_: True, enter), *app.ROUTES)
