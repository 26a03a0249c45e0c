"""What a photo is: a new round, more of one that is known, or nothing new."""

from collections.abc import Sequence

from companion.games.gargon import Card, Stage, Table
from companion.games.gargon.camera import round_photo
from companion.games.gargon.camera.round_photo import Likeness
from companion.games.gargon.round_draft import RoundDraft
from companion.games.messages import Message
from companion.reader import Scan
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.rounds import drafts, seating
from companion.ui.gargon.view import Noticed
from companion.ui.kit.actions import Do


def _cards(scan: Scan | None) -> list[Card]:
    return [one.card for one in scan.cards] if scan else []


def _likeness(
    table: Table,
    scan: Scan,
    cards: Sequence[Card],
    as_read: Sequence[Card],
    noticed: Noticed | None,
) -> Likeness:
    cleared = bool(noticed and noticed.after_bare_table)
    return round_photo.likeness(table, seating.lying(scan), cards, as_read, cleared=cleared)


def open_round(game: OpenGargon, scan: Scan, noticed: Noticed | None = None) -> bool:
    """In place of the draft that is shown, if any. False if its round is recorded already."""
    shown, view = game.view.round, game.view
    replaces = drafts.span(game, shown.entry) if shown else []
    if not (replaces or view.other_round):
        replaces = drafts.being_refereed(game)
    for age, indexes in enumerate([] if replaces else drafts.recorded_rounds(game)):
        cards = [one.card for one in drafts.as_recorded(game, indexes).cards]
        as_read = view.as_read.get(game.match.entries[indexes[0]].id, [])
        # A zero of an older round has long left the table.
        if age and not any(card.value and card in cards for card in _cards(scan)):
            continue
        like = _likeness(game.table, scan, cards, as_read, noticed)
        if like is Likeness.SAME or (noticed and not age and like is Likeness.READ_OTHERWISE):
            return False
        if like is not Likeness.OTHER and not age and not (shown and shown.forgotten):
            words = Message("This is the previous round again, with other cards.")
            game.session.tell(words, Message("It is a new round"), Do(as_new_round, game, scan))
            replaces = indexes
            break
    table = game.match.state_before(replaces[0]) if replaces else game.table
    draft = seating.drafted(game, table, scan, near=shown, unmoved=bool(noticed and view.propped))
    if not draft.cards:
        return False
    draft.forgotten = shown.forgotten if shown else 0
    if replaces:
        was = RoundDraft.of(drafts.as_recorded(game, replaces))
        draft.rulings, draft.draws, draft.same_zeros = was.rulings, was.draws, was.same_zeros
        draft.last, draft.forgotten = was.last, was.forgotten
        drafts.in_place_of(game, replaces, draft)
    drafts.show(game, draft)
    return True


def as_new_round(game: OpenGargon, scan: Scan) -> None:
    """The table says so, so no card is left out."""
    other = game.view.other_round
    draft = seating.drafted(game, game.table, scan, as_read=True)
    if other and other.entry:
        game.view.other_round = None
    elif other:
        draft.forgotten = other.forgotten
    drafts.show(game, draft)


def notice(game: OpenGargon, scan: Scan, *, after_bare_table: bool) -> None:
    """The camera has seen cards by itself. They wait until the screen is free for them."""
    queue, new = game.view.noticed, Noticed(game.scans.add(scan), after_bare_table)
    like = Likeness.OTHER
    if queue and (last := _cards(game.scans.get(queue[-1].scan))):
        like = _likeness(game.table, scan, last, (), new)
    if like is Likeness.OTHER:
        queue.append(new)
    elif like is Likeness.MORE:
        queue[-1] = Noticed(new.scan, queue[-1].after_bare_table)


def keep_up(game: OpenGargon) -> None:
    queue = game.view.noticed
    if game.table.stage is not Stage.PLAYING:
        queue.clear()
    is_free = game.screen in ("", "round", "photo-round") and not game.session.sheet
    while queue and is_free and _is_dealt_with(game, queue[0]):
        del queue[0]


def _is_dealt_with(game: OpenGargon, noticed: Noticed) -> bool:
    scan, draft = game.scans.get(noticed.scan), game.view.round
    if scan is None:
        return True
    if draft is None or not (draft.cards or (draft.entry and game.screen == "round")):
        open_round(game, scan, noticed)
        return True
    before = game.scans.get(draft.photo.scan) if draft.photo else None
    table, cards = drafts.table_before(game, draft), [one.card for one in draft.cards]
    like = _likeness(table, scan, cards, _cards(before), noticed)
    if like is Likeness.OTHER:
        return not any(game.table.copies_left(card) > 0 for card in _cards(scan))
    if like is Likeness.MORE and before:
        if draft.due is not None:  # a card is being changed
            return False
        fuller = seating.drafted(game, table, scan, near=draft, unmoved=True)
        round_photo.go_on_with(draft, [one.card for one in (*before.cards, *before.maybe)], fuller)
        game.go("round")
    return True
