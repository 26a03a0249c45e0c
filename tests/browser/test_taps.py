"""Double clicks at one pixel, which only a real layout can show."""

import sys

from companion.games import gargon, gigamon
from companion.games.gargon import Amulets, Setup, events
from tests.simulations.gargon import COLOURS

PLAYERS = ("Ann", "Ben", "Cleo")
CHECKED = Amulets(confirmed=True)
# So long that a busy machine cannot turn a double tap into two taps.
SECONDS = 2
PATIENT_HOST = (
    *(sys.executable, "-c"),
    f"from companion.ui.shell import stale_taps; stale_taps.DOUBLE_TAP_SECONDS = {SECONDS}\n"
    "from companion.cli import main; main()",
)
# The second click comes in the first frame that shows the new buttons.
TWICE = """([x, y]) => new Promise((done) => {
    const page = document.querySelector('flt-semantics-host'), before = page.textContent;
    const watcher = new MutationObserver(() => {
        if (page.textContent === before) return;
        watcher.disconnect();
        const beneath = document.elementFromPoint(x, y).closest('[role=button]');
        beneath?.click();
        done(beneath?.textContent);
    });
    watcher.observe(page, {subtree: true, childList: true, characterData: true});
    document.elementFromPoint(x, y).click();
})"""


def double_tap(phone, name):
    """Returns the button that the second tap met."""
    beneath = phone.page.evaluate(TWICE, phone.place_of(name))
    phone.sees("looked like a double tap")
    phone.page.wait_for_timeout(SECONDS * 1000)
    return beneath


def test_double_taps_and_a_cards_pad_that_fits(serve, join, store):
    memory = store.matches.start(gigamon.RULES, PLAYERS, gigamon.Setup())
    match = store.matches.start(gargon.RULES, PLAYERS, Setup(amulets=CHECKED))
    for event in (events.Referee(), events.Lay(0, (gargon.Colour.RED,))):
        store.matches.record(match.id, event)
    phone = join(f"{serve(command=PATIENT_HOST).link}/game/{match.id}")
    phone.double_tap_seconds = SECONDS
    assert double_tap(phone, "Lay red") == "Lay red"
    phone.tap("Menu", "End play and score", "Leave the round")
    assert double_tap(phone, "3 cards") == "3 amulets"
    phone.tap("7 amulets")
    assert double_tap(phone, "0 cards") == "0 cards"
    assert store.matches.get(match.id).log()[2:] == [
        *("Ben lays red", "Play ends", "Ann, white: 3 cards, 7 amulets", "Ben, white: no cards")
    ]

    phone.tap("Cards")
    dock = phone.button("Ann's cards are in").bounding_box()
    for colour in COLOURS:
        for value in (0, 15):
            box = phone.button(f"{colour} {value}").bounding_box()
            assert min(box["width"], box["height"]) >= 43.9
            assert box["y"] + box["height"] <= dock["y"]

    phone.tap("Result", "Score anyway")
    assert double_tap(phone, "Rematch") == "Next round"
    phone.sees("Round 1, Ben starts")
    phone.tap("Back", "Gigamon:…")
    assert double_tap(phone, "Pair of Lavamon").startswith("Choose")
    assert store.matches.get(memory.id).log() == ["Ann finds two Lavamon"]


def test_a_german_browser_gets_german(serve, join):
    phone = join(serve().link, locale="de-AT", size=(360, 640))
    phone.tap("Einstellungen", "Français")
    phone.sees("Langue")
    assert phone.page.evaluate("document.documentElement.lang") == "fr"
