"""Who plays, where they sit, and who starts."""

import random
from collections.abc import Container

import flet as ft

from companion.games import GAMES
from companion.games.messages import Message, Verbatim
from companion.ui.game_screens import SCREENS, Controls
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import heading, note, panel, row, strong, text
from companion.ui.kit.buttons import button, icon_button
from companion.ui.kit.frame import Frame
from companion.ui.pages.match import game
from companion.ui.pages.new_game import faces, seats, starting
from companion.ui.pages.new_game.avatar_picker import avatar_button
from companion.ui.shell.session import Session
from companion.ui.shell.view_state import Seating

OFFERED = 16


def enter(session: Session, game_name: str) -> None:
    game.close(session)
    if seating := session.view.seatings.get(game_name):
        seating.changed = False
    SCREENS[game_name].enter_setup(session)


def update(session: Session, game_name: str) -> None:
    seatings = session.view.seatings
    if game_name not in seatings:
        last = session.store.history.latest(game_name)
        seatings[game_name] = SCREENS[game_name].seat(
            session.store.matches.get(last) if last else None
        )
    seating = seatings[game_name]
    renamed = seats.follow_renames(session, seating)
    seating.first = renamed.get(seating.first or "")
    seating.marks = {renamed[name]: mark for name, mark in seating.marks.items() if name in renamed}


def page(session: Session, game_name: str) -> Frame:
    seating = session.view.seatings[game_name]
    start, screens = Do(starting.start, session, game_name, seating), SCREENS[game_name]
    pictures: Controls = ()
    dock: Controls = [row(button(Message("Start game"), start, theme.PRIMARY, height=54))]
    offered = faces.offered(session, game_name, seating) if screens.seats_by_face else []
    if offered:
        options, wide = screens.pictured_options(seating), session.viewport.wide
        pad = faces.pad(session, game_name, seating, offered, screens.seat_look)
        pictures = [pad, None if wide else options, heading(Message("For grown-ups"))]
        play = faces.play_button(session, game_name, seating, start)
        dock = [options if wide else None, row(play)]
    pictured = {face.name for face in offered if face.name}
    return Frame(
        Message("Next game of the series")
        if seating.after
        else Message("New {game} game", game=GAMES[game_name].title),
        [*pictures, *_seats_and_options(session, game_name, pictured, played=False)],
        dock,
        scene="setup",
    )


def scoring_page(session: Session, game_name: str) -> Frame:
    """For a game that is already over."""
    seating = session.view.seatings[game_name]
    by_hand, by_photo = (
        Do(starting.score, session, game_name, seating, way) for way in (False, True)
    )
    ways = [button(Message("Score the game"), by_hand, theme.PRIMARY, height=54)]
    if SCREENS[game_name].has_camera():
        camera = ft.Icons.PHOTO_CAMERA
        ways = [
            button(Message("Enter by hand"), by_hand, height=54),
            button(Message("Photo"), by_photo, theme.PRIMARY, icon=camera, height=54),
        ]
    return Frame(
        Message("Next game of the series")
        if seating.after
        else Message("Score a finished game of {game}", game=GAMES[game_name].title),
        _seats_and_options(session, game_name, played=True),
        dock=[row(*ways)],
        scene="setup",
    )


def _seats_and_options(
    session: Session, game_name: str, pictured: Container[str] = (), *, played: bool
) -> Controls:
    rules, screens = GAMES[game_name], SCREENS[game_name]
    seating = session.view.seatings[game_name]
    enough = Message(
        "{game} is for {fewest} to {most} players.",
        game=rules.title,
        fewest=rules.players[0],
        most=rules.players[-1],
    )
    who_starts = None if played else _who_starts(session, seating)
    return [
        *seats.name_entry(session, game_name, seating, OFFERED, pictured),
        heading(Message("Players") if played else Message("Seats, clockwise")),
        *(_seat(session, game_name, seating, name, played=played) for name in seating.names),
        who_starts if len(seating.names) in rules.players else note(enough),
        *screens.options(seating, played),
        screens.house_rules(session),
    ]


def _seat(
    session: Session, game_name: str, seating: Seating, name: str, *, played: bool
) -> ft.Control:
    starts = seating.names.index(name) == starting.first_seat(seating)
    flag = icon_button(
        ft.Icons.FLAG if starts else ft.Icons.OUTLINED_FLAG,
        Message("{name} starts", name=name) if starts else Message("Let {name} start", name=name),
        Do(_let_start, seating, name),
        theme.PRIZE if starts else theme.QUIET,
    )
    up = icon_button(
        ft.Icons.ARROW_UPWARD, Message("Move {name} up", name=name), Do(_move_up, seating, name)
    )
    return panel(
        row(
            avatar_button(session, name, seating.names),
            SCREENS[game_name].seat_mark(seating, name) or ft.Container(width=2),
            strong(Verbatim(name), grow=True),
            *(() if played else (flag, up)),
            icon_button(
                ft.Icons.CLOSE, Message("Remove {name}", name=name), Do(seats.remove, seating, name)
            ),
            gap=2,
        ),
        padding=4,
    )


def _who_starts(session: Session, seating: Seating) -> ft.Control:
    draw = Do(_draw_lots, session, seating)
    return row(
        text(Message("The flag marks who starts."), 13.5, theme.MUTED, grow=True),
        button(Message("At random"), draw, icon=ft.Icons.CASINO_OUTLINED, grow=0, height=44),
    )


def _draw_lots(session: Session, seating: Seating) -> None:
    seating.first = random.choice(seating.names)
    session.tell(Message("{name} starts", name=seating.first), seconds=4)


def _let_start(seating: Seating, name: str) -> None:
    seating.first = name


def _move_up(seating: Seating, name: str) -> None:
    names, seat = seating.names, seating.names.index(name)
    seating.first = names[starting.first_seat(seating)]  # the flag stays with its player
    names[seat - 1], names[seat] = name, names[seat - 1]
