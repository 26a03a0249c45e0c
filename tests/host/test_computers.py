"""Other people's computers: their networks, registries, terminals, displays and installs."""

import asyncio
import mimetypes
import os
import re
import socket
import sys
from types import SimpleNamespace

import flet
import httpx
import ifaddr
import pytest

import tasks
from companion.cli import app as cli
from companion.host import server as servers
from companion.host.addresses import network_addresses
from companion.host.phones import PhoneServer
from companion.native import Window
from companion.ui.pages import invite
from companion.ui.shell.shared_app import SharedApp
from tests.host.tabs import serving
from tests.ui.conftest import clock, table

__all__ = ["clock", "table"]
LOOPBACK = ("lo", "127.0.1.1/8")
WIFI = ("wlan0", "192.168.1.20/24")


@pytest.fixture
def connect(monkeypatch):
    def with_adapters(*adapters):
        found = []
        for name, network in adapters:
            address, prefix = network.split("/")
            ips = [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(address, int(prefix), name)]
            found.append(ifaddr.Adapter(name, name, ips))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return with_adapters


@pytest.mark.parametrize(
    ("other", "real"),
    [
        (("tun0", "10.8.0.6/24"), WIFI),
        (("utun4", "10.2.0.2/32"), ("en0", "172.20.10.3/28")),  # an iPhone's hotspot
        (("docker0", "172.17.0.1/16"), ("eth0", "172.30.0.5/24")),
        (("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"), ("Wi-Fi", "10.0.0.7/24")),
        (("bridge100", "192.168.64.1/24"), ("en0", "192.168.178.20/24")),  # a Mac's virtual machine
        (("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1/24"), ("Wi-Fi", "10.0.0.7/24")),
        (("podman0", "10.88.0.1/16"), ("wlan0", "172.20.10.3/28")),
        (("tailscale0", "100.101.1.2/32"), WIFI),
    ],
)
def test_the_real_network_comes_first_and_loopback_never(connect, other, real):
    connect(LOOPBACK, ("Ethernet", "169.254.7.7/16"), other, real)
    assert network_addresses() == [one[1].partition("/")[0] for one in (real, other)]


def test_inviting_is_one_button_and_the_live_camera_a_switch_after_it(table, monkeypatch):
    keys = [f"{letter}ey{'y' * 19}" for letter in "abcd"]
    monkeypatch.setattr("companion.host.keys.secrets.token_urlsafe", lambda _: keys.pop())
    table.typed += [*keys, "http https key"]
    table.shared.phones = phones = PhoneServer(table.shared, "127.0.0.1")
    host = table.join(platform="linux", route="/invite")
    try:
        assert set(host.buttons) == {"Back", "Let phones join"}
        for key, link in [("Let phones join", "http:"), ("Live camera on the phones…", "https:")]:
            host.tap(key)
            assert phones.link().startswith(link) and phones.link() in host.words()
        assert phones.remembered().https and "warns once" in host.words()
    finally:
        table.loop.run_until_complete(phones.close())


def test_the_invitation_follows_the_computers_networks(table, connect, monkeypatch):
    # It believes that it listens everywhere, but has only loopback.
    monkeypatch.setattr(servers, "_listen", lambda *_: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(invite, "NETWORK_SECONDS", 0.01)
    table.shared.phones = phones = PhoneServer(table.shared)
    connect(LOOPBACK)
    host = table.join(platform="linux", route="/invite")
    try:
        host.tap("Let phones join")
        assert "on no network" in host.words() and "127.0" not in host.words()
        table.typed += [phones.server.keys.guest, "http key"]
        connect(LOOPBACK, ("tun0", "10.8.0.6/24"), WIFI)
        host.until("http://192.168.1.20:")
        host.tap("10.8.0.6", "Copy address")
        assert host.button("Copy address").action.data.startswith("http://10.8.0.6:")
        assert all(word in host.words() for word in ("Copied.", "firewall", "hotspot"))
        connect(LOOPBACK, ("wlan0", "172.20.10.3/28"))
        host.until("http://172.20.10.3:")
        host.tap("Copy address", "Back")
        assert not [
            task for task in asyncio.all_tasks(table.loop) if "follow" in repr(task.get_coro())
        ]
    finally:
        table.loop.run_until_complete(phones.stop())


def test_a_terminals_code_brings_its_own_colours(capsys, monkeypatch):
    cli._print_code("http://192.168.1.20:8550")
    plain = capsys.readouterr().out.splitlines()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    cli._print_code("http://192.168.1.20:8550")
    white_on_black = re.findall("\x1b\\[38;5;231;48;5;16m(.*)\x1b\\[0m", capsys.readouterr().out)
    assert white_on_black == plain
    assert set(plain[0]) == {"█"}, "the margin, which must be light, is drawn in the ink"


def test_scripts_are_served_as_scripts_whatever_the_registry_says(store, monkeypatch):
    mimetypes.init()
    for ending in (".js", ".html", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    assert mimetypes.guess_type("a.js")[0] == "text/plain"

    async def types():
        async with serving(SharedApp(store)) as server, httpx.AsyncClient(trust_env=False) as web:
            files = ("", "connection.js", "flutter_bootstrap.js", "logo.svg")
            replies = [await web.get(f"{server.host_link}/{file}") for file in files]
        return [reply.headers["content-type"].partition(";")[0] for reply in replies]

    expected = ["text/html", "text/javascript", "text/javascript", "image/svg+xml"]
    assert asyncio.run(types()) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="Flet looks for DISPLAY only on Linux")
@pytest.mark.parametrize(
    ("variables", "outcome"),
    [
        ({"WAYLAND_DISPLAY": "wayland-0"}, "window"),
        ({"FLET_PLATFORM": "linux"}, "window"),  # a Linux build
        ({"DISPLAY": ":0", "FLET_FORCE_WEB_SERVER": "true"}, "only `companion serve`"),
    ],
)
def test_flets_own_web_server_never_starts(monkeypatch, variables, outcome):
    def stopping(kind):
        async def before_it_binds(**_):
            raise RuntimeError(kind)

        return before_it_binds

    launcher = sys.modules[flet.run.__module__]
    monkeypatch.setattr(launcher, "__run_web_server", stopping("ungated"))
    monkeypatch.setattr(launcher, "__run_socket_server", stopping("window"))
    monkeypatch.setattr(launcher.signal, "signal", lambda *_: None)
    monkeypatch.setattr(os, "environ", dict(variables))
    with pytest.raises(RuntimeError, match=outcome):
        Window().run()


def test_the_app_task_goes_on_where_opencv_has_no_wheel(tmp_path, monkeypatch, capsys):
    ran = []

    def call(command, **_):
        ran.append(command)
        return int(".[vision]" in command)

    monkeypatch.setattr(tasks, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(tasks, "PYTHON", tmp_path)
    monkeypatch.setattr(tasks, "subprocess", SimpleNamespace(call=call))
    with pytest.raises(SystemExit, match="0"):
        tasks.main("app")
    assert [command[-1] for command in ran] == [".[vision]", ".", "companion"]
    assert any(str(word).startswith("--only-binary=opencv") for word in ran[0])
    assert "without the card reader" in capsys.readouterr().out
