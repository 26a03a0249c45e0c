import psutil

from companion.games.gargon import RULES, Setup
from companion.games.gargon.preferences import GargonPreferences

LAN = ("--lan", "--host", "127.0.0.1")
PLAYERS = ("Ann", "Ben", "Cleo")


def test_three_phones_enter_at_once_through_a_host_restart(serve, join, store):
    store.preferences.write(GargonPreferences(Setup().amulets))
    match = store.matches.start(RULES, PLAYERS, Setup(score_only=True))
    host = serve(*LAN)
    ann = join(host.link)
    ann.tap("Gargon: Scoring…", "Menu", "Invite phones")
    ann.sees("QR code to join")
    assert ann.scan_code() == host.guest_link
    ann.tap("Close")
    ben, cleo = join(host.guest_link), join(host.guest_link)
    phones = dict(zip(PLAYERS, (ann, ben, cleo), strict=True))
    for name, phone in phones.items():
        phone.tap(*[f"I am {name}"] * (phone is not ann), "Cards")
    assert "key=" not in ben.page.url

    def at_once(*cards):
        """The host answers none of the taps before all are made."""
        process = psutil.Process(host.process.pid)
        process.suspend()
        for phone, card in zip(phones.values(), cards, strict=True):
            phone.button(card).first.dispatch_event("click")
        process.resume()

    def hears_of_the_7(phone):
        return any(words in phone.words() for words in ("the white 7", "one white 7"))

    at_once("white 1", "white 2", "white 3")
    at_once("blue 1", "blue 2", "blue 3")
    for phone in phones.values():
        phone.sees(*(f"Player {name}, 2 cards" for name in PLAYERS))
    at_once("white 7", "white 7", "white 7")
    for phone in phones.values():
        phone.sees("white 7, ")
    ann.until(lambda: all(map(hears_of_the_7, phones.values())), "word of the 7 on each phone")
    assert sum("white 7, won" in phone.words() for phone in phones.values()) == 1

    ben.tap("blue 9")
    cleo.sees("blue 9, Ben")
    host.kill()
    for phone in phones.values():
        phone.sees("Out of touch")
    host.start()
    for phone in phones.values():
        phone.no_longer_sees("Out of touch")
        phone.wake()
    cleo.tap("blue 10")
    ben.sees("blue 10, Cleo")
    ben.tap("Undo: Ben wins the blue 9")
    cleo.no_longer_sees("blue 9, Ben")
    won = [str(entry.event.card) for entry in store.matches.get(match.id).entries]
    assert sorted(won) == [
        *("blue 1", "blue 10", "blue 2", "blue 3", "white 1", "white 2", "white 3", "white 7")
    ]

    ann.tap("Menu", "Invite phones", "Renew the key")
    ben.sees("The host has renewed the key")
    ann.tap("Dismiss")
    ben.open(ann.scan_code())
    ben.sees("blue 10, Cleo")


def test_the_first_load_is_small_and_a_phone_that_drops_off_comes_back(serve, join):
    host, phone = serve(), join()
    network = phone.context.new_cdp_session(phone.page)
    asked, received = set(), {}
    network.on("Network.requestWillBeSent", lambda request: asked.add(request["requestId"]))
    for end in ("Network.loadingFinished", "Network.loadingFailed"):
        network.on(end, lambda done: received.update({done["requestId"]: done}))
    network.send("Network.enable")
    phone.open(host.link)
    phone.until_still()
    phone.until(lambda: asked <= set(received), "end of the downloads")
    assert 3e6 < sum(done.get("encodedDataLength", 0) for done in received.values()) <= 7e6

    phone.context.set_offline(True)
    phone.sees("Out of touch")
    with phone.page.expect_navigation():
        phone.context.set_offline(False)
    phone.wake()
    phone.tap("Menu", "Gargon rules")
    phone.sees("102 cards")


def test_the_app_invites_phones_by_itself(serve, join):
    host = join(serve("--host", "127.0.0.1").link)
    host.tap("Invite phones", "Let phones join")
    host.sees("QR code to join")
    guest = join(host.scan_code())
    guest.sees("You have joined")
    host.tap("Stop inviting")
    guest.sees("The invitation has ended")
    with guest.page.expect_navigation():
        host.tap("Let phones join")
