"""Everyone's board at the end."""

import flet as ft

from companion.games.gigamon import Table, ending
from companion.games.gigamon.elemons import BOARD
from companion.games.match import AnyMatch
from companion.games.messages import Joined, Message, Plural, Verbatim
from companion.ui.gigamon import pieces
from companion.ui.kit import theme
from companion.ui.kit.actions import performer
from companion.ui.kit.avatars import avatars_of
from companion.ui.kit.blocks import (
    OptionalControl,
    column,
    panel,
    rank_badge,
    row,
    spoken,
    strong,
    text,
)
from companion.ui.kit.letters import longest_word
from companion.ui.kit.names import score_line

_BESIDE_NAME = 256  # the rank, the face, the board and the margins


def chart(match: AnyMatch) -> list[OptionalControl]:
    result = match.result
    assert result
    faces = avatars_of(match.players)
    return [_board(match.state, s, faces[s], result.placings[s].rank) for s in result.order]


def _board(table: Table, seat: int, avatar: str, rank: int) -> ft.Control:
    name, board = table.names[seat], table.boards[seat]
    facts: list[Message] = []
    if any(table.pairs) and not table.final_held:  # else the game was not tracked to its end
        facts.append(Plural("{n} pair found", "{n} pairs found", table.pairs[seat]))
        if recorded := table.effects_used[seat]:  # those that change nothing are not asked about
            facts.append(Plural("{n} effect recorded", "{n} effects recorded", recorded))
    if seat in ending.known_elemons(table):
        facts.append(Plural("{n} Elemon left", "{n} Elemons left", table.elemons(seat)))
    won = rank == 1
    width = performer().viewport.column  # the shared picture has a little less
    size = min(86, (width - 60) / BOARD) if won else 36
    beside = not won and longest_word(name) * 18 <= width - _BESIDE_NAME
    face = column(
        row(
            rank_badge(rank),
            pieces.badge(avatar, table.colour(seat), 52 if won else 36),
            strong(Verbatim(name), 18, grow=True),
            pieces.places(board, size) if beside else None,
        ),
        None if beside else pieces.places(board, size),
        text(Joined(" · ", facts), 13, theme.MUTED, centred=won) if facts else None,
    )
    said = Joined(
        ". ",
        [score_line(name, rank), pieces.board_words(board), Joined(", ", facts) if facts else None],
    )
    return spoken(said, panel(face))
