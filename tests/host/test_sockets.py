"""Pages whose sockets drop, against a real server."""

import asyncio

import pytest

from companion.flet_workarounds import web_sessions
from companion.flet_workarounds.receipts import with_receipts
from companion.games.gargon import RULES, Setup
from companion.ui.shell.shared_app import SharedApp
from tests.host.tabs import Tab, drop_a_socket, pages, pages_in_memory, serving, until


@pytest.fixture
def game(store):
    return f"/game/{store.matches.start(RULES, ('Ann', 'Ben', 'Cleo'), Setup()).id}"


def nobody_connected():
    return not any(page.session.connection for page in pages())


def test_dropped_sockets_leave_no_page_that_is_redrawn(store, game, monkeypatch, caplog):
    monkeypatch.setattr(web_sessions, "MOST_WAITING", 2)

    async def drop():
        async with serving(SharedApp(store)) as server:
            tasks, in_memory = len(asyncio.all_tasks()), pages_in_memory()
            for number in range(12):
                await drop_a_socket(server, game, number)
            await until(lambda: nobody_connected() and len(pages()) == 2)
            await until(lambda: not store.matches.watchers)
            await until(lambda: pages_in_memory() <= in_memory + 2)
            await server._sessions.close()
            await until(lambda: len(asyncio.all_tasks()) == tasks)
        assert pages() == []

    asyncio.run(drop())
    assert [record for record in caplog.records if record.exc_info] == []


def test_a_page_waits_for_its_reload_and_then_no_longer(store, game, monkeypatch):
    async def reload():
        async with serving(SharedApp(store)) as server:
            first = await (await Tab.connect(server)).open(game)
            first.drop()
            await until(lambda: not store.matches.watchers)
            second = await (await Tab.connect(server)).open(game, first.session_id)
            assert second.session_id == first.session_id
            await until(lambda: store.matches.watchers)
            await second.tap("Menu")
            await until(lambda: second.button("Close"))
            monkeypatch.setattr(web_sessions, "WAITING_SECONDS", 0.01)
            second.drop()
            await until(lambda: not pages())

    asyncio.run(reload())


def test_a_reload_ends_its_tabs_silent_socket_and_no_other(store):
    async def reload():
        async with serving(SharedApp(store)) as server:
            silent = await (await Tab.connect(server, "tab=a")).open()
            copy = await (await Tab.connect(server, "tab=b")).open("/", silent.session_id)
            again = await (await Tab.connect(server, "tab=a")).open("/", silent.session_id)
            assert again.session_id == silent.session_id != copy.session_id
            await again.tap("Settings")
            await copy.tap("History")
            await until(lambda: copy.page.data.address == "/history")
            assert again.page.data.address == "/settings"
            assert [tab.page.data.state.window for tab in (again, copy)] == [1, 2]
            await until(lambda: silent.socket.close_code)

    asyncio.run(reload())


def test_a_page_is_resumed_only_by_the_device_that_had_it(store):
    async def change_keys():
        async with serving(SharedApp(store), keyed=True) as server:
            guest = await (await Tab.connect(server, f"key={server.keys.guest}")).open()
            guest.drop()
            await until(nobody_connected)
            host = await Tab.connect(server, f"key={server.keys.host}")
            await host.open("/", guest.session_id)
            assert host.page.data.client.is_host

    asyncio.run(change_keys())


def test_a_receipt_follows_the_handling_of_its_tap():
    happened, arriving = [], ["websocket.connect", "websocket.receive", "websocket.disconnect"]

    async def receive():
        return {"type": arriving.pop(0)}

    async def send(message):
        happened.append(f"receipt {message['text']}")

    async def save():
        happened.append("saved")

    async def like_flet(_scope, receive, _send):
        async with asyncio.TaskGroup() as handlers:
            while (kind := (await receive())["type"]) != "websocket.disconnect":
                if kind == "websocket.receive":
                    handlers.create_task(save())

    asyncio.run(with_receipts(like_flet)({}, receive, send))
    assert happened == ["saved", "receipt 1"]
