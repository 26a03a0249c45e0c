"""A file that is picked while the socket is down, and a table that moves on meanwhile."""

import pytest

from companion import reader
from companion.flet_workarounds.web_sessions import WebSessions
from companion.host.site import site
from companion.host.uploads import Uploads
from companion.platforms.served import ServedPage
from companion.ui.shell.shared_app import Client
from tests.host.test_uploads import put
from tests.ui.table import PILE

NOT_USED = "The file was not used"


@pytest.fixture
def hand_over(table, monkeypatch):
    uploads = Uploads()
    app = site(table.shared, uploads, WebSessions())
    monkeypatch.setattr(
        "tests.ui.table.for_page",
        lambda page: ServedPage(page, uploads, ["en"]),
    )

    def send(phone, content, address):
        query = f"address={address}&name=a.jpg".encode()
        sending = put(
            app, "/picked", [content], query_string=query, state={"client": Client(phone.device)}
        )
        return table.loop.run_until_complete(sending)[0]

    return send


@pytest.fixture
def host(hand_over, join):
    phone = join(platform="web")
    phone.score("Gargon", "Ann", "Ben", "Cleo")
    phone.tap("Photo")
    return phone


def come_back(phone, address, resumed):
    if resumed:
        phone.page.route = address
        phone.reconnect()
    else:
        phone.leave()
        phone.open(address)


@pytest.mark.parametrize("resumed", [True, False])
@pytest.mark.parametrize(
    ("content", "status", "answer"),
    [
        (PILE.read_bytes(), 200, "Confirm 8 cards"),
        (b"a shopping list", 200, "not a"),
        (bytes(1_000_001), 413, "too large"),
    ],
    ids=["photo", "no photo", "too large"],
)
def test_the_reloaded_page_reads_the_file_or_says_why_not(
    host, hand_over, monkeypatch, content, status, answer, resumed
):
    monkeypatch.setattr(reader, "MAX_BYTES", 1_000_000)
    address = host.session.address
    host.drop_socket()
    assert hand_over(host, content, address) == status
    come_back(host, address, resumed)
    host.until(answer)


def test_a_new_page_refuses_a_photo_for_a_game_that_has_gone(host, hand_over, table):
    address = host.session.address
    host.drop_socket()
    table.shared.store.matches.delete(host.session.game.match.id)
    hand_over(host, PILE.read_bytes(), address)
    come_back(host, address, resumed=False)
    host.until(NOT_USED)


def test_a_photo_that_comes_after_its_screen_has_closed_is_not_kept_unseen(join):
    phone = join()
    phone.score("Gargon", "Ann", "Ben", "Cleo")
    phone.tap("Photo", "Enter by hand")
    phone.pick(PILE)
    assert phone.session.game.view.photo(0) is None
    assert NOT_USED in phone.words()


def test_a_backup_reaches_a_page_that_the_host_had_forgotten(hand_over, join):
    phone = join(platform="web", route="/settings")
    hand_over(phone, b"a shopping list", "/settings")
    come_back(phone, "/settings", resumed=False)
    phone.until_true(lambda: phone.session.notice and phone.session.notice.trouble)
    assert NOT_USED not in phone.words()
