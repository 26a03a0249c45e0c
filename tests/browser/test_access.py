import pytest

from companion.games import gargon, gigamon
from tests.browser.driver import ROOT

NAMES = ("Wolfeschlegelsteinhausenbergerdorff Jr W", "Zoë 🦄", "李小龍", "Женя", "Łucja")
# A key that is partly scrolled out of sight reports only the height that shows.
KEYS = """() => [...document.querySelectorAll('[role=button]')].map((key) => {
    const box = key.getBoundingClientRect(), list = key.closest('[role=group]');
    const around = list?.getBoundingClientRect();
    const cut = around && (box.top <= around.top + 1 || box.bottom >= around.bottom - 1);
    return [key.ariaLabel || key.textContent, box.width, cut ? 44 : box.height, box.right];
})"""


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_every_key_is_named_large_and_on_the_screen(serve, join, store, size):
    store.restore((ROOT / "examples/gargon.json").read_bytes())
    store.matches.start(gargon.RULES, NAMES, gargon.Setup())
    store.matches.start(gigamon.RULES, NAMES[:4], gigamon.Setup(covered=True))
    phone = join(serve().link, size=size)
    for step in [
        *("New game of Gigamon", "Back", "Gigamon: 33…", "Pair of Lavamon", "Menu"),
        *("Correct the counts", "Back", "Back", "Gargon: Round 1…", "Referee round", "Not now"),
        *("Lay red", "Menu", "End play and score", "Cards", "Result", "Score anyway", "Share"),
        *("Back", "Back", "History", "Back", "Settings"),
    ]:
        phone.tap(step)
        phone.page.wait_for_timeout(400)
        keys = phone.page.evaluate(KEYS)
        assert keys
        for name, width, height, right in keys:
            assert name.strip(), step
            assert min(width, height) >= 43.9, (step, name)
            assert right <= size[0] + 0.5, (step, name)


def test_a_desktop_is_played_by_keyboard(serve, join, store):
    match = store.matches.start(gargon.RULES, NAMES[1:], gargon.Setup())
    desktop = join(f"{serve().link}/game/{match.id}", size=(1280, 800))

    def press(name):
        for _ in range(30):
            desktop.page.keyboard.press("Tab")
            desktop.page.wait_for_timeout(100)
            if desktop.page.evaluate("document.activeElement.textContent") == name:
                return desktop.page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {name}")

    press("Draw 2 right")
    desktop.sees("Right pile: 29 cards")
    press("Menu")
    desktop.sees("End play and score")
    desktop.page.keyboard.press("Escape")
    desktop.no_longer_sees("End play and score")
    press("Menu")
    press("End play and score")
    press("3 cards")
    desktop.sees("How many white amulets?")


def test_large_fonts_load_only_when_a_name_needs_them(serve, join):
    phone, fonts = join(), []
    phone.page.on("request", lambda request: fonts.append(request.url.partition("/fonts/web/")[2]))
    phone.open(serve().link)
    phone.tap("New game of Gargon")
    phone.seat("Zoë", "Женя")
    assert not any(fonts)
    with phone.page.expect_response("**/WenQuanYiMicroHei.woff2") as answer:
        phone.seat("李小龍")
    assert answer.value.ok
