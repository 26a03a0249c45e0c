"""When "Invite phones" ends, and who is told."""

import asyncio
import json
import os
from datetime import datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest

from companion.games.gargon import RULES, Setup
from companion.games.match import now
from companion.host import gate
from companion.host import phones as phones_module
from companion.host.invitation import KeptInvitation
from companion.host.phones import PhoneServer
from companion.host.server import LOOPBACK
from companion.ui.shell.shared_app import SharedApp
from tests.host.tabs import PATIENCE_SECONDS, Tab, pages, until
from tests.storage.playing import win

BEN, CLEO = "b" * 16, "c" * 16


class Computer:
    """An app on one data folder, and a wall clock that jumps as it does over a sleep."""

    def __init__(self, store):
        self.store, self.time, self.checks, self.phones = store, now(), 0, None
        self.file = store.folder / "private/invitation.json"

    async def start(self, hours_later=0):
        if self.phones:
            await self.phones.stop()
        self.time += timedelta(hours=hours_later)
        self.shared = SharedApp(self.store)
        self.shared.phones = self.phones = PhoneServer(self.shared, LOOPBACK)
        await self.phones.reopen()
        return self.phones.is_open

    async def invite(self):
        await self.start()
        await self.phones.open(https=False)
        await self.is_open_after(0)

    async def is_open_after(self, hours):
        self.time += timedelta(hours=hours)
        checks = self.checks
        await until(lambda: self.checks > checks + 1 or not self.phones.is_open)
        return self.phones.is_open

    async def guest(self, device):
        key = self.phones.link().partition("?")[2]
        cookie = f"{gate.DEVICE_COOKIE}={device}"
        return await (await Tab.connect(self.phones.server, key, Cookie=cookie)).open()

    def invited(self):
        return [device for device in (BEN, CLEO) if self.shared.is_invited(f"guest-{device}")]

    def new_game(self):
        game = self.store.matches.start(RULES, ["Ann", "Ben", "Cleo"], Setup()).id
        self.store.matches.put_on_table(game)
        return game


@pytest.fixture
def run(store, monkeypatch):
    computer, is_open = Computer(store), KeptInvitation.is_open

    def counted(invitation):
        computer.checks += 1
        return is_open(invitation)

    clock = SimpleNamespace(now=lambda _zone: computer.time, fromisoformat=datetime.fromisoformat)
    monkeypatch.setattr("companion.games.match.datetime", clock)
    monkeypatch.setattr(KeptInvitation, "is_open", counted)
    monkeypatch.setattr(phones_module, "LAPSE_CHECK_SECONDS", 0.001)
    # Not the usual port, which tests in other processes expect to get back after a restart.
    monkeypatch.setattr(phones_module, "settings", lambda: SimpleNamespace(port=0))
    with asyncio.Runner() as runner:
        yield lambda story: runner.run(story(computer))
        runner.run(computer.phones.stop())
        runner.run(until(lambda: not pages()))  # a lapse may still be stopping its server


async def farewell(tab):
    await asyncio.wait_for(tab.socket.wait_closed(), PATIENCE_SECONDS)
    return tab.socket.close_code


@pytest.mark.parametrize("passing", [Computer.is_open_after, Computer.start])
def test_with_no_entry_it_lapses_six_hours_after_it_was_opened(run, passing):
    async def story(computer):
        computer.store.matches.record(computer.new_game(), win(0, "red 2"))
        computer.time += timedelta(hours=3)
        await computer.invite()
        link = computer.phones.link()
        assert await passing(computer, 5.9)
        assert not await passing(computer, 0.2)
        await until(lambda: len(asyncio.all_tasks()) == 1)
        async with httpx.AsyncClient(trust_env=False) as phone:
            with pytest.raises(httpx.ConnectError):
                await phone.get(link)
        assert not await computer.start(-3)

    run(story)


@pytest.mark.parametrize("passing", [Computer.is_open_after, Computer.start])
def test_a_new_game_and_an_entry_prolong_it_but_a_visit_does_not(run, passing):
    async def story(computer):
        await computer.invite()
        assert await passing(computer, 5)
        await computer.is_open_after(0)
        game = computer.new_game()
        assert await passing(computer, 5)
        await computer.is_open_after(0)
        computer.store.matches.record(game, win(0, "red 2"))
        assert await passing(computer, 5.9)
        await computer.guest(BEN)
        computer.store.matches.announce(game)
        assert not await passing(computer, 0.2)

    run(story)


def test_an_entry_just_after_a_long_sleep_does_not_revive_it(run):
    async def story(computer):
        await computer.invite()
        game = computer.new_game()
        computer.time += timedelta(days=7)
        computer.store.matches.record(game, win(0, "red 2"))
        assert not await computer.is_open_after(0)

    run(story)


@pytest.mark.parametrize("passing", [Computer.is_open_after, Computer.start])
def test_a_clock_set_back_while_it_runs_gains_no_time(run, passing):
    async def story(computer):
        await computer.invite()
        assert await computer.is_open_after(4)
        assert await computer.is_open_after(-24 * 365)
        assert await passing(computer, 1.9)
        assert not await passing(computer, 0.2)

    run(story)


def test_a_clock_set_back_between_two_runs_ends_it(run):
    async def story(computer):
        await computer.invite()
        assert not await computer.start(-24)
        assert not await computer.start(25)

    run(story)


def test_an_invitation_with_no_time_counts_from_its_files_date(run):
    async def story(computer):
        computer.file.parent.mkdir()
        computer.file.write_text(json.dumps({"https": False, "port": 18551, "host": LOOPBACK}))
        os.utime(computer.file, (computer.time.timestamp(),) * 2)
        assert await computer.start(5)
        assert not await computer.start(2)

    run(story)


def test_lan_holds_for_its_whole_run(run):
    async def story(computer):
        await computer.start()
        await computer.phones.open_for_this_run(https=False, port=0)
        computer.time += timedelta(days=2)
        await computer.guest(BEN)
        assert computer.invited() == [BEN]
        assert not await computer.start()

    run(story)


@pytest.mark.parametrize(
    ("end", "code"),
    [
        (lambda computer: computer.phones.close(), gate.INVITATION_ENDED),
        (lambda computer: computer.is_open_after(7), gate.INVITATION_ENDED),
        (lambda computer: computer.phones.renew(), gate.KEY_RENEWED),
    ],
    ids=["stopped", "lapsed", "renewed"],
)
def test_guests_and_the_hosts_screens_are_told_of_its_end(run, end, code):
    async def story(computer):
        await computer.invite()
        told = []
        computer.shared.watch(lambda _: told.append(computer.invited()))
        tabs = [await computer.guest(BEN), await computer.guest(CLEO)]
        assert told == [[BEN], [BEN, CLEO]]
        await end(computer)
        assert [await farewell(tab) for tab in tabs] == [code, code]
        await until(lambda: told[-1] == [])
        assert computer.shared.is_invited("host")

    run(story)


def test_a_page_that_is_told_of_the_end_gets_no_answer_to_reload_on(run):
    async def story(computer):
        await computer.invite()
        await computer.phones.server.gate.end_invitation()
        async with httpx.AsyncClient(trust_env=False) as phone:
            reply = await phone.get(computer.phones.link().replace("/?", "/ping?"))
        assert reply.status_code == 410 and "invitation has ended" in reply.text

    run(story)


def test_a_restart_ends_nobodys_invitation_and_renews_nobodys(run):
    async def story(computer):
        await computer.invite()
        await computer.guest(BEN)
        await computer.phones.renew()
        cleo = await computer.guest(CLEO)
        assert await computer.start()
        assert await farewell(cleo) not in (gate.INVITATION_ENDED, gate.KEY_RENEWED)
        assert computer.invited() == [CLEO]
        await computer.guest(BEN)
        assert computer.invited() == [BEN, CLEO]

    run(story)
