"""Choosing between the versions of a game that two devices took different ways."""

import flet as ft

from companion.games.logged import score_of
from companion.games.match import AnyMatch
from companion.games.messages import Joined, Message, Plural, listed
from companion.games.words import who_wins
from companion.language import formats
from companion.storage.two_versions import Offered
from companion.ui.kit import theme
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import OptionalControl, column, heading, note, panel, row, strong, text
from companion.ui.kit.buttons import button, link
from companion.ui.kit.frame import Frame
from companion.ui.shell.session import Session

ENTRIES_SHOWN = 5


def offer(session: Session) -> OptionalControl:
    if not (waiting := len(session.store.two_versions.games())):
        return None
    return link(
        ft.Icons.CALL_SPLIT,
        Message("Choose between versions"),
        Plural("{n} game went two ways.", "{n} games went two ways.", waiting),
        Do(session.go, "/settings/versions"),
    )


def page(session: Session) -> Frame:
    """One game at a time, as each takes a replay of every version."""
    title, waiting = Message("Two versions"), session.store.two_versions.games()
    if not waiting:
        return Frame(title, [note(Message("Every game has one version."), centred=True)])
    offers = session.store.two_versions.offered(waiting[0])
    matches = [one.match for one in offers if one.match]
    body: list[OptionalControl] = [
        heading(Joined(", ", [match.rules.title, formats.day(match.started)]))
        for match in matches[:1]
    ]
    body += [
        note(
            Message(
                "This game was changed on two devices. Keep the version that is right. "
                "The other goes to Recently deleted."
            )
        ),
        *(
            _version(number, one, matches, Do(_keep, session, waiting[0], one.fingerprint))
            for number, one in enumerate(offers, 1)
        ),
    ]
    if more := len(waiting) - 1:
        body.append(note(Plural("{n} more game is waiting.", "{n} more games are waiting.", more)))
    return Frame(title, body, scene=waiting[0])


def _version(number: int, offer: Offered, matches: list[AnyMatch], keep: Do) -> ft.Control:
    name = Message("Version {number}", number=number)
    changed = Message("changed {when}", when=formats.day_and_time(offer.played))
    head = note(Joined(" · ", [name, changed, Message("counts for now") if number == 1 else None]))
    if offer.match is None:
        return panel(column(head, strong(Message("This game cannot be opened"))))
    label = Message("Keep version {number}", number=number)
    return panel(
        column(
            head,
            *_outcome(offer.match),
            *_differences(offer.match, matches),
            row(button(label, keep, theme.SOFT)),
            gap=6,
        )
    )


def _outcome(match: AnyMatch) -> list[ft.Control]:
    result = match.result
    if result is None:
        return [strong(match.rules.progress(match.state).message), text(listed(match.names), 13.5)]
    scores = (
        Joined(" ", [result.names[s], score_of(match, result.placings[s])]) for s in result.order
    )
    return [strong(who_wins(result.winners)), text(Joined(" · ", scores), 13.5)]


def _differences(match: AnyMatch, matches: list[AnyMatch]) -> list[ft.Control]:
    others = [{e.id: e.event for e in other.entries} for other in matches if other is not match]
    own = [
        index
        for index, entry in enumerate(match.entries)
        if any(other.get(entry.id) != entry.event for other in others)
    ]
    if not own:
        return [note(Message("It has no entry that the other lacks."))] if others else []
    lines = [text(match.label(index), 14) for index in own[:ENTRIES_SHOWN]]
    more = len(own) - ENTRIES_SHOWN
    rest = [note(Plural("And {n} more.", "And {n} more.", more))] if more > 0 else []
    return [note(Message("Only in this version:")), *lines, *rest]


def _keep(session: Session, match_id: str, fingerprint: str) -> None:
    session.store.two_versions.choose(match_id, fingerprint)
    if not session.store.two_versions.games():
        session.go("/settings")
    session.tell(Message("That version is kept. The other is under Recently deleted."))
