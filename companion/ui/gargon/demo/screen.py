"""The picture, then the reveal, then the summary."""

import flet as ft

from companion import reader
from companion.games.gargon.cards import card_count
from companion.games.gargon.scoring import PlayerScore
from companion.games.match import AnyMatch
from companion.games.messages import Message, Plural, Verbatim
from companion.ui.camera.watching import READING
from companion.ui.gargon import reveal
from companion.ui.gargon.demo import TITLE
from companion.ui.gargon.demo.drawn_table import DRAWING, HEIGHT, PLAYERS, WIDTH
from companion.ui.gargon.demo.visit import Visit
from companion.ui.gargon.photo.geometry import Area, Spot
from companion.ui.gargon.photo.marked_photo import Mark, Outline, markings
from companion.ui.gargon.photo.whole_table import colour_counts
from companion.ui.gargon.score_sheet import score_sheet
from companion.ui.gargon.summary import remark_lines, replay_button
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import column, drawing, note, panel, prompt, row, spoken, strong, text
from companion.ui.kit.buttons import button
from companion.ui.kit.frame import Frame
from companion.ui.pages.match import game
from companion.ui.pages.match.summary import verdict
from companion.ui.shell.session import Session

_ABOVE, _BELOW = 70, 150  # the heights of the title bar and of the dock
_NARROWEST = 336  # that has room for every mark


def enter(session: Session) -> None:
    game.close(session)
    session.view.demo = Visit(session)


def leave(session: Session) -> None:
    session.view.demo = None


def page(session: Session) -> Frame:
    visit = session.view.demo
    assert isinstance(visit, Visit)
    if visit.colour is not None and (
        step := reveal.step_page(
            visit,
            visit.colour,
            lambda to: Do(visit.move_to, to),
            Do(visit.end_reveal),
            by_itself=True,
        )
    ):
        return step
    return _summary(visit, visit.match) if visit.match and visit.revealed else _table(visit)


def _table(visit: Visit) -> Frame:
    viewport = visit.session.viewport
    tallest = viewport.height - _ABOVE - (0 if viewport.wide else _BELOW)
    width = min(viewport.column, max(_NARROWEST, tallest * WIDTH / HEIGHT))
    start = button(
        Message("Start the reveal"),
        Do(visit.move_to, 0) if visit.match else None,
        theme.PRIZE if visit.match else theme.DIM,
        size=17,
        height=56,
    )
    picture, dock = _picture(visit.scan, width), [_status(visit), row(start)]
    piles = (
        column(*map(_pile, visit.table.score.players, visit.avatars), gap=4)
        if visit.match
        else None
    )
    if viewport.wide:
        return Frame(TITLE, [picture], [*dock, piles], scene="table")
    return Frame(TITLE, [picture, piles], dock, scene="table")


def _pile(player: PlayerScore, face: str) -> ft.Control:
    counts = {colour: part.cards for colour, part in player.colours.items()}
    cards = card_count(sum(counts.values()))
    words = column(strong(Verbatim(player.name), 14), text(cards, 12), gap=0, grow=True)
    line = row(avatar(face, 30), words, *colour_counts(counts))
    said = Message("{title}: {value}", title=player.name, value=cards)
    return spoken(said, panel(line, padding=ft.Padding(8, 4, 12, 4), radius=14))


def _status(visit: Visit) -> ft.Control:
    if not reader.installed():
        return prompt(Message("The game is over."), Message("This is a drawing of the won cards."))
    drawn = Message("This is a drawing. At your table, you take a photo.")
    if visit.scan:
        count = len(visit.scan.cards)
        return prompt(Plural("{n} card read", "{n} cards read", count), drawn)
    if visit.match:
        stand_in = Message("It is a drawing, so its cards are known anyway.")
        return prompt(Message("The picture could not be read"), stand_in)
    installation = visit.session.platform.installation
    if installation and installation.offline == "loading":  # a first visit to the site
        return prompt(Message("Downloading the card reader…"), drawn)
    return prompt(READING, drawn)


@widget
def _picture(scan: reader.Scan | None, width: float) -> ft.Control:
    whole, cards = Area(0, 0, 1, HEIGHT / WIDTH), scan.cards if scan else ()
    found = [(seen, Spot.of(0, seen.place, seen.size, WIDTH / HEIGHT)) for seen in cards]
    marks = [Mark(spot, seen.card, seen.doubtful) for seen, spot in found]
    outlines = tuple(
        Outline(spots, Verbatim(player.name), marked=False)
        for pile, player in enumerate(PLAYERS)
        if (spots := tuple(spot for seen, spot in found if seen.pile == pile))
    )
    height = width * whole.height
    layers = [drawing(DRAWING, width, height), *markings(whole, width, marks, outlines)[0]]
    frame = ft.Container(
        ft.Stack(layers, width=width, height=height),
        border_radius=12,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )
    return row(spoken(Message("Three players' won cards on a table"), frame), centred=True)


def _summary(visit: Visit, match: AnyMatch) -> Frame:
    session, viewport = visit.session, visit.session.viewport
    assert match.result
    moving = not session.reduced_motion
    body = [
        verdict(
            match, match.result, viewport.column, moving=moving, large_text=viewport.large_text
        ),
        score_sheet(visit.table, visit.avatars, viewport.column, visit),
    ]
    about = [
        remark_lines(visit.table, {}),
        note(
            Message(
                "Tap a score to see how it adds up. The amulets are those of the drawing, and "
                "your deck's may differ. This game is not saved."
            )
        ),
    ]
    onward = row(
        button(
            Message("Score your own table"), Do(session.go, "/score/gargon"), theme.PRIMARY, grow=3
        ),
        button(Message("New game"), Do(session.go, "/new/gargon"), grow=2),
        gap=6,
    )
    tools = [replay_button(Do(visit.move_to, 0))]
    if viewport.wide:
        return Frame(match.rules.title, body, [*about, onward], tools=tools, scene="summary")
    return Frame(match.rules.title, [*body, *about], [onward], tools=tools, scene="summary")
