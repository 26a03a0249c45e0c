"""How each player liked a game."""

import flet as ft

from companion.games.messages import Message
from companion.language import formats
from companion.ui.game_screens import SCREENS
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.avatars import avatar
from companion.ui.kit.blocks import column, drawing, keypad, note, row, strong, text
from companion.ui.kit.buttons import SMALLEST, button, tappable
from companion.ui.kit.frame import Sheet
from companion.ui.kit.names import shortened
from companion.ui.shell.open_match import AnyOpenMatch

FACE_RATINGS = (2, 4, 6, 8, 10)


def rating_button(game: AnyOpenMatch) -> ft.Control:
    """It shows the table's average, once there is one."""
    given, label = list(game.match.ratings.values()), Message("Rate the game")
    average = round(sum(given) / len(given), 1) if given else 0
    inviting = 8 if _with_faces(game) else None  # a faint face would look disabled
    face = _rating(game, int(average + 0.5) or inviting, theme.INK)
    if given:
        label = Message("{title}: {value}", title=label, value=formats.figure(average))
    look = theme.SOFT if given else theme.PLAIN
    return tappable(label, Do(_begin, game), face, look, padding=0, width=SMALLEST, height=48)


def _begin(game: AnyOpenMatch) -> None:
    _ask(game, next(iter(_unrated(game)), 0) if game.own_seat is None else game.own_seat)


def _unrated(game: AnyOpenMatch) -> list[int]:
    return [seat for seat in game.match.seats if seat not in game.match.ratings]


def _ask(game: AnyOpenMatch, seat: int) -> None:
    game.session.open(Do(_sheet, game, seat))


def _with_faces(game: AnyOpenMatch) -> bool:
    return SCREENS[game.match.rules.key].rates_with_faces


def _face(rating: int, size: float, *, faint: bool = False) -> ft.Control:
    return drawing(f"ratings/{(rating + 1) // 2}", size, faint=faint)


def _rating(game: AnyOpenMatch, rating: int | None, ink: str) -> ft.Control:
    if _with_faces(game):
        return _face(rating or 8, 30, faint=not rating)
    return strong(rating, 16, ink) if rating else ft.Icon(ft.Icons.STAR_BORDER, color=ink, size=22)


def _player(game: AnyOpenMatch, seat: int, short: Message, *, asked: bool) -> ft.Control:
    name, rating = game.match.names[seat], game.match.ratings.get(seat)
    look = theme.SOFT if asked else theme.PLAIN
    given = _rating(game, rating, look.ink)
    face = column(
        row(avatar(game.avatars[seat], 32), given, gap=3, centred=True),
        text(short, 11.5, look.ink, lines=1),
        gap=1,
        centred=True,
    )
    label = (
        Message("{name}'s rating: {rating}", name=name, rating=rating)
        if rating
        else Message("{name}'s rating: none", name=name)
    )
    ask = Do(_ask, game, seat)
    return tappable(label, ask, face, look, padding=0, height=54, grow=1, selected=asked)


def _sheet(game: AnyOpenMatch, seat: int) -> Sheet:
    given, faces = game.match.ratings.get(seat), _with_faces(game)
    if faces and given:
        given += given % 2  # an odd one, from a file, shows as the face above it

    def key(rating: int) -> ft.Control:
        chosen, label = rating == given, Message("Rate {rating}", rating=rating)
        rate = Do(_rate, game, seat, None if chosen else rating)
        look = theme.PRIZE if chosen else theme.PLAIN
        if not faces:
            return button(
                rating, rate, look, label=label, size=20, height=56, selected=chosen, answers=True
            )
        face = _face(rating, 52)
        return tappable(
            label, rate, face, look, padding=0, height=72, grow=1, selected=chosen, answers=True
        )

    names = game.match.names
    short = shortened(names, (game.session.viewport.sheet + 4) / len(names) - 8, 11.5)
    players = (_player(game, one, short[one], asked=one == seat) for one in game.match.seats)
    return Sheet(
        Message("How did {name} like the game?", name=names[seat]),
        [
            row(*players, gap=4),
            row(avatar(game.avatars[seat], 96), centred=True) if faces else None,
            keypad([key(rating) for rating in (FACE_RATINGS if faces else range(1, 11))], 5),
            None if faces else note(Message("10 is the best."), centred=True),
        ],
    )


def _rate(game: AnyOpenMatch, seat: int, rating: int | None) -> None:
    """The sheet goes round the table, except on a guest's own phone."""
    game.rate(seat, rating)
    later = [one for one in _unrated(game) if one > seat]
    if later and rating and game.own_seat is None:
        _ask(game, later[0])
    elif rating:
        game.session.close()
