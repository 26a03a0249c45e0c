"""Set-up and one turn, in pictures."""

import flet as ft

from companion.games.gigamon import TileSet
from companion.games.messages import Message
from companion.ui.gigamon import pictogram, pieces, speech
from companion.ui.gigamon.view import OpenGigamon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import OptionalControl, drawing, panel, row, strong, text
from companion.ui.kit.buttons import tappable
from companion.ui.kit.frame import Sheet

TITLE = Message("How to play, in pictures")
PAGES = speech.HOW_TO_PLAY


def offer(game: OpenGigamon) -> OptionalControl:
    return _offer(game.table.setup.tiles, Do(show, game, 0)) if game.offers_walk_through else None


@widget
def _offer(tiles: TileSet, action: Do) -> ft.Control:
    face = row(
        drawing(f"how-to-play/{tiles}/flip", 96, 60),
        strong(TITLE, 16, theme.CREAM, grow=True),
        drawing("signs/next", 44),
    )
    return tappable(TITLE, action, face, theme.HERO, padding=ft.Padding(0, 4, 12, 4))


def show(game: OpenGigamon, page: int) -> None:
    game.session.open(Do(_sheet, game, page))
    game.sound.say(speech.how_to(list(PAGES)[page]))


def _done(game: OpenGigamon) -> None:
    game.session.close()
    game.sound.stop()


def _sheet(game: OpenGigamon, page: int) -> Sheet:
    (name, words), viewport = list(PAGES.items())[page], game.session.viewport
    shape = pictogram.WIDTH / pictogram.HEIGHT
    height = max(100, min((min(viewport.width, 520) - 52) / shape, viewport.height - 240))
    drawn = drawing(f"how-to-play/{game.table.setup.tiles}/{name}", height * shape, height)
    picture = panel(drawn, theme.HERO, padding=8)
    back = Do(show, game, page - 1) if page else None
    if page + 1 < len(PAGES):
        sign, label, forward = "next", Message("Next picture"), Do(show, game, page + 1)
    else:
        sign, label, forward = "yes", Message("Done"), Do(_done, game)
    keys = row(
        pieces.sign_button("back", Message("Back"), back, 68, label=Message("Previous picture")),
        pieces.sign_button(sign, label, forward, 68, theme.SOFT),
    )
    # A caption of fixed height keeps the sheet still from page to page.
    caption = ft.Container(text(words, centred=True), height=58, alignment=ft.Alignment.CENTER)
    return Sheet(TITLE, [picture, caption], [keys])
