"""Beginning a round's draft, and the entries that it stands for."""

import zlib
from collections.abc import Iterator

from companion.games.gargon import Card, Stage, Table, events
from companion.games.gargon.refereeing import edits, whole_round
from companion.games.gargon.round_draft import RoundDraft
from companion.games.messages import Message
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.kit.actions import Do


def _events(game: OpenGargon) -> list[events.Event]:
    return [entry.event for entry in game.match.entries]


def span(game: OpenGargon, entry_id: str) -> list[int]:
    """The entries of the round that this one belongs to, if its cards were followed."""
    entries = game.match.entries
    index = next((n for n, entry in enumerate(entries) if entry.id == entry_id), None)
    if index is None:
        return []
    if isinstance(entries[index].event, events.PlayRound):
        return [index]
    refereed = edits.refereed_with(_events(game), index)
    return refereed if index in refereed else []


def as_recorded(game: OpenGargon, indexes: list[int]) -> events.PlayRound:
    match = game.match
    if isinstance(first := match.entries[indexes[0]].event, events.PlayRound):
        return first
    return edits.as_one(
        [
            (match.state_before(n), match.entries[n].event, match.state_before(n + 1))
            for n in indexes
        ]
    )


def _checksum(game: OpenGargon, indexes: list[int]) -> int:
    return zlib.crc32(repr([game.match.entries[n].event for n in indexes]).encode())


def recorded_rounds(game: OpenGargon) -> Iterator[list[int]]:
    """The entries of each round that has cards, the latest first."""
    first = len(game.match.entries)
    for index, entry in reversed(list(enumerate(game.match.entries))):
        if index < first and isinstance(entry.event, events.PlayRound | events.Reveal):
            indexes = span(game, entry.id)
            first = indexes[0]
            yield indexes


def table_before(game: OpenGargon, draft: RoundDraft) -> Table:
    return game.match.state_before(span(game, draft.entry)[0]) if draft.entry else game.table


def in_turn(game: OpenGargon, draft: RoundDraft) -> list[int]:
    return draft.in_turn(table_before(game, draft))


def number(game: OpenGargon, draft: RoundDraft) -> int:
    return draft.forgotten or table_before(game, draft).round


def _latest(game: OpenGargon) -> str:
    indexes = next(recorded_rounds(game), None)
    return game.match.entries[indexes[0]].id if indexes else ""


def show(game: OpenGargon, draft: RoundDraft) -> None:
    """In place of the one that is shown, unless it is a correction."""
    if draft.entry or game.view.other_round:
        game.view.other_round = draft
    else:
        draft.number, draft.after = draft.forgotten or game.table.round, _latest(game)
        game.view.pending = draft
    game.go("round")


def drop(game: OpenGargon) -> None:
    """The one that is shown."""
    if game.view.other_round:
        game.view.other_round = None
    else:
        game.view.pending = None


def by_hand(game: OpenGargon, forgotten: int = 0) -> None:
    draft = RoundDraft(forgotten=forgotten, goes_round=True)
    draft.open_pad(in_turn(game, draft)[0])
    game.view.other_round = draft if forgotten else None
    show(game, draft)


def in_place_of(game: OpenGargon, indexes: list[int], draft: RoundDraft) -> RoundDraft:
    draft.entry, draft.replaces = game.match.entries[indexes[0]].id, _checksum(game, indexes)
    return draft


def correct(game: OpenGargon, entry_id: str, card: events.Shown | None = None) -> bool:
    """Opens the entry's round, unless none of its cards is known. `card` is the wrong one."""
    indexes = span(game, entry_id)
    if not indexes:
        return False
    event = as_recorded(game, indexes)
    if not (event.cards or isinstance(game.match.entries[indexes[0]].event, events.PlayRound)):
        return False
    draft = in_place_of(game, indexes, RoundDraft.of(event))
    if card in event.cards:
        draft.open_pad(card.player, event.cards.index(card))
    show(game, draft)
    return True


def offer_to_correct(game: OpenGargon, draft: RoundDraft, card: Card) -> tuple[Message, Do] | None:
    """For the other round that has `card`, since that may be the one that is wrong."""
    for indexes in recorded_rounds(game):
        event, first = as_recorded(game, indexes), game.match.entries[indexes[0]]
        shown = next((one for one in event.cards if one.card == card), None)
        if shown and first.id != draft.entry and not game.view.other_round:
            round = whole_round.number(game.match.state_before(indexes[0]), event)
            return Message("Correct round {round}", round=round), Do(correct, game, first.id, shown)
    return None


def keep_up(game: OpenGargon) -> None:
    """A correction ends when its round changes, which is also how saving it ends it."""
    if pending := game.view.pending:
        _follow(game, pending)
    draft = game.view.other_round
    if draft and draft.entry and _checksum(game, span(game, draft.entry)) != draft.replaces:
        game.view.other_round = None
        _tell_of_others(game, Message("That entry was changed on another phone meanwhile."))
    elif game.screen not in ("round", "photo-round"):
        game.view.other_round = None


def _follow(game: OpenGargon, draft: RoundDraft) -> None:
    """A round that the game has left behind is kept, unless another phone has recorded it."""
    table, entries, latest = game.table, game.match.entries, _latest(game)
    last = entries[-1].event if entries else None
    is_renumbered = isinstance(last, events.SetRound) or (
        isinstance(last, events.PlayRound) and last.forgotten
    )
    if table.stage is Stage.PLAYING and (
        table.round <= draft.number or (is_renumbered and not draft.forgotten)
    ):
        draft.number, draft.forgotten, is_left = table.round, 0, False
    else:
        draft.forgotten, is_left = draft.number, not draft.forgotten
    recorded = (
        as_recorded(game, span(game, latest)).cards if latest not in ("", draft.after) else ()
    )
    again = sum(any(one.card == other.card for other in recorded) for one in draft.cards)
    if (again or is_left) and 2 * again >= len(draft.cards):
        game.view.pending = None
        _tell_of_others(
            game, Message("That turn was played on another phone, so nothing was recorded.")
        )
    elif is_left:
        _tell_of_others(
            game, Message("Another phone has moved on. This round can still be put in.")
        )


def _tell_of_others(game: OpenGargon, words: Message) -> None:
    if not game.session.tapping:
        game.session.refuse(words)


def being_refereed(game: OpenGargon) -> list[int]:
    """The entries of the round that the referee is in."""
    begun = game.table.refereed and game.table.refereed.turns
    return edits.refereed_with(_events(game), len(game.match.entries) - 1) if begun else []
