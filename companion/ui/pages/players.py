"""Statistics for everyone and for one player; renaming and merging."""

from dataclasses import dataclass

import flet as ft

from companion.games import GAMES
from companion.games.match import Player
from companion.games.words import counted
from companion.storage.history import Record, Rivalry
from companion.storage.matches import Missing
from companion.ui.game_screens import screens_of
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.blocks import (
    Maybe,
    bar,
    column,
    emblem,
    heading,
    note,
    panel,
    row,
    spoken,
    strong,
    text,
    wrap,
)
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.kit.keys import icon_key, key, link, tappable
from companion.ui.kit.name_field import Typing, name_field
from companion.ui.pages.history import show_player
from companion.ui.screen import Screen

RIVALS = 12


def everyone(screen: Screen) -> Frame:
    records = screen.store.history.records()
    body: list[Maybe] = []
    for game, rules in GAMES.items():
        if ranked := [record for record in records if record.game == game]:
            most = max(record.plays for record in ranked)
            body.append(heading(rules.title))
            body += [_standing(r, most, Do(screen.go, f"/players/{r.player}")) for r in ranked]
    played = {record.player for record in records}
    if others := [p for p in screen.store.players.all() if p.id not in played]:
        body.append(heading("No finished games yet"))
        body.append(wrap(key(p.name, Do(screen.go, f"/players/{p.id}"), grow=0) for p in others))
    return Frame("Players", body or [note("Players appear here after a game.")], scene="players")


@widget
def _standing(record: Record, most: int, action: Do) -> ft.Control:
    line = f"{counted(record.wins, 'win')} in {counted(record.plays, 'play')}"
    chart = bar([(record.wins, theme.GOLD), (record.plays - record.wins, theme.LINE)], most, 10)
    face = column(row(strong(record.name, grow=True), text(line, 13.5, theme.MUTED)), chart, gap=6)
    return tappable(f"{record.name}, {GAMES[record.game].title}: {line}", action, face, padding=12)


def one(screen: Screen, player_id: str) -> Frame:
    player = next((p for p in screen.store.players.all() if p.id == player_id), None)
    if player is None:
        raise Missing("That player is no longer here.")
    body: list[Maybe] = []
    for record in sorted(screen.store.history.records(player.id), key=lambda r: r.game):
        body += [heading(GAMES[record.game].title), _figures(record), _strengths(screen, record)]
    if rivals := screen.store.history.rivalries(player.id)[:RIVALS]:
        body += [heading("Head to head"), panel(column(*map(_rivalry, rivals), gap=12))]
    body += [
        link(ft.Icons.HISTORY, "Games played", "", Do(show_player, screen, player.id)),
        link(
            ft.Icons.MERGE,
            "Merge into another player",
            "For one person entered under two names.",
            Do(screen.open, Do(_merge_sheet, screen, player)),
        ),
    ]
    rename = Do(screen.open, Do(_rename_sheet, screen, _Renaming(player, Typing(player.name))))
    tools = [icon_key(ft.Icons.EDIT_OUTLINED, "Rename", rename)]
    return Frame(player.name, body, tools=tools, scene=player.id)


def _figures(record: Record) -> ft.Control:
    figures = {"plays": str(record.plays), "wins": str(record.wins)}
    if GAMES[record.game].has_points:
        figures |= {"best": str(record.best), "average": f"{record.average:.1f}"}
    tiles = [
        spoken(
            f"{name}: {figure}",
            column(strong(figure, 24, theme.GOLD), text(name, 13, theme.HAZE), gap=0, centred=True),
            grow=True,
        )
        for name, figure in figures.items()
    ]
    return panel(row(*tiles), theme.HERO)


def _strengths(screen: Screen, record: Record) -> Maybe:
    screens = screens_of(record.game)
    strengths = screen.store.history.strengths(record.player, record.game)
    if not strengths:
        return None
    (best, most), unit = strengths[0], GAMES[record.game].unit
    lines = [
        spoken(
            f"{name.title()}: {counted(amount, unit)}",
            row(
                emblem(name, 26),
                ft.Container(text(name.title(), 13), width=82),
                ft.Container(
                    bar([(amount, screens.paint(name) or theme.ACCENT)], most), expand=True
                ),
                ft.Container(strong(amount, 14), width=52, alignment=ft.Alignment.CENTER_RIGHT),
            ),
        )
        for name, amount in strengths
    ]
    return panel(column(strong(f"{screens.strength}: {best.title()}", 15), *lines, gap=6))


def _rivalry(rival: Rivalry) -> ft.Control:
    line = f"{rival.ahead} ahead, {rival.level} level, {rival.behind} behind"
    parts = [(rival.ahead, theme.GOLD), (rival.level, theme.LINE), (rival.behind, theme.ACCENT)]
    chart = bar(parts, rival.ahead + rival.level + rival.behind, 10)
    head = row(strong(rival.name, 15, grow=True), text(line, 13, theme.MUTED))
    return spoken(f"Against {rival.name}: {line}", column(head, chart, gap=5))


@dataclass(eq=False)
class _Renaming:
    player: Player
    typing: Typing


def _rename_sheet(screen: Screen, renaming: _Renaming) -> Sheet:
    field = name_field(renaming.typing, "New name", "Save", Do(_rename, screen, renaming))
    return Sheet("Rename", [field, note("The name changes in every game.")])


def _rename(screen: Screen, renaming: _Renaming) -> None:
    screen.store.players.rename(renaming.player.id, renaming.typing.text)
    screen.close()


def _merge_sheet(screen: Screen, player: Player, into: Player | None = None) -> Sheet:
    if into:
        words = (
            f"{player.name}'s games become {into.name}'s. No game is lost, but this is for good."
        )
        merge = key("Merge", Do(_merge, screen, player, into), theme.PRIMARY)
        return Sheet("Merge", [text(words)], [row(merge)])
    options = [
        row(key(other.name, Do(screen.open, Do(_merge_sheet, screen, player, other))))
        for other in screen.store.players.all()
        if other != player
    ]
    return Sheet("Merge into", options or [note("There is no other player.")])


def _merge(screen: Screen, player: Player, into: Player) -> None:
    screen.store.players.merge(player.id, into.id)
    screen.go(f"/players/{into.id}")
    screen.tell(f"{player.name}'s games now belong to {into.name}.")
