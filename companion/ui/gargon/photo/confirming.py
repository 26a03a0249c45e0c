"""From a reviewed photo to the record."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from companion import reader
from companion.games.gargon import Card, Stage, Table, events, won
from companion.games.gargon.camera import photos, table_photo
from companion.games.gargon.camera.review import Review
from companion.games.messages import Message, listed
from companion.games.rules import Refused
from companion.storage import StorageError
from companion.ui.gargon.amulets import questions, sightings
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons
from companion.ui.gargon.photo.questions import unanswered
from companion.ui.gargon.photo.session import PhotoSession
from companion.ui.gargon.scoring import result_step
from companion.ui.gargon.view import EntryMode, PhotoDraft
from companion.ui.kit.actions import Do


def confirm(session: PhotoSession, draft: PhotoDraft) -> None:
    if cause := unanswered(session, draft.review):
        raise Refused(cause)
    game, done = session.game, Do(_confirmed, session, draft)
    event: events.Count | events.CountTable
    with_known: events.Count | events.CountTable
    if draft.player is None:
        event = table_photo.event(game.table, draft.review, draft.removals)
        with_known = _table_with_known(game.table, event)
    else:
        event = _count(game.table, draft, draft.player, draft.review.cards)
        with_known = _with_known(game, event)
    keep = (Message("Keep those cards too"), Do(game.record, with_known, done))
    game.record(event, done, instead=[keep] if with_known != event else [])


def _count(table: Table, draft: PhotoDraft, player: int, cards: list[Card]) -> events.Count:
    taken = tuple(photos.to_move_over(table, [player], cards, draft.removals))
    return events.Count(player, tuple(cards), taken=taken)


def _with_known(game: OpenGargon, count: events.Count) -> events.Count:
    return replace(count, cards=(*count.cards, *won.left_out(game.table, count)))


def _table_with_known(table: Table, event: events.CountTable) -> events.CountTable:
    """With the cards known from play that lie in none of the piles."""
    seen = Counter(card for count in event.piles for card in count.cards)
    for count in event.piles:
        seen -= Counter(table.cards(count.player)) & Counter(count.cards)
    piles = []
    for count in event.piles:
        left_out = Counter(won.left_out(table, count))
        piles.append(replace(count, cards=(*count.cards, *(left_out - seen).elements())))
        seen -= left_out
    return events.CountTable(tuple(piles))


def _confirmed(session: PhotoSession, draft: PhotoDraft) -> None:
    game, players = session.game, sorted(session.players)
    _teach(session, draft.review)
    _keep_amulets(session, draft.review)
    session.keep(None)
    game.view.whole_table = False
    if players and game.table.stage is Stage.SCORING:
        result_step.move_on(game, players)
        game.photo_session = None
        if game.still_to_count and not session.whole_table:
            return  # to photograph the next pile
        if session.whole_table:
            game.view.choose(None)
    game.go()
    if game.is_over:  # else they are asked before the result
        questions.ask_contradictions(game)


def _teach(session: PhotoSession, review: Review) -> None:
    """A doubt that nobody has looked at teaches nothing."""
    checked = [(r, seen) for r in review.counted if not r.doubtful and (seen := session.seen(r))]
    by_photo = ([(s, r.card) for r, s in checked if r.photo == n] for n in range(review.photos))
    with suppress(StorageError):  # the cards are recorded, which is what matters
        lessons.learn(session.game, by_photo)


def _keep_amulets(session: PhotoSession, review: Review) -> None:
    """Amulets say nothing about a value that is itself in doubt."""
    sightings.remember(
        session.game,
        [
            (read.card, None if read.doubtful else seen.amulets, seen.close_up)
            for read in review.counted
            if (seen := session.seen(read))
        ],
    )


def by_hand(session: PhotoSession) -> None:
    """The cards that were read carry over to the pad, where they can be taken back."""
    game, draft, player = session.game, session.draft, session.player
    if player is None:  # its review waits on the score screen
        game.go("" if game.table.stage is Stage.SCORING else "cards")
        return
    leave = Do(_leave_for_pad, game, player)
    if draft is None:
        leave()
        return
    clashing = draft.review.conflicts(session.spare)
    once = [read.card for read in draft.review.counted if read.perhaps_same_as is None]
    cards = [card for card in once if card not in clashing]
    carried = Do(_carried_over, session, draft.review, clashing)
    if cards:
        count = replace(_with_known(game, _count(game.table, draft, player, cards)), partial=True)
        game.record(count, carried, instead=[(Message("Discard the photo"), leave)])
    else:
        carried()


def _carried_over(session: PhotoSession, review: Review, clashing: list[Card]) -> None:
    game, player = session.game, session.player
    unread = sum(map(session.is_unread, review.offers))
    if game.match.entries:
        _keep_amulets(session, review)
    game.choose_mode(EntryMode.CARDS)
    _leave_for_pad(game, player)
    if clashing:
        game.session.tell(Message("Left out, as they clash: {cards}.", cards=listed(clashing)))
    elif unread:
        game.session.tell(reader.unread_words(len(review.counted), unread))


def _leave_for_pad(game: OpenGargon, player: int | None) -> None:
    game.view.set_photo(player, None)
    game.go("" if game.table.stage is Stage.SCORING else "cards")
