"""Beginning a round's draft, and keeping it in step with the game."""

import zlib

from companion.games.gargon import Card, Table, events, recorded
from companion.games.gargon.recorded import RecordedRound
from companion.games.gargon.round_draft import RoundDraft
from companion.games.messages import Message
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.kit.actions import Do


def replaced(game: OpenGargon, draft: RoundDraft) -> RecordedRound | None:
    return recorded.with_entry(game.match, draft.entry) if draft.entry else None


def _checksum(game: OpenGargon, round: RecordedRound) -> int:
    return zlib.crc32(repr([game.match.entries[n].event for n in round.indexes]).encode())


def table_before(game: OpenGargon, draft: RoundDraft) -> Table:
    round = replaced(game, draft)
    return game.match.state_before(round.indexes[0]) if round else game.table


def in_turn(game: OpenGargon, draft: RoundDraft) -> list[int]:
    return draft.in_turn(table_before(game, draft))


def number(game: OpenGargon, draft: RoundDraft) -> int:
    round = replaced(game, draft)
    return recorded.number(game.match, round) if round else draft.forgotten or game.table.round


def show(game: OpenGargon, draft: RoundDraft) -> None:
    """In place of the one that is shown, unless it is a correction."""
    if draft.entry or game.view.other_round:
        game.view.other_round = draft
    else:
        earlier = game.view.pending
        draft.begun_after = earlier.begun_after if earlier else recorded.landmarks(game.match)
        draft.forgotten = recorded.standing(game.match, draft) or 0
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


def in_place_of(game: OpenGargon, round: RecordedRound, draft: RoundDraft) -> RoundDraft:
    draft.entry, draft.replaces = round.id, _checksum(game, round)
    return draft


def correct(game: OpenGargon, entry_id: str, card: events.Shown | None = None) -> bool:
    """Opens the entry's round, unless it is still being laid. `card` is the wrong one."""
    round = recorded.with_entry(game.match, entry_id)
    if round is None or (not round.cards and round == recorded.begun(game.match)):
        return False
    draft = in_place_of(game, round, RoundDraft.of(round.event))
    if card in round.event.cards:
        draft.open_pad(card.player, round.event.cards.index(card))
    show(game, draft)
    return True


def offer_to_correct(game: OpenGargon, card: Card) -> tuple[Message, Do] | None:
    """For the other round that has `card`, since that may be the one that is wrong."""
    for round in () if game.view.other_round else recorded.fought(game.match):
        if shown := next((one for one in round.event.cards if one.card == card), None):
            words = Message("Correct round {round}", round=recorded.number(game.match, round))
            return words, Do(correct, game, round.id, shown)
    return None


def keep_up(game: OpenGargon) -> None:
    """A correction ends when its round changes, which is also how saving it ends it."""
    if pending := game.view.pending:
        _follow(game, pending)
    if (draft := game.view.other_round) and draft.entry:
        round = replaced(game, draft)
        if round is None or _checksum(game, round) != draft.replaces:
            game.view.other_round = None
            _tell_of_others(game, Message("That entry was changed on another phone meanwhile."))
    if game.screen.partition("/")[0] not in ("round", "photo-round", "learn"):
        game.view.other_round = None


def _follow(game: OpenGargon, draft: RoundDraft) -> None:
    forgotten = recorded.standing(game.match, draft)
    if forgotten is None:
        game.view.pending = None
        words = Message("That turn was played on another phone, so nothing was recorded.")
        ended = Message("The game has ended on another phone, without this round.")
        _tell_of_others(game, ended if game.is_over else words)
    elif forgotten and not draft.forgotten:
        words = Message("Another phone has moved on. This round can still be put in.")
        _tell_of_others(game, words)
    draft.forgotten = forgotten or 0


def _tell_of_others(game: OpenGargon, words: Message) -> None:
    if not game.session.tapping:
        game.session.refuse(words)
