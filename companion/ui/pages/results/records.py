"""The games that stand out, and how scores and ratings have moved."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.games import GAMES
from companion.games.messages import SEMICOLON, Joined, Message, Plural, Verbatim, listed
from companion.games.words import who_wins
from companion.language import formats
from companion.storage.history import Period
from companion.storage.records import MOST_POINTS, Career, Feat, Feats, trend
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar, avatar_of
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    heading,
    note,
    one_line,
    panel,
    row,
    spoken,
    strong,
    text,
)
from companion.ui.kit.buttons import choice, tappable
from companion.ui.kit.frame import Frame
from companion.ui.kit.names import shortened
from companion.ui.kit.trend import trend_line
from companion.ui.pages import dates
from companion.ui.pages.results.tabs import TITLE, tabs
from companion.ui.shell.session import Session

MOST_TRENDS = 8
_NAME, _FIGURE, _GAP = 64, 38, 6  # widths in a trend's row


def enter(session: Session) -> None:
    session.leave_game("/records")
    if not session.view.records_of:
        latest = session.store.history.games()
        session.view.records_of = latest[0].game if latest else next(iter(GAMES))


def page(session: Session) -> Frame:
    game = session.view.records_of
    feats = session.store.records.feats(game, session.view.period)
    kinds = [(key, rules.title) for key, rules in GAMES.items()]
    top, scene = [tabs(session, "/records")], f"records {game}"
    filters = column(
        choice(kinds, game, partial(_choose, session)), row(dates.period_button(session)), gap=6
    )
    if not feats.careers:
        return Frame(
            TITLE, [filters, note(Message("No finished games here yet."), centred=True)], top=top
        )
    records = [
        filters,
        *_best_scores(session, game, feats),
        *_games(session, game, feats),
        *_streaks(feats, session.view.period),
    ]
    trends = trends_of(session, game, feats.careers[:MOST_TRENDS])
    if records == [filters] and not trends:
        records.append(note(Message("Records appear after a few more games."), centred=True))
    if session.viewport.wide and trends:
        return Frame(TITLE, records, trends, top=top, scene=scene)
    return Frame(TITLE, [*records, *trends], top=top, scene=scene)


def _choose(session: Session, game: str) -> None:
    session.view.records_of = game


def _best_scores(session: Session, game: str, feats: Feats) -> list[OptionalControl]:
    if not (GAMES[game].has_points and feats.best_scores):
        return []
    cards = []
    for feat in feats.best_scores:
        player = next(seat.player for seat in feat.game.seats if seat.name == feat.name)
        cards.append(
            _best_score(
                Verbatim(player.name),
                avatar_of(player.name, player.avatar),
                int(feat.amount),
                _occasion(feat),
                Do(session.go, f"/game/{feat.game.id}"),
                best=feat.amount == feats.best_scores[0].amount,
            )
        )
    return [heading(Message("Best games")), *cards]


@widget
def _best_score(
    name: Message, face: str, score: int, occasion: Message, action: Do, *, best: bool
) -> ft.Control:
    look = theme.HERO if best else theme.PLAIN
    words = column(
        strong(name, 19 if best else 15, look.ink),
        text(occasion, 12.5, theme.HAZE if best else theme.MUTED),
        gap=0,
        grow=True,
    )
    figure = strong(score, 36, theme.GOLD) if best else strong(score, 20)
    label = Joined(". ", [Message("{title}: {value}", title=name, value=score), occasion])
    content = row(avatar(face, 56 if best else 36), words, figure, gap=12)
    padding = ft.Padding.symmetric(horizontal=14, vertical=14 if best else 8)
    return tappable(label, action, content, look, padding=padding, radius=20 if best else 14)


def _games(session: Session, game: str, feats: Feats) -> list[OptionalControl]:
    def lead(feat: Feat) -> Message:
        if not feat.amount:
            return who_wins(feat.game.winners)
        margin = GAMES[game].score_words(int(feat.amount))
        return Message("{name} by {margin}", name=listed(feat.game.winners), margin=margin)

    def rated(feat: Feat) -> Message:
        return Message("{rating} out of 10", rating=formats.figure(feat.amount))

    clearest = None if feats.clearest == feats.closest else feats.clearest
    cards = [
        _feat(
            icon,
            title,
            words(feat),
            Joined("\n", [feat.game.scores(), _occasion(feat)]),
            Do(session.go, f"/game/{feat.game.id}"),
        )
        for icon, title, feat, words in [
            (ft.Icons.COMPRESS, Message("Closest finish"), feats.closest, lead),
            (ft.Icons.EXPAND, Message("Clearest win"), clearest, lead),
            (ft.Icons.STAR, Message("Best rated"), feats.best_rated, rated),
        ]
        if feat
    ]
    return [heading(Message("To remember")), *cards] if cards else []


@widget
def _feat(
    icon: ft.IconData, title: Message, what: Message, detail: Message, action: Do
) -> ft.Control:
    words = column(
        strong(title, 12.5, theme.ACCENT),
        strong(what),
        text(detail, 12.5, theme.MUTED),
        gap=1,
        grow=True,
    )
    face = row(_badge(icon), words, gap=12)
    label = Joined(". ", [Message("{title}: {value}", title=title, value=what), detail])
    return tappable(label, action, face, padding=12)


def _badge(icon: ft.IconData) -> ft.Control:
    sign = ft.Icon(icon, color=theme.PRIZE.ink, size=22)
    return ft.Container(sign, bgcolor=theme.GOLD, width=38, height=38, border_radius=19)


def _streaks(feats: Feats, period: Period) -> list[OptionalControl]:
    lines = []
    for title, lengths in [
        (Message("Longest streak"), [career.longest_streak for career in feats.careers]),
        (
            Message("Still going"),
            [0] if period.is_past else [career.streak for career in feats.careers],
        ),
    ]:
        if (most := max(lengths)) > 1:
            holders = (
                c.player.name for c, n in zip(feats.careers, lengths, strict=True) if n == most
            )
            what = Message("{title}: {value}", title=listed(holders), value=in_a_row(most))
            words = column(strong(title, 12.5, theme.ACCENT), strong(what), gap=1, grow=True)
            lines.append(panel(row(_badge(ft.Icons.LOCAL_FIRE_DEPARTMENT), words, gap=12)))
    return [heading(Message("Streaks")), *lines] if lines else []


def in_a_row(wins: int) -> Message:
    return Plural("{n} win in a row", "{n} wins in a row", wins)


def trends_of(session: Session, game: str, careers: Sequence[Career]) -> list[OptionalControl]:
    """Scores and ratings over time: a line for each player who has two, all on one scale."""
    charts: list[OptionalControl] = []
    scores = [(c, c.scores) for c in careers if GAMES[game].has_points and len(c.scores) > 1]
    ratings = [(c, c.ratings) for c in careers if len(c.ratings) > 1]
    for title, lines, scale in [
        (Message("Scores over time"), scores, []),
        (Message("Ratings over time"), ratings, [1, 10]),
    ]:
        if lines:
            charts.append(_chart(session, title, lines, scale, named=len(careers) > 1))
    return charts


def _chart(
    session: Session,
    title: Message,
    lines: Sequence[tuple[Career, list[int]]],
    scale: list[int],
    *,
    named: bool,
) -> ft.Control:
    trends = [trend(values) for _, values in lines]
    every = [*scale, *(point for points in trends for point in points)]
    least, most = min(every), max(every)
    names = shortened([career.player.name for career, _ in lines], _NAME, 12)
    wider = (1 + session.viewport.text_scale) / 2
    width = session.viewport.column - 26 - _FIGURE * wider - _GAP - (_NAME * wider + _GAP) * named
    rows = []
    for (career, _), points, name in zip(lines, trends, names, strict=True):
        player = career.player
        who = column(
            avatar(avatar_of(player.name, player.avatar), 28),
            text(name, 12, lines=1),
            gap=0,
            centred=True,
        )
        line = one_line(
            ft.Container(who, width=_NAME * wider) if named else None,
            trend_line(points, least, most, width, 44 if named else 76),
            ft.Container(
                strong(round(points[-1]), 16), width=_FIGURE * wider, alignment=ft.Alignment.CENTER
            ),
            gap=_GAP,
        )
        figures = Joined(SEMICOLON, map(formats.figure, points))
        rows.append(spoken(Message("{title}: {value}", title=player.name, value=figures), line))
    legend = Message(
        "Oldest on the left, on a scale from {least} to {most}.",
        least=formats.figure(least),
        most=formats.figure(most),
    )
    if any(len(values) > MOST_POINTS for _, values in lines):
        legend = Joined(" ", [legend, Message("A long line shows averages of several plays.")])
    return panel(column(strong(title, 15), *rows, text(legend, 12, theme.MUTED), gap=6))


def _occasion(feat: Feat) -> Message:
    return Joined(" · ", [formats.short_day(feat.game.started), feat.game.place or None])
