"""The sheet that changes or removes one entry of the log, whatever its kind."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, get_args, get_type_hints

import flet as ft

from companion.games.messages import Joined, Message, Verbatim
from companion.games.rules import Refused, Seat, put, require
from companion.ui.game_screens import AnyGame
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, banner, grid, panel, row, strong, wrap
from companion.ui.kit.buttons import button, choice, counter, switch
from companion.ui.kit.frame import Sheet
from companion.ui.pages.match import edits

Path = tuple[str | int, ...]  # field names and list places, from the event to one value
_IN_SIGHT = 12  # among more values than this, the chooser follows the chosen one


@dataclass(eq=False)
class _Draft:
    entry_id: str
    original: Any
    event: Any
    pending: edits.Changes  # to other entries, saved in the same step
    picked: Sequence[str]  # the entries among those that the player chose
    chosen: Path | None = None

    def choose(self, path: Path) -> None:
        self.chosen = path

    def set(self, path: Path, value: Any) -> None:
        self.event = _with(self.event, path, value)

    def resize(self, path: Path, items: object) -> None:
        self.event, self.chosen = _with(self.event, path, items), None


@dataclass(frozen=True)
class _Part:
    path: Path
    label: Message
    value: Any
    is_seat: bool


def open_for(
    game: AnyGame,
    entry_id: str,
    pending: edits.Changes | None = None,
    picked: Sequence[str] = (),
) -> None:
    event = game.match.entries[edits.index_of(game, entry_id)].event
    require(
        game.session.client.is_host or not game.is_hosts(event), "Only the host can change that."
    )
    pending = pending or {}
    game.session.open(
        Do(_sheet, game, _Draft(entry_id, event, pending.get(entry_id) or event, pending, picked))
    )


def _save(game: AnyGame, draft: _Draft, event: Any) -> None:
    """None removes the entry."""
    changes = {**draft.pending, **_changes(game, draft, event)}
    edits.save(game, changes, [*draft.picked, draft.entry_id], open_for)


def _changes(game: AnyGame, draft: _Draft, event: Any) -> edits.Changes:
    if event is not None:
        event = game.amended(game.match.state_before(edits.index_of(game, draft.entry_id)), event)
    return edits.with_knock_on(game, draft.entry_id, event)


def _with(whole: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return put(whole, step, _with(whole[step], rest, value))
    return replace(whole, **{step: _with(getattr(whole, step), rest, value)})


def _parts(labels: Mapping[str, Message], record: Any, path: Path = ()) -> Iterator[_Part]:
    hints = get_type_hints(type(record), include_extras=True)
    for name in (one.name for one in fields(record) if one.name in labels):
        value, is_seat = getattr(record, name), Seat in (hints[name], *get_args(hints[name]))
        items = enumerate(value) if isinstance(value, tuple) else [(None, value)]
        for place, item in items:
            inner = (*path, name) if place is None else (*path, name, place)
            if is_dataclass(item) and not hasattr(item, "message"):
                yield from _parts(labels, item, inner)
            elif item is not None:
                yield _Part(inner, labels[name], item, is_seat)


def _sheet(game: AnyGame, draft: _Draft) -> Sheet:
    title, match = Message("Change an entry"), game.match
    try:
        index = edits.index_of(game, draft.entry_id)
        require(
            match.entries[index].event == draft.original,
            "That entry was changed on another phone meanwhile.",
        )
    except Refused as gone:
        return Sheet(title, [banner(gone.message, theme.TROUBLE)])
    before = match.state_before(index)
    parts = list(_parts(game.field_labels, draft.event))
    chosen = next(
        (part for part in parts if part.path == draft.chosen), parts[0] if len(parts) == 1 else None
    )
    alternatives = [
        button(label, Do(draft.resize, (), event), size=14)
        for label, event in game.alternatives(before, draft.event)
    ]
    changed = draft.event != match.entries[index].event
    chips = [_chip(game, draft, part, part is chosen) for part in parts]
    cut = parts.index(chosen) + 1 if chosen and len(parts) > _IN_SIGHT else len(parts)
    return Sheet(
        title,
        [
            _preview(game, draft, index),
            wrap(chips[:cut]),
            _chooser(game, draft, chosen) if chosen else None,
            _resizers(draft, chosen.path) if chosen else None,
            wrap(chips[cut:]) if chips[cut:] else None,
            grid(alternatives, 2) if alternatives else None,
        ],
        [
            row(
                button(
                    Message("Remove entry"),
                    Do(_save, game, draft, None),
                    icon=ft.Icons.DELETE_OUTLINE,
                ),
                button(
                    Message("Save"),
                    Do(_save, game, draft, draft.event) if changed else None,
                    theme.PRIMARY,
                ),
            )
        ],
    )


def _preview(game: AnyGame, draft: _Draft, index: int) -> ft.Control:
    rules, before = game.match.rules, game.match.state_before(index)
    changed = draft.event != draft.original
    event = _changes(game, draft, draft.event)[draft.entry_id] if changed else draft.event
    try:
        words = rules.describe(before, event, rules.apply(before, event))
    except Refused as refusal:
        if not draft.pending:  # else it may be possible once the earlier changes are made
            return banner(refusal.message, theme.TROUBLE, ft.Icons.ERROR_OUTLINE)
        words = game.match.label(index)
    return panel(strong(words, 15, theme.CREAM), theme.HERO)


def _chip(game: AnyGame, draft: _Draft, part: _Part, chosen: bool) -> ft.Control:
    if isinstance(part.value, bool):
        return switch(part.label, None, part.value, Do(draft.set, part.path, not part.value))
    shown = Verbatim(game.match.names[part.value]) if part.is_seat else Joined("", [part.value])
    return button(
        shown,
        Do(draft.choose, part.path),
        theme.PRIMARY if chosen else theme.SOFT,
        label=Message("{title}: {value}", title=part.label, value=shown),
        under=part.label,
        grow=0,
        selected=chosen,
    )


def _chooser(game: AnyGame, draft: _Draft, part: _Part) -> OptionalControl:
    def set_to(value: Any) -> Do:
        return Do(draft.set, part.path, value)

    if part.is_seat:
        seats = [(seat, Verbatim(name)) for seat, name in enumerate(game.match.names)]
        return choice(seats, part.value, lambda seat: draft.set(part.path, seat), columns=2)
    if type(part.value) is int:
        return counter(part.label, part.value, set_to)
    return game.chooser(part.value, set_to)


def _resizers(draft: _Draft, path: Path) -> OptionalControl:
    """For an item of a list, such as one card of a lay."""
    *to_list, place = path
    if not isinstance(place, int):
        return None
    items = draft.event
    for step in to_list:
        items = items[step] if isinstance(step, int) else getattr(items, step)
    fewer, more = items[:place] + items[place + 1 :], (*items, items[place])
    return row(
        button(Message("Leave this one out"), Do(draft.resize, tuple(to_list), fewer), size=14),
        button(Message("Add one more"), Do(draft.resize, tuple(to_list), more), size=14),
    )
