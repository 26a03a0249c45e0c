"""When and where a game was played, and what the table had to say about it."""

from datetime import date
from functools import partial

import flet as ft

from companion.exchange.diary import MAX_NOTE
from companion.games.logged import is_logged
from companion.games.match import AnyMatch
from companion.games.messages import Joined, Message, Plural, Verbatim
from companion.games.words import folded
from companion.language import formats
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import column, note, panel, row, say, strong, text
from companion.ui.kit.buttons import button, tappable
from companion.ui.kit.frame import Sheet
from companion.ui.kit.name_field import Typing, name_field, offers
from companion.ui.kit.needs import Role
from companion.ui.pages import dates
from companion.ui.pages.results import series_games
from companion.ui.shell.open_match import AnyOpenMatch
from companion.ui.shell.session import Session

PLACES_OFFERED = 6
_DETAILS = Message("Details")


def details(game: AnyOpenMatch) -> ft.Control:
    """One row, which shows what is filled in and opens it."""
    match = game.match
    known = Joined(" · ", [_when(match), match.place or None, " ".join(match.note.split()) or None])
    return _details(known, Do(game.session.open, Do(_sheet, game)))


@widget
def _details(known: Message, action: Do) -> ft.Control:
    brief = text(known, 13, theme.MUTED, lines=2)
    brief.data = Role.BRIEF
    face = row(
        ft.Icon(ft.Icons.EDIT_NOTE, color=theme.ACCENT),
        column(strong(_DETAILS, 15), brief, gap=0, grow=True),
        ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED),
        gap=12,
    )
    label = Message("{title}: {value}", title=_DETAILS, value=known)
    return tappable(label, action, face, padding=ft.Padding.symmetric(horizontal=12, vertical=6))


def _when(match: AnyMatch) -> Message:
    day = formats.day(match.started) if is_logged(match) else formats.day_and_time(match.started)
    minutes = match.minutes and Plural("{n} minute", "{n} minutes", match.minutes)
    return Joined(" · ", [day, minutes])


def _sheet(game: AnyOpenMatch) -> Sheet:
    """The host can change each line. Guests see those that are filled in."""
    session, match, when = game.session, game.match, _when(game.match)
    place, words = Verbatim(match.place), Verbatim(match.note)
    lines = [
        (ft.Icons.EVENT, when, Message("Date: {date}", date=when), _edit_date),
        (
            ft.Icons.PLACE_OUTLINED,
            place,
            Message("Place: {place}", place=place) if place else Message("Add the place"),
            _edit_place,
        ),
        (
            ft.Icons.EDIT_NOTE,
            words,
            Message("Note: {note}", note=words) if words else Message("Add a note"),
            _edit_note,
        ),
        (
            ft.Icons.LAYERS_OUTLINED,
            Verbatim(""),
            Message("Group with other games"),
            series_games.show,
        ),
    ]
    host = session.client.is_host
    shown = [
        _line(icon, value, label, Do(edit, session, match.id) if host else None)
        for icon, value, label, edit in lines
        if value or host
    ]
    return Sheet(_DETAILS, [panel(column(*shown, gap=0), padding=2)])


@widget
def _line(icon: ft.IconData, value: Message, label: Message, action: Do | None) -> ft.Control:
    face = row(
        ft.Icon(icon, color=theme.ACCENT, size=22),
        text(value or label, 14.5, theme.INK if value else theme.MUTED, grow=True),
        gap=12,
    )
    if action is None:
        return ft.Container(face, padding=11)
    return tappable(label, action, face, theme.QUIET, padding=11)


def _edit_date(session: Session, match_id: str) -> None:
    day = session.store.matches.get(match_id).started.date()
    dates.pick_day(session, Message("Played on"), day, partial(_set_date, session, match_id))


def _set_date(session: Session, match_id: str, day: date) -> None:
    matches = session.store.matches
    matches.set_date(match_id, dates.moved(matches.get(match_id).started, day))


def _edit_place(session: Session, match_id: str) -> None:
    typing = Typing(session.store.matches.get(match_id).place)
    session.open(Do(_place_sheet, session, match_id, typing))


def _place_sheet(session: Session, match_id: str, typing: Typing) -> Sheet:
    places = session.store.history.places()[:PLACES_OFFERED]
    earlier = offers(
        places, lambda place: Do(_set_place, session, match_id, Typing(place)), width=240
    )
    save = Do(_set_place, session, match_id, typing)
    field = name_field(typing, Message("Place"), Message("Save"), save)
    return Sheet(Message("Where was it?"), [earlier, field])


def _set_place(session: Session, match_id: str, typing: Typing) -> None:
    """The other games of its series that have no place yet get it too."""
    store = session.store
    known = {folded(place): place for place in store.history.places()}
    respelt = folded(typing.text) == folded(store.matches.get(match_id).place)
    place = typing.text if respelt else known.get(folded(typing.text), typing.text)
    store.matches.set_place(match_id, place)
    if series := store.series.around(match_id):
        for game in series.games:
            if not game.place and game.id != match_id:
                store.matches.set_place(game.id, place)
    session.close()


def _edit_note(session: Session, match_id: str) -> None:
    session.open(Do(_note_sheet, session, match_id, _draft(session, match_id)))


def _draft(session: Session, match_id: str) -> Typing:
    """What was typed outlasts its sheet. A note saved elsewhere meanwhile goes before it."""
    stored, drafts = session.store.matches.get(match_id).note, session.view.notes
    typing = drafts.setdefault((match_id, stored), Typing(stored))
    for began in [old for key, old in drafts if key == match_id and old != stored]:
        if (typed := drafts.pop((match_id, began)).text) not in (began, stored):
            typing.text = f"{stored}\n{typed}".strip()
    return typing


def _note_sheet(session: Session, match_id: str, typing: Typing) -> Sheet:
    def changed(event: ft.Event[ft.TextField]) -> None:
        typing.text = event.control.value

    field = ft.TextField(
        typing.text,
        label=say(Message("Note")),
        on_change=changed,
        multiline=True,
        min_lines=3,
        max_lines=6,
        autofocus=True,
        filled=True,
        fill_color=theme.PANEL,
        border=ft.OutlineInputBorder(side=ft.BorderSide(1, ft.Colors.OUTLINE), border_radius=14),
    )
    save = button(Message("Save"), Do(_set_note, session, match_id, typing), theme.PRIMARY)
    limit = note(Message("Up to {limit} characters.", limit=MAX_NOTE))
    return Sheet(Message("Worth remembering"), [field, limit], [row(save)])


def _set_note(session: Session, match_id: str, typing: Typing) -> None:
    if _draft(session, match_id) is not typing:
        _edit_note(session, match_id)
        session.refuse(Message("The note was changed in another window. Check it, and save again."))
        return
    session.store.matches.set_note(match_id, typing.text)
    drafts = session.view.notes
    session.view.notes = {key: draft for key, draft in drafts.items() if key[0] != match_id}
    session.close()
