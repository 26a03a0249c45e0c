"""From a round's draft to the record."""

from contextlib import suppress
from dataclasses import dataclass, replace

from companion.games.gargon import Table, events
from companion.games.gargon.refereeing import edits, referee, whole_round
from companion.games.gargon.round_draft import RoundDraft
from companion.games.gargon.table import Round
from companion.games.messages import Message
from companion.games.rules import AgainstRules, Refused
from companion.storage import StorageError
from companion.ui.gargon.amulets import sightings
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons
from companion.ui.gargon.rounds import drafts, seating
from companion.ui.kit.actions import Do
from companion.ui.pages.match import edits as log_edits
from companion.ui.pages.match import entry_editor


@dataclass(frozen=True)
class Checked:
    """What the rules say to a draft."""

    event: events.PlayRound  # overruled if it has to be
    after: Table | None  # None if it cannot be
    objections: dict[int, Message]  # by player
    gone: dict[events.Shown, Message]  # cards that the record has elsewhere
    refusal: Message | None  # for any other cause


def checked(game: OpenGargon, draft: RoundDraft) -> Checked:
    table = drafts.table_before(game, draft)
    event = draft.event(table)
    earlier = whole_round.without(table, event.already_won)
    cards = [one.card for one in event.cards]
    gone = {
        one: referee.where(earlier, Round(), one.card)
        for one in event.cards
        if earlier.copies_left(one.card) < min(cards.count(one.card), one.card.copies)
    }
    objections, after, refusal = whole_round.objections(table, event), None, None
    try:
        try:
            after = game.match.rules.apply(table, event)
        except AgainstRules:
            event = replace(event, overruled=True)
            after = game.match.rules.apply(table, event)
    except Refused as cause:
        refusal = cause.message
    return Checked(event, after, objections, gone, refusal)


def confirm(game: OpenGargon, draft: RoundDraft, *, last: bool) -> None:
    verdict = checked(game, draft)
    if verdict.refusal:
        raise Refused(verdict.refusal)
    event = replace(verdict.event, last=last)
    round = drafts.replaced(game, draft)
    if round is None:
        game.record(event, Do(_confirmed, game, draft))
        return
    logged = [entry.event for entry in game.match.entries]
    if logged[round.indexes[0]] == event:
        drafts.drop(game)
        return
    _change(game, edits.replaced(logged, round.indexes, event))
    if round.event.cards != event.cards:
        lessons.unlearn(game, round.event)


def remove(game: OpenGargon, draft: RoundDraft) -> None:
    if round := drafts.replaced(game, draft):
        _change(game, dict.fromkeys(round.indexes))


def _change(game: OpenGargon, changes: edits.Changes) -> None:
    by_id = {game.match.entries[index].id: event for index, event in changes.items()}
    log_edits.save(game, by_id, list(by_id), entry_editor.open_for)


def _confirmed(game: OpenGargon, draft: RoundDraft) -> None:
    scan = game.scans.get(draft.photo.scan) if draft.photo else None
    drafts.drop(game)
    if scan:
        game.view.as_read = {game.match.entries[-1].id: [one.card for one in scan.cards]}
        seen = scan.reads
        read = [(one, seen[one.read]) for one in draft.cards if one.read is not None]
        laid = [(one, card) for one, card in read if one.player is not None]
        with suppress(StorageError):  # the round is recorded, which is what matters
            seating.remember(game, draft)
            lessons.learn(game, [[(card, one.card) for one, card in laid if not one.doubtful]])
            sightings.remember(
                game,
                [(o.card, None if o.doubtful else c.amulets, c.close_up) for o, c in laid],
            )
