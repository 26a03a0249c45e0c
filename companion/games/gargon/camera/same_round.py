"""Whether two photos show one round, and what the later adds to it.

`seen_before` are the cards in a watching camera's previous read, and None for any other photo.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import compress

from companion.games.gargon.camera.round_photo import Lying
from companion.games.gargon.cards import Card
from companion.games.gargon.round_draft import Entered, RoundDraft
from companion.games.gargon.table import Table


class Likeness(Enum):
    SAME = auto()  # or a part of it
    MORE = auto()  # cards have been turned up since
    READ_OTHERWISE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Known:
    """A round's cards."""

    cards: Sequence[Card]
    as_read: Sequence[Card] = ()  # before any correction
    doubts: Sequence[Card] = ()


def _are_alike(card: Card, other: Card) -> bool:
    """A misread has the colour or the value wrong, and hardly ever both."""
    return card.colour == other.colour or card.value == other.value


def likeness(
    table: Table, seen: Sequence[Lying], known: Known, seen_before: Sequence[Card] | None
) -> Likeness:
    def may_lie(card: Card) -> bool:
        return seen_before is None or card in seen_before

    lying = [one for one in seen if not one.likely_miss]
    # A zero or a misread is no proof, and counts only while it has not left the table.
    has_proof = any(one.card.value and one.card in known.cards for one in lying)
    either = (Counter(known.cards) | Counter(known.as_read)).elements()
    absent, again, new = [card for card in either if has_proof or may_lie(card)], 0, []
    for one in lying:
        if one.card in absent:
            absent.remove(one.card)
            again += 1
        elif table.copies_left(one.card) > 0:
            new.append(one)
    if again and all(one.doubtful for one in new) and again + len(new) <= len(known.cards):
        return Likeness.SAME
    for card in (c for c in absent if may_lie(c) and (has_proof or c in known.doubts)):
        if misread := next((one for one in new if _are_alike(one.card, card)), None):
            new.remove(misread)
            again += 1
    if again and 3 * again >= 2 * min(len(known.cards), len(known.as_read or known.cards)):
        return Likeness.MORE if new else Likeness.READ_OTHERWISE
    return Likeness.SAME if again and not new else Likeness.OTHER


def with_leftovers(
    seen: Sequence[Lying], earlier: Sequence[Card], seen_before: Sequence[Card] | None
) -> list[Lying]:
    """A zero like one of the `earlier` round may be that one. It is, if it never left the table."""
    return [
        one
        if one.card.value or one.card not in earlier
        else replace(one, doubtful=True, runners_up=())
        if seen_before is None
        else replace(one, is_leftover=one.card in seen_before)
        for one in seen
    ]


def go_on_with(draft: RoundDraft, reads: Sequence[Card], newer: RoundDraft) -> None:
    """The draft takes a newer photo's cards, and keeps what was corrected in its own `reads`."""
    assert draft.photo and newer.photo
    unmatched, lost = list(newer.cards), []

    def take(options: Sequence[Card]) -> Entered | None:
        found = next((one for one in unmatched if one.card in options), None)
        if found:
            unmatched.remove(found)
        return found

    is_laid = [one.player is not None or one.card not in draft.photo.removed for one in draft.cards]
    for old in compress(draft.cards, is_laid):
        if new := take([old.card, *([] if old.read is None else [reads[old.read]])]):
            _keep(old, new, old.card, doubtful=old.doubtful and new.doubtful)
        else:
            lost.append(old)
    for card in draft.photo.removed:
        if new := take([card]):
            newer.cards.remove(new)
    for old in lost:
        alike = (one for one in unmatched if _are_alike(one.card, old.card))
        if new := take([one.card for one in alike if old.player in (None, one.player)]):
            is_corrected = old.read is None or reads[old.read] != old.card
            card = new.card if old.doubtful else old.card
            _keep(old, new, card, doubtful=new.doubtful if old.doubtful else not is_corrected)
        elif old.player is not None:
            newer.cards.append(replace(old, read=None, lay=None))
    newer.photo.removed = draft.photo.removed
    draft.cards, draft.photo, draft.fans = newer.cards, newer.photo, newer.fans or draft.fans


def _keep(old: Entered, new: Entered, card: Card, *, doubtful: bool) -> None:
    new.card, new.doubtful = card, doubtful
    if old.lay is None:  # a player has said whose it is
        new.player, new.lay = old.player, None
