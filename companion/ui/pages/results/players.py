"""Statistics for everyone and for one player; renaming, merging and removing."""

import flet as ft

from companion.games import GAMES
from companion.games.match import Player
from companion.games.messages import Joined, Message, Plural, Term, Verbatim, listed
from companion.language import formats
from companion.storage.history import ALWAYS, Record, Rivalry
from companion.storage.matches import Missing
from companion.ui.game_screens import SCREENS
from companion.ui.kit import theme
from companion.ui.kit.actions import Do, widget
from companion.ui.kit.avatars import avatar, avatar_of
from companion.ui.kit.blocks import (
    OptionalControl,
    banner,
    bar,
    column,
    emblem,
    grid,
    heading,
    note,
    panel,
    row,
    spoken,
    strong,
    text,
    wrap,
)
from companion.ui.kit.buttons import button, icon_button, link, tappable
from companion.ui.kit.frame import Frame, Sheet
from companion.ui.kit.name_field import Typing, name_field
from companion.ui.pages import dates
from companion.ui.pages.new_game.avatar_picker import avatar_button
from companion.ui.pages.results import duplicates, history
from companion.ui.pages.results.records import in_a_row, trends_of
from companion.ui.pages.results.tabs import TITLE, tabs
from companion.ui.shell.session import Session

RIVALS = 12
_UNDO_A_MERGE = Message("Undo a merge")
_GO_BACK = Message("The games entered under that name go back to it.")


def everyone(session: Session) -> Frame:
    period = session.view.period
    records = session.store.history.records(period=period)
    body: list[OptionalControl] = []
    for key, rules in GAMES.items():
        if ranked := [record for record in records if record.game == key]:
            most = max(record.plays for record in ranked)
            body.append(heading(rules.title))
            body += [_standing(r, most, Do(session.go, f"/players/{r.player}")) for r in ranked]
    played = {record.player for record in records}
    if others := [p for p in session.store.players.all() if p.id not in played]:
        body.append(
            heading(
                Message("No finished games yet")
                if period == ALWAYS
                else Message("No games in this period")
            )
        )
        body.append(
            grid([button(Verbatim(p.name), Do(session.go, f"/players/{p.id}")) for p in others], 2)
        )
    return Frame(
        TITLE,
        [row(dates.period_button(session)), *body]
        if body
        else [note(Message("Players appear here after a game."), centred=True)],
        top=[tabs(session, "/players")],
        scene="players",
    )


@widget
def _standing(record: Record, most: int, action: Do) -> ft.Control:
    wins = Plural("{n} win", "{n} wins", record.wins)
    line = Plural("{wins} in {n} play", "{wins} in {n} plays", record.plays, wins=wins)
    chart = bar([(record.wins, theme.GOLD), (record.plays - record.wins, theme.LINE)], most, 10)
    words = wrap([strong(Verbatim(record.name)), text(line, 13.5, theme.MUTED)])
    words.alignment, words.run_spacing = ft.MainAxisAlignment.SPACE_BETWEEN, 0
    picture = avatar(avatar_of(record.name, record.avatar), 40)
    face = row(picture, column(words, chart, gap=6, grow=True), gap=10)
    who = Joined(", ", [record.name, GAMES[record.game].title])
    return tappable(Message("{title}: {value}", title=who, value=line), action, face, padding=12)


def one(session: Session, player_id: str) -> Frame:
    player = next((p for p in session.store.players.all() if p.id == player_id), None)
    if player is None:
        raise Missing(Message("That player is no longer here."))
    period = session.view.period
    face = avatar_button(session, player.name, size=64)
    body: list[OptionalControl] = [
        row(face, dates.period_button(session), gap=12),
        duplicates.offer(session),
    ]
    for record in sorted(session.store.history.records(player.id, period), key=lambda r: r.game):
        body += [
            heading(GAMES[record.game].title),
            _figures(record),
            *_career(session, record),
            _strengths(session, record),
        ]
    if rivals := session.store.history.rivalries(player.id, period)[:RIVALS]:
        body += [heading(Message("Head to head")), panel(column(*map(_rivalry, rivals), gap=12))]
    body += [
        link(ft.Icons.HISTORY, Message("Games played"), None, Do(history.show, session, player.id)),
        link(
            ft.Icons.MERGE,
            Message("Merge into another player"),
            Message("For one person entered under two names."),
            Do(session.open, Do(_merge_sheet, session, player)),
        ),
        _merges(session, player),
    ]
    if not session.store.players.has_games(player.id):
        remove = Do(_remove, session, player)
        body.append(
            link(ft.Icons.PERSON_REMOVE_OUTLINED, Message("Remove this player"), None, remove)
        )
    tools = [
        icon_button(ft.Icons.EDIT_OUTLINED, Message("Rename"), Do(_start_renaming, session, player))
    ]
    return Frame(Verbatim(player.name), body, tools=tools, scene=player.id)


def _merges(session: Session, player: Player) -> OptionalControl:
    """Each file and each friend's phone may have brought the player under an id of its own."""
    merged = session.store.players.merged_into(player.id)
    if not merged:
        return None
    if len(merged) == 1:
        title = Message("Undo the merge with {name}", name=merged[0].name)
        return link(ft.Icons.CALL_SPLIT, title, _GO_BACK, Do(_unmerge, session, merged[0]))
    names = listed(dict.fromkeys(one.name for one in merged))
    sheet = Do(session.open, Do(_merges_sheet, session, player))
    return link(ft.Icons.CALL_SPLIT, _UNDO_A_MERGE, names, sheet)


def _merges_sheet(session: Session, player: Player) -> Sheet:
    lines = [note(_GO_BACK)]
    for merged in session.store.players.merged_into(player.id):
        games, last = session.store.players.games_entered_for(merged.id)
        detail = last and Plural(
            "{n} game, on {day}", "{n} games, the last on {day}", games, day=formats.day(last)
        )
        title = Joined(" · ", [merged.name, detail])
        lines.append(link(ft.Icons.CALL_SPLIT, title, None, Do(_unmerge, session, merged)))
    return Sheet(_UNDO_A_MERGE, lines)


def _figures(record: Record) -> ft.Control:
    figures: dict[Message, Message | int] = {
        Term("statistic", "plays"): record.plays,
        Term("statistic", "wins"): record.wins,
    }
    if GAMES[record.game].has_points and record.best is not None and record.average is not None:
        figures[Term("statistic", "best")] = record.best
        figures[Term("statistic", "average")] = formats.decimal(record.average)
    tiles = [
        spoken(
            Message("{title}: {value}", title=name, value=figure),
            column(strong(figure, 24, theme.GOLD), text(name, 13, theme.HAZE), gap=0, centred=True),
            grow=True,
        )
        for name, figure in figures.items()
    ]
    return panel(row(*tiles, gap=8), theme.HERO)


def _career(session: Session, record: Record) -> list[OptionalControl]:
    career = session.store.records.career(record.player, record.game, session.view.period)
    if career is None:
        return []
    streaks = [
        Message("{title}: {value}", title=title, value=in_a_row(wins))
        for title, wins in [
            (Message("Longest streak"), career.longest_streak),
            (Message("Still going"), 0 if session.view.period.is_past else career.streak),
        ]
        if wins > 1
    ]
    fire = ft.Icons.LOCAL_FIRE_DEPARTMENT
    streak = banner(Joined("\n", streaks), icon=fire) if streaks else None
    return [streak, *trends_of(session, record.game, [career])]


def _strengths(session: Session, record: Record) -> OptionalControl:
    about = SCREENS[record.game].strength
    strengths = session.store.history.strengths(record.player, record.game, session.view.period)
    if not strengths:
        return None
    most = strengths[0][1]
    best = [name for name, amount in strengths if amount == most]
    title = about(best[0]).as_greatest
    if len(best) > 1:
        title = Message("Level at the top: {names}", names=listed(about(key).name for key in best))
    lines = [
        spoken(
            Message(
                "{title}: {value}",
                title=about(name).name,
                value=GAMES[record.game].score_words(amount),
            ),
            row(
                emblem(name, 26),
                ft.Container(text(about(name).name, 13), width=82),
                ft.Container(bar([(amount, about(name).paint or theme.ACCENT)], most), expand=True),
                ft.Container(strong(amount, 14), width=52, alignment=ft.Alignment.CENTER_RIGHT),
            ),
        )
        for name, amount in strengths
    ]
    return panel(column(strong(title, 15), *lines, gap=6))


def _rivalry(rival: Rivalry) -> ft.Control:
    line = Message(
        "{ahead} ahead, {level} level, {behind} behind",
        ahead=rival.ahead,
        level=rival.level,
        behind=rival.behind,
    )
    parts = [(rival.ahead, theme.GOLD), (rival.level, theme.LINE), (rival.behind, theme.ACCENT)]
    chart = bar(parts, rival.ahead + rival.level + rival.behind, 10)
    head = wrap([strong(Verbatim(rival.name), 15), text(line, 13, theme.MUTED)])
    head.alignment, head.run_spacing = ft.MainAxisAlignment.SPACE_BETWEEN, 0
    return spoken(
        Message("Against {name}: {record}", name=rival.name, record=line),
        column(head, chart, gap=5),
    )


def _start_renaming(session: Session, player: Player) -> None:
    session.open(Do(_rename_sheet, session, player, Typing(player.name)))


def _rename_sheet(session: Session, player: Player, typing: Typing) -> Sheet:
    field = name_field(
        typing, Message("New name"), Message("Save"), Do(_rename, session, player, typing)
    )
    return Sheet(Message("Rename"), [field, note(Message("The name changes in every game."))])


def _rename(session: Session, player: Player, typing: Typing) -> None:
    session.store.players.rename(player.id, typing.text)
    session.close()


def _merge_sheet(session: Session, player: Player, into: Player | None = None) -> Sheet:
    if into:
        words = Message(
            "{name}'s games become {other}'s. No game is lost.", name=player.name, other=into.name
        )
        merge = button(Message("Merge"), Do(_merge, session, player, into), theme.PRIMARY)
        return Sheet(Message("Merge"), [text(words)], [row(merge)])
    options = [
        row(
            button(Verbatim(other.name), Do(session.open, Do(_merge_sheet, session, player, other)))
        )
        for other in session.store.players.all()
        if other != player
    ]
    return Sheet(Message("Merge into"), options or [note(Message("There is no other player."))])


def _merge(session: Session, player: Player, into: Player) -> None:
    session.store.players.merge(player.id, into.id)
    session.go(f"/players/{into.id}")
    session.tell(
        Message("{name}'s games now belong to {other}.", name=player.name, other=into.name),
        Message("Undo"),
        Do(_unmerge, session, player),
    )


def _unmerge(session: Session, merged: Player) -> None:
    session.store.players.unmerge(merged.id)
    session.go(f"/players/{merged.id}")


def _remove(session: Session, player: Player) -> None:
    session.store.players.remove(player.id)
    session.go("/players")
    undo = Do(session.store.players.bring_back, player.id)
    session.tell(Message("{name} was removed.", name=player.name), Message("Undo"), undo)
