"""Entering won cards: whose, and in which way."""

import flet as ft

from companion import reader
from companion.games.gargon import Stage, counting
from companion.games.messages import Message, Term
from companion.games.rules import point_count
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.scoring import cards_pad, result_step, tally_pad, tally_sheet
from companion.ui.gargon.view import FOR_PILES, EntryMode
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import column, row
from companion.ui.kit.buttons import button, icon_button, link
from companion.ui.kit.frame import Frame
from companion.ui.kit.names import shortened

_MODES = (
    (EntryMode.TALLY, Term("way of entering cards", "Tally"), ft.Icons.TAG),
    (EntryMode.CARDS, Term("way of entering cards", "Cards"), ft.Icons.STYLE),
)


def open_for(game: OpenGargon, player: int) -> None:
    game.view.choose(player)
    game.go("cards")


def leave(game: OpenGargon) -> None:
    if game.screen not in ("photo", "cards"):
        game.view.choose(None)


def page(game: OpenGargon) -> Frame:
    scoring = game.table.stage is Stage.SCORING
    title = Message("Score") if scoring else Message("Won cards")
    if result_step.offers_rounds(game):
        return result_step.after_rounds(game)
    tools = [result_step.title_button(game)]
    waiting, gaps = waiting_photos(game), result_step.skipped_rounds(game)
    if game.mode is EntryMode.TALLY:
        cell = game.cell
        dock = tally_pad.pad(game, cell) if cell else result_step.dock(game)
        return Frame(
            title,
            [gaps, *waiting, *tally_sheet.sheet(game)],
            dock,
            [_modes(game)],
            tools,
            # Where the pad scrolls, a chosen cell leads back to it.
            scene=f"tally {cell}" if game.session.viewport.large_text else "tally",
        )
    player, top = game.player, [player_tabs(game), _modes(game)]
    pad, step = cards_pad.pad(game, player), result_step.dock(game, player) if scoring else ()
    tallies = cards_pad.tallies(game.table, player)
    if game.session.viewport.wide:
        return Frame(
            title,
            [gaps, *waiting, *pad[:3], *tallies],
            [*pad[3:], *step],
            top,
            tools,
            scene="cards",
        )
    # Where the pad scrolls, each player starts at its top.
    scene = "cards" if cards_pad.is_dense(game.session.viewport) else f"cards {player}"
    return Frame(
        title, [gaps, *waiting, column(*pad, gap=5), *tallies], step, top, tools, scene=scene
    )


def waiting_photos(game: OpenGargon) -> list[ft.Control]:
    waiting = [
        _waiting_photo(game, draft.player) for draft in game.view.photos if draft.player is not None
    ]
    if game.view.table_photo and game.table.stage is not Stage.PLAYING:
        words = Message("The photo of the whole table is not confirmed.")
        waiting.append(link(ft.Icons.PHOTO_CAMERA, words, None, Do(open_camera, game)))
    if round := game.unconfirmed_round([game.view]):
        waiting.append(link(ft.Icons.PLAYLIST_ADD, round, None, Do(game.go, "round"), theme.HINT))
    return waiting


def _modes(game: OpenGargon) -> ft.Control:
    return row(*_ways(game).values(), gap=4)


def other_ways(game: OpenGargon) -> list[ft.Control]:
    return [way for mode, way in _ways(game).items() if mode is not game.mode]


def _ways(game: OpenGargon) -> dict[EntryMode | None, ft.Control]:
    chosen = game.mode
    modes: dict[EntryMode | None, ft.Control] = {
        mode: button(
            words,
            Do(game.choose_mode, mode),
            theme.SOFT if mode is chosen else theme.QUIET,
            icon=icon,
            size=14,
            height=44,
            selected=mode is chosen,
        )
        for mode, words, icon in _MODES
    }
    camera = button(
        Message("Photo"),
        Do(open_camera, game),
        theme.QUIET,
        icon=ft.Icons.PHOTO_CAMERA,
        size=14,
        height=44,
    )
    return modes | {None: camera} if reader.installed() else modes


def player_tabs(game: OpenGargon, *, camera: bool = False) -> ft.Control:
    """The camera has one more, for the whole table."""
    table, whole = game.table, camera and game.table.stage is not Stage.PLAYING
    chosen = None if whole and game.view.whole_table else game.player
    width = (
        (game.session.viewport.column - 48 * whole + 4) / len(table.names)
        - 4
        - (6 if camera else 4)
    )
    tabs = []
    if whole:
        look = theme.PRIMARY if chosen is None else theme.PLAIN
        tabs.append(
            icon_button(ft.Icons.GROUPS, Message("The whole table"), Do(_choose, game, None), look)
        )
    for seat, short in enumerate(shortened(table.names, width, 13.5)):
        total = tally_sheet.running_total(game, seat)
        done = table.stage is Stage.SCORING and not counting.to_count(table, seat)
        state = tally_sheet.pile_state(table, seat) if total is None else point_count(total)
        tabs.append(
            button(
                short,
                Do(_choose, game, seat),
                theme.PRIMARY if seat == chosen else theme.SOFT if done else theme.PLAIN,
                label=tally_sheet.player_label(table, seat, total),
                under=state if width >= 54 or not camera else None,
                size=13.5,
                height=44,
                selected=seat == chosen,
            )
        )
    return row(*tabs, gap=4)


def _choose(game: OpenGargon, player: int | None) -> None:
    game.view.choose(player)
    game.view.whole_table = player is None


def _waiting_photo(game: OpenGargon, player: int) -> ft.Control:
    words = Message("The photo of {name}'s cards is not confirmed.", name=game.table.names[player])
    return link(ft.Icons.PHOTO_CAMERA, words, None, Do(open_camera, game, player))


def open_camera(game: OpenGargon, player: int | None = None) -> None:
    """With nobody chosen and nothing counted, one photo is most likely meant for all."""
    view = game.view
    if player is not None:
        view.choose(player)
    fresh = game.table.stage is Stage.SCORING and not (game.table.counted or view.photos)
    for_all = view.table_photo or (fresh and view.player is None and len(game.own_seats) > 1)
    view.whole_table = player is None and bool(for_all)
    view.camera = FOR_PILES
    game.go("photo")
