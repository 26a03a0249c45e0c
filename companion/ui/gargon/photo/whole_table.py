"""The review of a photo of everyone's cards: the table as a whole, or one pile of it."""

import flet as ft

from companion.games.gargon import Colour, counting
from companion.games.gargon.camera import table_photo
from companion.games.gargon.camera.review import PileOwner, Review
from companion.games.gargon.cards import card_count
from companion.games.messages import Joined, Message, Plural, Verbatim, listed
from companion.ui.game_screens import Controls
from companion.ui.gargon.photo import card_sheet, pictures, piles
from companion.ui.gargon.photo import review as pile_review
from companion.ui.gargon.photo.questions import questions
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.gargon.view import PhotoDraft
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import banner, column, emblem, note, prompt, row, strong, text
from companion.ui.kit.buttons import button, tappable
from companion.ui.kit.frame import Frame


def page(session: PhotoSession, draft: PhotoDraft, confirm: ft.Control, tools: Controls) -> Frame:
    review = draft.review
    if owner := next((owner for owner in review.owners if owner.pile == session.pile), None):
        return _pile_page(session, draft, owner, tools)
    retake = button(Message("Retake"), Do(session.take_another, replacing=True), size=14, height=52)
    outlines = piles.outlines(session, review)
    photo = pictures.photos(session, review, outlines) if outlines else []
    lines = [_line(session, review, owner) for owner in review.owners]
    if asked := table_photo.unnamed(review):
        first = table_photo.one_name_is_enough(session.game.table, review)
        dock = [
            prompt(
                Message("Whose is the gold pile?"),
                Message("The others follow by seat order.") if first else None,
            ),
            piles.owner_buttons(session, review, asked),
            row(retake, piles.nobody_button(session, review, asked, 14), gap=6),
        ]
        above: Controls = []
    else:
        dock = [row(retake, confirm, gap=6)]
        above = [_missing(session, review), *questions(session, draft)]
        lines.append(note(Message("Tap a pile to check its cards, or to change whose it is.")))
    title = Message("The whole table")
    if session.game.session.viewport.wide:
        return Frame(title, photo, [*dock, *above, *lines], tools=tools, scene="table")
    return Frame(title, [*above, *photo, column(*lines, gap=4)], dock, tools=tools, scene="table")


def _missing(session: PhotoSession, review: Review) -> ft.Control | None:
    game = session.game
    absent = [
        seat for seat in counting.uncounted(game.table) if seat not in table_photo.players(review)
    ]
    if not absent:
        return None
    names = listed(game.table.names[seat] for seat in absent)
    return banner(Message("There is no pile for {names}. Is one pile really two?", names=names))


def _line(session: PhotoSession, review: Review, owner: PileOwner) -> ft.Control:
    reads = [read for read in review.shown if read.pile == owner.pile]
    doubts = sum(read.doubtful for read in reads)
    check = Plural("{n} to check", "{n} to check", doubts) if doubts else None
    words = column(
        strong(piles.short_name(session, review, owner), 14, lines=1),
        text(
            Joined(" · ", [card_count(len(reads)), Verbatim(f"{doubts}?") if doubts else None]),
            12,
            lines=1,
        ),
        gap=0,
        grow=True,
    )
    face = row(
        None if owner.player is None else avatar(session.game.avatars[owner.player], 30),
        words,
        *colour_counts({c: sum(read.card.colour == c for read in reads) for c in Colour}),
        ft.Icon(ft.Icons.ZOOM_IN, color=theme.ACCENT),
        gap=5,
    )
    details = Joined(", ", [card_count(len(reads)), check])
    label = Message("{title}: {value}", title=piles.name(session, review, owner), value=details)
    asked = owner is table_photo.unnamed(review)
    look = theme.Look(
        theme.HINT.fill if asked else theme.PANEL, theme.INK, theme.GOLD if asked else theme.LINE
    )
    padding = ft.Padding.symmetric(horizontal=8)
    return tappable(
        label,
        Do(session.look_at, owner.pile),
        face,
        look,
        padding=padding,
        height=46,
        edge=3 if asked else 1,
    )


def colour_counts(counts: dict[Colour, int]) -> list[ft.Control]:
    return [
        column(
            emblem(colour, 18, faint=not n),
            strong(n, 12) if n else text(Verbatim("–"), 12),
            gap=0,
            centred=True,
        )
        for colour, n in counts.items()
    ]


def _pile_page(
    session: PhotoSession, draft: PhotoDraft, owner: PileOwner, tools: Controls
) -> Frame:
    review = draft.review
    body, beside = pile_review.controls(session, draft)
    change = Do(session.game.session.open, Do(piles.sheet, session, review, owner))
    dock = [
        row(
            button(Message("Add a card"), Do(card_sheet.add, session, review), size=12.5),
            button(Message("Retake close up"), Do(session.take_another, replacing=True), size=12.5),
            button(Message("Rename, join, split"), change, size=12.5),
            gap=4,
        ),
        row(
            button(
                Message("Back to the table"), Do(session.look_at, None), theme.PRIMARY, height=52
            )
        ),
    ]
    title = piles.name(session, review, owner)
    return Frame(title, body, [*dock, *beside], tools=tools, scene=f"pile {owner.pile}")
