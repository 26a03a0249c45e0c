import asyncio

import pytest

from companion import reader
from companion.flet_workarounds.web_sessions import WebSessions
from companion.games import Refused
from companion.host.site import site
from companion.host.uploads import MOST_KEPT, Uploads
from companion.ui.shell.shared_app import Client, SharedApp
from tests.host.tabs import until


async def put(app, address, chunks, **more):
    """Returns the status, and how many chunks were left unread."""
    sent = []

    async def receive():
        return {"type": "http.request", "body": chunks.pop(0), "more_body": bool(chunks)}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "PUT", "path": address, "headers": [], **more}
    await app(scope, receive, send)
    return sent[0]["status"], len(chunks)


def test_an_upload_is_capped_and_its_ticket_works_once(store):
    async def upload():
        uploads = Uploads()
        app = site(SharedApp(store), uploads, WebSessions())
        with uploads.expect(10) as ticket:
            assert await put(app, ticket.address, [b"12345", b"67890"]) == (200, 0)
            assert await ticket.arrival == b"1234567890"
            assert await put(app, ticket.address, [b"again"]) == (404, 1)
        with uploads.expect(10) as ticket:
            assert await put(app, ticket.address, [b"123456"] * 5) == (413, 3)
            with pytest.raises(Refused, match="too large"):
                await ticket.arrival
        with uploads.expect(10) as ticket:
            pass
        assert await put(app, ticket.address, [b"late"]) == (404, 1)

    asyncio.run(upload())


def test_a_file_picked_without_a_socket_waits_for_its_own_page_only(store, monkeypatch):
    monkeypatch.setattr(reader, "MAX_BYTES", 10)

    async def upload():
        uploads = Uploads()
        app = site(SharedApp(store), uploads, WebSessions())

        async def hand_over(device, *chunks):
            query, state = b"address=/photo&name=a.jpg", {"client": Client(device)}
            return await put(app, "/picked", list(chunks), query_string=query, state=state)

        assert await hand_over("ann", b"123456", b"789012", b"3") == (413, 1)
        assert await hand_over("ann", b"old") == await hand_over("ann", b"new") == (200, 0)
        assert not uploads.claim("ben", "/photo") and not uploads.claim("ann", "/settings")
        assert uploads.claim("ann", "/photo").bytes == b"new"
        assert not uploads.claim("ann", "/photo")
        for guest in range(MOST_KEPT):
            assert await hand_over(f"guest-{guest}", b"1") == (200, 0)
        assert await hand_over("one more", b"1") == (429, 1)
        monkeypatch.setattr("companion.host.uploads.KEPT_SECONDS", 0.01)
        assert await hand_over("guest-0", b"1") == (200, 0)
        await until(lambda: len(uploads._kept) < MOST_KEPT)
        assert not uploads.claim("guest-0", "/photo")

    asyncio.run(upload())
