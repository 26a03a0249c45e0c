"""From the cards in a photo to the lays of a round."""

from cmath import exp, phase
from collections.abc import Sequence
from dataclasses import dataclass
from math import tau

from companion.games.gargon.camera import seats
from companion.games.gargon.cards import Card
from companion.games.gargon.refereeing.laying import MOST_LAID
from companion.games.gargon.round_draft import Entered, RoundDraft, RoundPhoto
from companion.games.gargon.table import Table
from companion.games.rules import Seat

ONE_LAY = 0.35  # of the way to the next seat: groups that lie closer are one player's


@dataclass(frozen=True)
class Lying:
    """A card in the photo."""

    read: int
    card: Card
    group: int
    bearing: float
    doubtful: bool = False
    runners_up: tuple[Card, ...] = ()
    likely_miss: bool = False
    is_leftover: bool = False  # known to be from an earlier round


def drafted(table: Table, seen: Sequence[Lying], *, as_read: bool = False) -> RoundDraft:
    """With nobody named yet. Unless `as_read`, cards of earlier rounds are left out."""
    groups: dict[int, list[Lying]] = {}
    for one in seen:
        if not one.likely_miss:
            groups.setdefault(one.group, []).append(one)
    photo, lays = RoundPhoto(), []
    for group in groups.values():
        old = [one for one in group if one.is_leftover or table.copies_left(one.card) <= 0]
        if not as_read and len(old) == len(group) and not all(one.doubtful for one in old):
            photo.left_out += [one.card for one in group]
        else:
            lays += _split(group)
    lays = _with_misses(_joined(lays, len(table.names)), seen, len(table.names))
    photo.lays = [_bearing(lay) for lay in lays]
    draft = RoundDraft(photo=photo)
    # The sure reads choose first.
    numbered = ((n, one) for n, lay in enumerate(lays) for one in lay)
    for n, one in sorted(numbered, key=lambda pair: pair[1].doubtful or pair[1].likely_miss):
        taken = [entered.card for entered in draft.cards]
        options = (one.card, *one.runners_up) if one.doubtful else (one.card,)
        card = next((c for c in options if table.copies_left(c) > taken.count(c)), one.card)
        draft.cards.append(Entered(card, None, one.doubtful or one.likely_miss, one.read, n))
    return draft


def _bearing(lay: Sequence[Lying]) -> float:
    return phase(sum(exp(1j * tau * one.bearing) for one in lay)) / tau % 1


def _split(group: list[Lying]) -> list[list[Lying]]:
    """Two players' cards may touch."""
    if len(group) <= MOST_LAID:
        return [group]
    middle = _bearing(group)
    group = sorted(group, key=lambda one: seats.between(middle, one.bearing))
    return _split(group[: len(group) // 2]) + _split(group[len(group) // 2 :])


def _joined(lays: list[list[Lying]], players: int) -> list[list[Lying]]:
    """One player's may lie apart."""
    joined: list[list[Lying]] = []
    for lay in sorted(lays, key=_bearing):
        near = (o for o in joined if _is_near(_bearing(lay), o, players))
        if other := next((o for o in near if len(o) + len(lay) <= MOST_LAID), None):
            other += lay
        else:
            joined.append(list(lay))
    return joined


def _is_near(bearing: float, lay: Sequence[Lying], players: int) -> bool:
    return abs(seats.between(bearing, _bearing(lay))) < ONE_LAY / players


def _with_misses(lays: list[list[Lying]], seen: Sequence[Lying], players: int) -> list[list[Lying]]:
    """All lay as many cards, so a likely miss beside a short lay is one of its cards."""
    size = max(map(len, lays), default=0)
    for miss in (one for one in seen if one.likely_miss):
        if short := [o for o in lays if len(o) < size and _is_near(miss.bearing, o, players)]:
            short[0].append(miss)
    return lays


def name_players(draft: RoundDraft) -> None:
    """As far as the seats and the answers so far leave no doubt."""
    photo = draft.photo
    assert photo
    laid = [n for n in range(len(photo.lays)) if photo.told.get(n, 0) is not None]
    told = {place: seat for place, n in enumerate(laid) if (seat := photo.told.get(n)) is not None}
    found = None
    if photo.aim is not seats.Aim.UNKNOWN and not photo.asks_all:
        found = seats.owners([photo.lays[n] for n in laid], photo.seats, told)
    owners = dict(zip(laid, found, strict=True)) if found else photo.told
    for one in draft.cards:
        if one.lay is not None:
            one.player = owners.get(one.lay)


def asked(draft: RoundDraft) -> int | None:
    """The lay whose player has to be asked for: the nearest to the camera."""
    told = draft.photo.told if draft.photo else {}
    return _nearest(draft, [o.lay for o in draft.cards if o.player is None and o.lay not in told])


def _nearest(draft: RoundDraft, lays: Sequence[int | None]) -> int | None:
    """From there on clockwise."""
    bearings = draft.photo.lays if draft.photo else []
    return min(
        (n for n in lays if n is not None), key=lambda n: (bearings[n] + 0.1) % 1, default=None
    )


def tell(draft: RoundDraft, players: int, lay: int, player: Seat | None) -> None:
    """None for cards that were not laid."""
    photo = draft.photo
    assert photo
    if player is not None and all(seat is None for seat in photo.told.values()):
        photo.seats = seats.around(photo.seats, players, player, photo.lays[lay])
        photo.aim = seats.Aim.KNOWN
    # The same name twice is one lay that lies apart, and then nothing follows from the seats.
    photo.asks_all |= player is not None and player in photo.told.values()
    photo.told[lay] = player
    photo.removed += [one.card for one in draft.cards if one.lay == lay and player is None]
    name_players(draft)


def nearest(draft: RoundDraft) -> list[Entered]:
    """The cards of the lay that is nearest to the camera."""
    lay = _nearest(draft, [one.lay for one in draft.cards if one.player is not None])
    return [one for one in draft.cards if lay is not None and one.lay == lay]


def ask_first(draft: RoundDraft) -> None:
    """The phone has moved, and the players have not."""
    assert draft.photo
    draft.photo.told, draft.photo.aim = {}, seats.Aim.UNKNOWN
    name_players(draft)


def ask_again(draft: RoundDraft) -> None:
    assert draft.photo
    draft.photo.told, draft.photo.asks_all = {}, True
    name_players(draft)


def viewpoint(draft: RoundDraft, device: str) -> seats.Viewpoint | None:
    """What a confirmed photo says about who sits where."""
    photo = draft.photo
    if photo is None or photo.aim is seats.Aim.UNKNOWN:
        return None
    lays = {
        one.player: photo.lays[one.lay]
        for one in draft.cards
        if one.player is not None and one.lay is not None
    }
    return seats.Viewpoint(
        device, seats.learnt(photo.seats, lays, in_order=not photo.asks_all), photo.fans
    )
