"""The camera and its photos, for as long as the photo screen is open."""

from companion import reader
from companion.games.gargon import Card, Colour, counting
from companion.games.gargon.camera import photos, table_photo
from companion.games.gargon.camera.review import PileOwner, Read, Review
from companion.games.messages import Joined, Message
from companion.games.rules import Refused
from companion.ui.camera.capture import NOT_USED, Capture
from companion.ui.gargon.amulets import deck
from companion.ui.gargon.open_gargon import OpenGargon
from companion.ui.gargon.photo import lessons
from companion.ui.gargon.photo.geometry import Spot
from companion.ui.gargon.view import PhotoDraft

TABLE_PHOTO = 0  # its number in the review of a whole table; later ones are close-ups
LARGEST_PILE = 35  # more cards than this in one group are several players', lying close
MAY_ALL_BE_WHITE = 3  # cards


class PhotoSession:
    """All that has to outlast the screen is in the stored `draft`."""

    def __init__(self, game: OpenGargon, player: int | None) -> None:
        self.game = game
        self.player = player  # None for the whole table
        self.capture = Capture(game.session, self._read)
        self.learnt = lessons.learnt(game.session)
        self.cropped = True
        self.recolour: tuple[Colour, list[Read]] | None = None  # an offer
        self.was_counted = self._is_counted

    @staticmethod
    def of(game: OpenGargon) -> "PhotoSession | None":
        return game.photo_session if isinstance(game.photo_session, PhotoSession) else None

    @property
    def whole_table(self) -> bool:
        return self.player is None

    @property
    def _is_counted(self) -> bool:
        seats = self.game.match.seats if self.player is None else [self.player]
        return not any(counting.to_count(self.game.table, seat) for seat in seats)

    @property
    def was_overtaken(self) -> bool:
        """Other phones have counted all that the camera was opened for."""
        return self._is_counted and not (self.was_counted or self.draft)

    @property
    def draft(self) -> PhotoDraft | None:
        view = self.game.view
        return view.table_photo if self.whole_table else view.photo(self.player)

    @property
    def scans(self) -> dict[int, reader.Scan]:
        """By the photo's number in the review."""
        ids = self.draft.scans.items() if self.draft else ()
        return {number: scan for number, key in ids if (scan := self.game.scans.get(key))}

    @property
    def tapped(self) -> dict[int, Spot]:
        return self.draft.tapped if self.draft else {}

    @property
    def retaken(self) -> dict[int, list[Spot]]:
        return self.draft.retaken if self.draft else {}

    @property
    def pile(self) -> int | None:
        return self.draft.pile if self.draft else None

    def keep(self, draft: PhotoDraft | None) -> None:
        if self.whole_table:
            self.game.view.table_photo = draft
        else:
            self.game.view.set_photo(self.player, draft)

    def turn_to(self, player: int | None) -> None:
        """The same photos, as this player's pile or, for None, as the whole table."""
        self.player = player
        self.game.view.whole_table = player is None
        self.was_counted = self._is_counted
        self.game.view.choose(player)

    @property
    def players(self) -> set[int]:
        """Whose piles the photos replace."""
        if self.player is not None:
            return {self.player}
        draft = self.draft
        if draft is None or table_photo.unnamed(draft.review):
            return set(self.game.match.seats)
        return table_photo.players(draft.review)

    @property
    def may_meet_deck(self) -> bool:
        return self.game.session.client.is_host and not self.learnt.deck

    def is_unread(self, read: Read) -> bool:
        """Whether it is surely a card, and nobody has said yet which."""
        scan = self.scans.get(read.photo)
        return bool(read.offered and scan and read.index < len(scan.cards) + scan.unread)

    def spare(self, card: Card) -> int:
        taken = self.draft.removals if self.draft else ()
        return photos.spare(self.game.table, self.players, card, taken)

    def seen(self, read: Read) -> reader.CardInPhoto | None:
        """None for a card that was added by hand, and where the photo is gone."""
        scan = self.scans.get(read.photo)
        return scan.reads[read.index] if scan else None

    def spot(self, read: Read) -> Spot | None:
        if seen := self.seen(read):
            return Spot.of(read.photo, seen.place, seen.size, self.scans[read.photo].aspect)
        spot = self.tapped.get(read.number)
        return spot if spot and spot.photo in self.scans else None

    def look_at(self, pile: int | None) -> None:
        if draft := self.draft:
            draft.pile = pile

    def toggle_crop(self) -> None:
        self.cropped = not self.cropped

    def take_another(self, *, replacing: bool) -> None:
        """A photo that is retaken stays until the new one has been read."""
        if draft := self.draft:
            draft.adding, draft.replacing = True, replacing
        self.game.session.close()

    def back_to_review(self) -> None:
        if draft := self.draft:
            draft.adding = draft.replacing = False

    def step_back(self) -> bool:
        """Within the review."""
        if self.draft and self.draft.adding:
            self.back_to_review()
        elif self.pile is not None:
            self.look_at(None)
        else:
            return False
        return True

    def begin_table(self, scan: reader.Scan) -> None:
        """Starts the review again from one photo of everyone's cards."""
        self.keep(None)
        self.recolour = None
        piles = sorted({card.pile for card in scan.cards})
        review = Review(owners=[PileOwner(n, in_middle=n == scan.in_middle) for n in piles])
        review.add_photo(_reads(scan, None), self.spare)
        self.keep(PhotoDraft(None, review, scans={TABLE_PHOTO: self.game.scans.add(scan)}))

    async def _read(self, photo: "reader.Photo") -> None:
        game, session = self.game, self.game.session
        amulets = deck.sure_counts(game)
        # Those who have counted on their own may have left their piles out.
        everyone = self.whole_table and self.pile is None and not game.table.counted
        players = len(game.match.seats) if everyone else None
        taught = lessons.learnt(session).all
        scan = await session.platform.run_blocking(reader.scan, photo, taught, amulets, players)
        if not self._still_wanted():
            raise Refused(NOT_USED)
        flaw = reader.flaw_words(scan.flaw) if scan.flaw else None
        if flaw and scan.flaw == "colourless" and len(scan.cards) > MAY_ALL_BE_WHITE:
            raise Refused(flaw)
        if not scan.cards:
            advice = flaw or Message(
                "Lay them face up with a corner of each showing, and try again."
            )
            raise Refused(Joined(" ", [Message("No cards were found."), advice]))
        one_pile = len({card.pile for card in scan.cards}) == 1 and len(scan.cards) <= LARGEST_PILE
        if self.whole_table and one_pile and not self.draft and not game.view.photo(game.player):
            self.turn_to(game.player)
        if self.whole_table and self.pile is None:
            self.begin_table(scan)
        else:
            self._add(scan)
        if self.player is not None and game.photo_session is self:
            game.view.choose(self.player)
        self.back_to_review()
        game.save()
        if flaw:
            session.tell(Joined(" ", [flaw, Message("Check the cards with care.")]))

    def _still_wanted(self) -> bool:
        """While a photo is read, Back may be tapped."""
        return self.game.session.game is self.game and (not self.draft or self.draft.adding)

    def _add(self, scan: reader.Scan) -> None:
        draft, self.recolour = self.draft or PhotoDraft(self.player), None
        review = draft.review
        if draft.replacing and self.pile is not None:
            spots = (self.spot(read) for read in review.reads if read.pile == self.pile)
            on_table = [spot for spot in spots if spot and spot.photo == TABLE_PHOTO]
            self.retaken.setdefault(self.pile, []).extend(on_table)
            review.drop_pile(self.pile)
        elif draft.replacing and review.photos:
            review.drop_last_photo()
            for read in list(review.reads):
                if (spot := self.tapped.get(read.number)) and spot.photo == review.photos:
                    review.remove(read)
        draft.scans[review.photos] = self.game.scans.add(scan)
        review.add_photo(_reads(scan, self.pile or 0), self.spare)
        self.keep(draft)


def _reads(scan: reader.Scan, pile: int | None) -> list[Read]:
    """All in one `pile`, or as the reader grouped them."""
    return [
        Read(
            seen.card,
            (seen.card, *seen.runners_up),
            seen.confidence,
            seen.doubtful,
            offered=index >= len(scan.cards),
            pile=seen.pile if pile is None else pile,
        )
        for index, seen in enumerate(scan.reads)
    ]
