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
    amulets: int | None  # None until it has been asked, if the count is unclear or surprising
    doubtful: bool

    def recolour(self, colour: Colour) -> None:
        self.card, self.doubtful = replace(self.card, colour=colour), False


class Meeting:
    def __init__(self, session: Session, leave: Do) -> None:
        self.session, self.leave = session, leave
        self.capture = Capture(session, self._read)
        self.cards: list[DeckCard] = []  # by value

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
        return [one for one in self.cards if one.amulets is None]

    @property
    def missing_colours(self) -> list[Colour]:
        return [colour for colour in Colour if all(c.card.colour != colour for c in self.cards)]

    async def _read(self, photo: "reader.Photo") -> None:
        session, address = self.session, self.session.address
        scan = await session.platform.run_blocking(reader.scan_deck, photo)
        if session.address != address or session.view.games_own is not self:
            raise Refused(NOT_USED)
        owners = deck.owners(session)
        self.cards = [DeckCard(s, s.card, _count(s, owners), s.doubtful) for s in scan.cards]

    async def learn(self) -> None:
        session, cards = self.session, self.cards
        taught = lessons.of_photo(((one.seen, one.card) for one in cards), photo=-1)
        await session.platform.run_blocking(reader.check_colours, taught)
        if cards is not self.cards or not cards or session.view.games_own is not self:
            return  # it was learnt by an earlier tap, or left meanwhile
        undo = Do(_store, session, lessons.learnt(session), deck.owners(session))
        counts = {one.card.value: one.amulets or 0 for one in cards}
        amulets = deck.owners(session).with_checked({v: counts[v] for v in WITH_AMULETS})
        _store(session, ReaderPreferences(deck=taught), amulets)
        self.cards = []
        self.leave()
        session.tell(Message("The camera knows your deck and its amulets."), Message("Undo"), undo)


def _count(seen: CardInPhoto, owners: Amulets) -> int | None:
    value = seen.card.value
    if value not in WITH_AMULETS:
        return 0
    return seen.amulets if seen.amulets and owners.sure_of(value) in (None, seen.amulets) else None


def _store(session: Session, learnt: ReaderPreferences, amulets: Amulets) -> None:
    session.store.preferences.write(learnt)
    deck.store(session, amulets)
