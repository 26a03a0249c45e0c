import pytest

from companion.games import gargon, gigamon
from tests.browser.driver import ROOT

NAMES = ("Wolfeschlegelsteinhausenbergerdorff Jr W", "Zoë 🦄", "李小龍", "Женя", "Łucja")
BUTTONS = """() => [...document.querySelectorAll('[role=button]')].map((button) => {
    const box = button.getBoundingClientRect();
    return [button.id, button.ariaLabel || button.textContent, box.toJSON()];
})"""


def whole_height(phone, button_id, box):
    """A button that is partly scrolled out of sight reports only the height that shows."""
    page, height = phone.page, box["height"]
    for distance in (0, 50, -100):  # scrolling to its neighbour may have brought it into sight
        if height < 43.9:
            page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.mouse.wheel(0, distance)
            phone.until_still()
            shown = {found: box["height"] for found, _, box in page.evaluate(BUTTONS)}
            height = max(height, shown.get(button_id, 0))
    return height


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_every_button_is_named_large_and_on_the_screen(serve, join, store, size):
    store.restore((ROOT / "examples/gargon.json").read_bytes())
    store.matches.start(gargon.RULES, NAMES, gargon.Setup())
    store.matches.start(gigamon.RULES, NAMES[:4], gigamon.Setup(covered=True))
    phone = join(serve().link, size=size)
    for step in [
        *("New game of Gigamon", "Back", "Gigamon: 33…", "Pair of Lavamon", "Menu"),
        *("Correct the counts", "Back", "Back", "Gargon: Round 1…", "Left pile…"),
        *("Tap the cards", "red 12", "That's all", "red 1", "Battles", "Confirm"),
        *("Menu", "Referee round"),
        *(
            "Lay red",
            "Menu",
            "End play and score",
            "Tally",
            "3 cards",
            "Cards",
            "Result",
            "Score anyway",
            "Share",
        ),
        *("Back", "Back", "History", "Back", "Settings"),
    ]:
        phone.tap(step)
        phone.until_still()
        buttons = phone.page.evaluate(BUTTONS)
        assert buttons
        for button_id, name, box in buttons:
            assert name.strip(), step
            assert box["right"] <= size[0] + 0.5, (step, name)
            if box["height"]:
                assert min(box["width"], whole_height(phone, button_id, box)) >= 43.9, (step, name)


@pytest.mark.parametrize("size", [(1280, 800), (500, 800)])
def test_a_window_is_played_by_keyboard(serve, join, store, size):
    match = store.matches.start(gargon.RULES, NAMES[1:], gargon.Setup())
    desktop = join(f"{serve().link}/game/{match.id}", size=size)

    def press(name):
        for _ in range(60):  # the tally sheet alone has 28 stops
            desktop.page.keyboard.press("Tab")
            desktop.until_still()
            if desktop.page.evaluate("document.activeElement.textContent") == name:
                return desktop.page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {name}")

    press("Right pile: 31 cards")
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
