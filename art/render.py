"""Renders art/*.svg into assets/emblems: python -m art.render

The app shows bitmaps, since Flutter would otherwise draw every path again in every frame.
"""

from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, launch

WIDTH = 192

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        for drawing in sorted(ROOT.glob("art/*.svg")):
            style = f"<style>svg {{ display: block; width: {WIDTH}px; height: auto }}</style>"
            page.set_content(style + drawing.read_text())
            target = ROOT / f"assets/emblems/{drawing.stem}.png"
            page.locator("svg").first.screenshot(path=target, omit_background=True)
