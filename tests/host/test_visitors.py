"""Who a browser is, and what it is told, across restarts."""

import asyncio
import json
from gettext import NullTranslations

import httpx
import pytest

from companion import language
from companion.games import Refused
from companion.host.lock import FolderLock
from companion.host.phones import PhoneServer
from companion.host.server import LOOPBACK, Server
from companion.native import Window
from companion.ui.shell.shared_app import SharedApp
from tests.host.tabs import Tab, serving
from tests.ui.headless import HeadlessPage


def browser(**headers):
    return httpx.AsyncClient(
        headers={"accept": "text/html", **headers}, trust_env=False, verify=False
    )


async def load(browser, server, link=None):
    """Opens `link`, or reloads, and returns the client that the app is started for."""
    (await browser.get(link or f"http://{LOOPBACK}:{server.port}/history")).raise_for_status()
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in browser.cookies.jar)
    tab = await (await Tab.connect(server, Cookie=cookies)).open()
    client = tab.page.data.client
    await tab.socket.close()
    return client


async def restarted(store, phones):
    await phones.stop()
    phones = PhoneServer(SharedApp(store))
    await phones.reopen()
    return phones


def test_host_and_guests_stay_who_they_are_through_a_restart_and_a_new_key(store):
    async def evening():
        phones = PhoneServer(SharedApp(store), LOOPBACK)
        await phones.open(https=False)
        link = phones.link()
        async with browser() as host, browser() as ben, browser() as cleo:
            await load(host, phones.server, phones.server.host_link)
            assert (await load(host, phones.server, link)).is_host
            as_ben = await load(ben, phones.server, link)
            assert not as_ben.is_host and as_ben != await load(cleo, phones.server, link)

            phones = await restarted(store, phones)
            assert phones.link() == link
            assert (await load(host, phones.server)).is_host
            assert await load(ben, phones.server) == as_ben

            await phones.renew()
            assert (await ben.get(link)).status_code == 403
            assert await load(ben, phones.server, phones.link()) == as_ben
            assert await load(ben, phones.server, link) == as_ben  # the old link, from a bookmark
        await phones.stop()

    asyncio.run(evening())


def test_https_is_remembered_until_the_invitation_is_closed(store):
    async def evenings():
        phones = PhoneServer(SharedApp(store), LOOPBACK)
        await phones.open(https=True)
        link = phones.link()
        phones = await restarted(store, phones)
        assert phones.https and phones.link() == link
        async with browser() as ben:
            assert (await ben.get(link.partition("?")[0])).status_code == 403
            await ben.get(link)
            secure = {cookie.name: cookie.secure for cookie in ben.cookies.jar}
            assert secure == {
                f"companion-https-key-{phones.server.port}": True,
                "companion-guest": False,
            }
            await phones.close()
            with pytest.raises(httpx.ConnectError):
                await ben.get(link)
        assert (await restarted(store, phones)).link() is None

    asyncio.run(evenings())


@pytest.mark.parametrize(
    "saved",
    [
        *("", "[]", '{"https": false}', '{"https": 0, "port": 70000}'),
        *(f'{{"https": false, "port": 8550, "since": {when}}}' for when in ('"now"', "NaN")),
    ],
)
def test_a_damaged_invitation_invites_nobody(store, saved):
    (store.folder / "private").mkdir()
    (store.folder / "private/invitation.json").write_text(saved)
    assert PhoneServer(SharedApp(store), LOOPBACK).remembered() is None


def test_no_server_without_keys_is_made_for_another_address(store):
    with pytest.raises(AssertionError, match="every visitor is the host"):
        Server(SharedApp(store), "127.0.0.2", 0, keyed=False, https=False)


def test_a_window_invites_phones_again_and_a_second_window_is_refused(data):
    (data / "private").mkdir(parents=True)
    invitation = {"https": False, "port": 18550, "host": LOOPBACK}
    (data / "private/invitation.json").write_text(json.dumps(invitation))
    with asyncio.Runner() as runner:
        first = Window()
        with first._closing:
            window = HeadlessPage(runner.get_loop(), first.main, "linux")
            phones = window.page.data.shared.phones
            window.until_true(lambda: phones._lapsing)
            assert phones.link().startswith(f"http://{LOOPBACK}:")
            second = HeadlessPage(runner.get_loop(), Window().main, "linux")
            second.until("already running")
            with pytest.raises(Refused, match="in another window"), FolderLock(data):
                pass
            runner.run(phones.stop())
            window.leave()
            second.leave()
    with FolderLock(data):
        pass


class Marked(NullTranslations):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def gettext(self, message):
        return f"[{self.code}] {message}"


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"accept-language": "nl-NL,fr-CH;q=0.9,de;q=0.8"}, "fr"),
        ({"accept-language": "fr", "cookie": "companion-language=de"}, "de"),
        ({"accept-language": "nl", "cookie": "companion-language=<b>"}, "en"),
    ],
)
def test_words_outside_the_app_are_in_the_language_last_shown(store, monkeypatch, headers, code):
    monkeypatch.setattr(language, "catalogue", Marked)

    async def ask():
        async with serving(SharedApp(store), keyed=True) as server, browser(**headers) as phone:
            address, _, key = server.guest_link.partition("?")
            tab = await (await Tab.connect(server, key, **headers)).open()
            tags = tab.page.data.platform.first_languages
            return await phone.get(address), await phone.get(f"{address}words.js?{key}"), tags

    refusal, script, tags = asyncio.run(ask())
    assert refusal.status_code == 403
    assert f'<html lang="{code}">' in refusal.text and f"[{code}] This table needs" in refusal.text
    words = json.loads(script.text.removeprefix("window.pageWords = ").removesuffix(";"))
    assert words.pop("language") == code
    assert words and all(sentence.startswith(f"[{code}] ") for sentence in words.values())
    assert tags == [tag.partition(";")[0] for tag in headers["accept-language"].split(",")]
