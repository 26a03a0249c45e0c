"""The browser's Back, which is Android's main key."""

import pytest

from tests.browser.driver import ROOT

# Chrome's Back skips the entries of a page that has added one outside a tap.
COUNT_ENTRIES = """const push = History.prototype.pushState;
window.added = 0;
History.prototype.pushState = function (...values) { added++; push.apply(this, values); };"""


@pytest.mark.parametrize("where", ["served", "published"])
def test_it_does_what_the_arrow_does_and_leaves_from_home(start, host, serve, where):
    phone, link = start(open_app=False), serve().link if where == "served" else host.link
    page = phone.page
    page.add_init_script(COUNT_ENTRIES)
    page.goto("data:text/html,Before")
    phone.open(link)

    def back(to, entry="inner"):
        page.wait_for_function("history.state.entry === 'inner'")
        page.evaluate("history.back()")
        phone.sees(to)
        page.wait_for_function(f"history.state.entry === '{entry}'")

    phone.tap("Settings")
    phone.pick("Restore from a file", ROOT / "examples/gargon.json")
    phone.sees("1 game added")
    back("Appearance")
    back("New game of Gargon", "outer")
    phone.tap("History", "Dev wins…", "Share")
    back("Rematch")
    back("History")
    phone.tap("Log a past game", "Date…")
    phone.sees("Previous month")
    back("Log a past game")
    phone.tap("Back", "Back", "New game of Gigamon")
    phone.seat("Eve", "Finn")
    phone.tap("Start game", "No pair", "Menu")
    assert page.evaluate("added") == 1 and "/game/" in page.url
    phone.reload()
    shown = phone.until(lambda: {"Menu", "Log"} & set(phone.button_names()), "game or its menu")
    phone.tap(*{"Menu"} & shown, "Log")
    back("No pair")
    phone.tap("Menu")
    back("No pair")
    back("New game of Gargon", "outer")
    assert page.evaluate("added") == 0 and "/game/" not in page.url

    page.evaluate("history.forward()")  # leads nowhere
    phone.until_still()
    page.wait_for_function("history.state.entry === 'outer'")
    with page.expect_navigation(url="data:text/html,Before"):
        page.evaluate("history.back()")


def test_it_leaves_a_page_whose_host_has_gone(start, serve):
    phone, host = start(open_app=False), serve()
    page = phone.page
    page.goto("data:text/html,Before")
    phone.open(host.link)
    phone.tap("Settings")
    page.wait_for_function("history.state.entry === 'inner'")
    host.kill()
    page.evaluate("navigation.back().finished.then(() => 0)")
    page.wait_for_function("history.state.entry === 'inner'")
    with page.expect_navigation(url="data:text/html,Before"):
        page.evaluate("const now = Date.now; Date.now = () => now() + 5000; history.back()")
