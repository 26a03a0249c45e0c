"""Meeting the owner's deck: one photo of a card of each value, checked and then learnt."""

from dataclasses import dataclass, replace

from companion import reader
from companion.games.gargon import Amulets, Card, Colour
from companion.games.gargon.amulet_table import WITH_AMULETS
from companion.games.messages import Message
from companion.games.rules import Refused
from companion.reader import CardInPhoto, ReaderPreferences
from companion.ui.camera.capture import NOT_USED, Capture
from companion.ui.gargon.amulets import deck
from companion.ui.gargon.photo import lessons
from companion.ui.kit.actions import Do
from companion.ui.shell.session import Session


@dataclass(eq=False)
class DeckCard:
    seen: CardInPhoto
    card: Card
    amulets: int | None  # None if they are unclear
    doubtful: bool
    answered: bool = False

    def recolour(self, colour: Colour) -> None:
        self.card, self.doubtful = replace(self.card, colour=colour), False

    def count(self, amulets: int) -> None:
        self.amulets, self.answered = amulets, True


class Meeting:
    def __init__(self, session: Session, leave: Do) -> None:
        self.session, self.leave = session, leave
        self.capture = Capture(session, self._read)
        earlier = session.view.games_own
        # By value. They wait while another screen is visited.
        self.cards: list[DeckCard] = earlier.cards if isinstance(earlier, Meeting) else []

    @staticmethod
    def of(session: Session) -> "Meeting":
        assert isinstance(session.view.games_own, Meeting)
        return session.view.games_own

    def step_back(self) -> bool:
        if self.cards:
            self.retake()
        else:
            self.leave()
        return True

    def retake(self) -> None:
        self.cards = []
        self.session.close()

    @property
    def uncounted(self) -> list[DeckCard]:
        """Those whose amulets are unclear, or not as in the owner's table."""
        owners = deck.owners(self.session)
        return [
            one
            for one in self.cards
            if one.amulets is None
            or not (one.answered or owners.sure_of(one.card.value) in (None, one.amulets))
        ]

    @property
    def missing_colours(self) -> list[Colour]:
        return [colour for colour in Colour if all(c.card.colour != colour for c in self.cards)]

    async def _read(self, photo: "reader.Photo") -> None:
        session, address = self.session, self.session.address
        scan = await session.platform.run_blocking(reader.scan_deck, photo)
        if session.address != address or session.view.games_own is not self:
            raise Refused(NOT_USED)
        self.cards = [DeckCard(s, s.card, _count(s), s.doubtful) for s in scan.cards]

    async def learn(self) -> None:
        session, cards = self.session, self.cards
        taught = lessons.of_photo(((one.seen, one.card) for one in cards), photo=-1)
        await session.platform.run_blocking(reader.check_colours, taught)
        if cards is not self.cards or not cards or session.view.games_own is not self:
            return  # it was learnt by an earlier tap, or left meanwhile
        met = ReaderPreferences(deck=taught)
        undo = Do(_put_back, session, lessons.learnt(session), met, deck.owners(session))
        counts = {one.card.value: one.amulets or 0 for one in cards}
        amulets = deck.owners(session).with_checked({v: counts[v] for v in WITH_AMULETS})
        session.store.preferences.write(met)
        deck.store(session, amulets)
        self.cards = []
        self.leave()
        session.tell(Message("The camera knows your deck and its amulets."), Message("Undo"), undo)


def _count(seen: CardInPhoto) -> int | None:
    return (seen.amulets or None) if seen.card.value in WITH_AMULETS else 0


def _put_back(
    session: Session, known: ReaderPreferences, met: ReaderPreferences, amulets: Amulets
) -> None:
    lessons.put_back(session, known, met)
    deck.store(session, amulets)
