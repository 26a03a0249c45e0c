"""Tells a page how many of its messages have been handled, so that it notices a lost tap.

Flet confirms none. A receipt is a text frame, which connection.js keeps from Flet's client.
"""

import asyncio
import contextlib

from starlette.types import ASGIApp, Message, Receive, Scope, Send


def with_receipts(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        handled = 0

        async def next_message() -> Message:
            nonlocal handled
            if handled:
                await asyncio.sleep(0)  # Flet runs a tap's handler as a task: let it commit first
                with contextlib.suppress(OSError, RuntimeError):  # `receive` will report the drop
                    await send({"type": "websocket.send", "text": str(handled)})
            message = await receive()
            handled += message["type"] == "websocket.receive"
            return message

        await app(scope, next_message, send)

    return answer
