"""What a photo is: a new round, more of one that is known, or nothing new."""

from companion.games.gargon import Card, recorded
from companion.games.gargon.camera import round_photo, same_round
from companion.games.gargon.camera.same_round import Known, Likeness, likeness
from companion.games.gargon.recorded import RecordedRound
from companion.games.gargon.round_draft import RoundDraft
from companion.games.messages import Message
from companion.reader import Scan
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.rounds import drafts, seating
from companion.ui.gargon.view import Noticed
from companion.ui.kit.actions import Do


def _cards(scan: Scan | None) -> list[Card]:
    return [one.card for one in scan.cards] if scan else []


def _in_record(
    game: OpenGargon, scan: Scan, noticed: Noticed | None
) -> tuple[Likeness, RecordedRound | None]:
    """Only the latest round can still lie on the table, so only that is corrected by a photo."""
    seen, before = seating.lying(scan), noticed.seen_before if noticed else None
    for age, round in enumerate(recorded.fought(game.match)):
        known = Known(round.cards, game.view.as_read.get(round.id, []))
        like = likeness(game.table, seen, known, [] if age else before)
        if like is Likeness.SAME or (like is not Likeness.OTHER and not age):
            return like, round
    return Likeness.OTHER, None


def open_round(game: OpenGargon, scan: Scan, noticed: Noticed | None = None) -> bool:
    """In place of the draft that is shown, if any. False if its round is recorded already."""
    shown, view = game.view.round, game.view
    replaces = drafts.replaced(game, shown) if shown else None
    if not view.other_round:
        replaces = recorded.begun(game.match)
    if not replaces:
        like, round = _in_record(game, scan, noticed)
        if like is Likeness.SAME or (noticed and like is Likeness.READ_OTHERWISE):
            return False
        if round and not (shown and shown.forgotten):
            words = Message("This is the previous round again, with other cards.")
            game.session.tell(words, Message("It is a new round"), Do(as_new_round, game, scan))
            replaces = round
    table = game.match.state_before(replaces.indexes[0]) if replaces else game.table
    latest = None if replaces else next(recorded.fought(game.match), None)
    earlier = [*latest.cards, *view.as_read.get(latest.id, [])] if latest else []
    seen = same_round.with_leftovers(
        seating.lying(scan), earlier, noticed.seen_before if noticed else None
    )
    draft = round_photo.drafted(table, seen)
    if not draft.cards:
        return False
    seating.place(game, table, scan, draft, near=shown, unmoved=bool(noticed and view.propped))
    draft.forgotten = shown.forgotten if shown else 0
    if replaces:
        was = RoundDraft.of(replaces.event)
        draft.rulings, draft.draws, draft.same_zeros = was.rulings, was.draws, was.same_zeros
        draft.last, draft.forgotten = was.last, was.forgotten
        drafts.in_place_of(game, replaces, draft)
    drafts.show(game, draft)
    return True


def as_new_round(game: OpenGargon, scan: Scan) -> None:
    """The table says so, so no card is left out."""
    other = game.view.other_round
    draft = round_photo.drafted(game.table, seating.lying(scan), as_read=True)
    seating.place(game, game.table, scan, draft)
    if other and other.entry:
        game.view.other_round = None
    elif other:
        draft.forgotten = other.forgotten
    drafts.show(game, draft)


def notice(game: OpenGargon, scan: Scan, seen_before: list[Card] | None) -> None:
    """The camera has seen cards by itself. They wait until the screen is free for them."""
    queue, new, like = game.view.noticed, game.scans.add(scan), Likeness.OTHER
    if queue and (last := game.scans.get(queue[-1].scan)):
        known = Known(_cards(last), doubts=[one.card for one in last.cards if one.doubtful])
        like = likeness(game.table, seating.lying(scan), known, seen_before)
    if like is Likeness.OTHER:
        queue.append(Noticed(new, seen_before))
    elif like is Likeness.MORE:
        queue[-1] = Noticed(new, queue[-1].seen_before)


def keep_up(game: OpenGargon) -> None:
    queue = game.view.noticed
    if game.is_over:
        queue.clear()
    is_free = game.screen in ("", "round", "photo-round") and not game.session.sheet
    while queue and is_free and _is_dealt_with(game, queue[0]):
        del queue[0]


def _is_dealt_with(game: OpenGargon, noticed: Noticed) -> bool:
    scan, draft = game.scans.get(noticed.scan), game.view.round
    if scan is None:
        return True
    is_wanted = not game.view.other_round or game.screen == "photo-round"
    if draft is None or (is_wanted and not draft.cards):
        open_round(game, scan, noticed)
        return True
    before, table = (
        game.scans.get(draft.photo.scan) if draft.photo else None,
        drafts.table_before(game, draft),
    )
    doubts = [one.card for one in draft.cards if one.doubtful]
    known = Known([one.card for one in draft.cards], _cards(before), doubts)
    like = likeness(table, seen := seating.lying(scan), known, noticed.seen_before)
    if like is Likeness.OTHER:
        return not any(game.table.copies_left(card) > 0 for card in _cards(scan))
    if like is not Likeness.SAME and before and draft.photo:
        if draft.due is not None:  # a card is being changed
            return False
        newer = round_photo.drafted(
            table, same_round.with_leftovers(seen, draft.photo.left_out, draft.photo.left_out)
        )
        seating.place(game, table, scan, newer, near=draft, unmoved=True)
        same_round.go_on_with(draft, [one.card for one in before.reads], newer)
        game.go("round")
    return True
