"""Finishing a game that was not tracked to its end."""

import flet as ft

from companion.games.gigamon.elemons import elemon_count, gigamon_count
from companion.games.messages import Message, Verbatim
from companion.ui.gigamon import elemon_pad, final_draft
from companion.ui.gigamon.board_editor import board_editor
from companion.ui.gigamon.pieces import badge
from companion.ui.gigamon.view import OpenGigamon
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import column, note, panel, row, strong
from companion.ui.kit.buttons import SMALLEST, button
from companion.ui.kit.frame import Frame


def leave(game: OpenGigamon) -> None:
    if not final_draft.is_changed(game):
        return
    if game.is_over:  # else it would be saved with the next correction, whoever makes it
        again = Do(_go_on, game, game.state.read(final_draft.FinalBoards))
        final_draft.clear(game)
        game.session.tell(Message("The correction was not saved."), Message("Go back to it"), again)
    else:
        words = Message("The final boards are kept, but do not count yet.")
        game.session.tell(words, Message("See the result"), Do(_finish, game))


def _go_on(game: OpenGigamon, draft: final_draft.FinalBoards) -> None:
    game.share(draft)
    game.go("finish")


def page(game: OpenGigamon) -> Frame:
    result = button(Message("See the result"), Do(_finish, game), theme.PRIMARY, height=52)
    counts = final_draft.counts(game)
    return Frame(
        Message("Final boards"),
        [
            note(Message("Tap a place to set its Gigamon. Elemons matter only in a tie.")),
            *(_player(game, seat, counts.get(seat)) for seat in game.match.seats),
        ],
        [row(result)],
        tools=[game.sound.mute_button()],
        scene="finish",
    )


def _player(game: OpenGigamon, seat: int, elemons: int | None) -> ft.Control:
    head = row(
        badge(game.avatars[seat], game.table.colour(seat), 40),
        strong(Verbatim(game.table.names[seat]), grow=True),
        board_editor(game, seat, final_draft.board, final_draft.place),
    )
    count = None if elemons is None else _count(game, seat, elemons)
    return panel(column(head, count, gap=4), padding=8)


def _count(game: OpenGigamon, seat: int, elemons: int) -> ft.Control:
    whose = Message("{name}'s Elemons", name=game.table.names[seat])
    recount = button(
        elemon_count(elemons),
        Do(elemon_pad.ask, game, seat, _recounted),
        theme.SOFT,
        label=Message("{title}: {value}", title=whose, value=elemons),
        icon=ft.Icons.EDIT_OUTLINED,
        height=SMALLEST,
    )
    return row(recount)


def _recounted(game: OpenGigamon, seat: int, count: int) -> None:
    final_draft.state_count(game, seat, count)
    game.session.close()


def _counted(game: OpenGigamon, seat: int, count: int) -> None:
    game.match.check(final_draft.event(game, final_draft.counts(game) | {seat: count}))
    final_draft.state_count(game, seat, count)
    _finish(game)


def _finish(game: OpenGigamon) -> None:
    event = final_draft.event(game, final_draft.counts(game))
    game.match.check(event)  # so that nobody counts for boards that cannot be
    if waiting := final_draft.uncounted(game):
        elemon_pad.ask(game, waiting[0], _counted, _why(len(event.boards[waiting[0]].gigamons)))
        return
    correcting = game.is_over
    if not correcting or final_draft.is_changed(game):
        game.record(event)
    if correcting or not game.table.setup.score_only:  # else Undo comes back to these boards
        final_draft.clear(game)
    game.go()


def _why(gigamons: int) -> Message:
    if not gigamons:
        return Message("Level without a Gigamon, so the Elemons decide.")
    return Message("Level on {gigamons}, so the Elemons decide.", gigamons=gigamon_count(gigamons))
