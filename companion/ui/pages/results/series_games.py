"""Putting games into a series, and taking them out."""

from companion.games.messages import Joined, Message
from companion.games.words import who_wins
from companion.storage.matches import Missing
from companion.storage.played import Played
from companion.ui.kit.actions import Do
from companion.ui.kit.blocks import note
from companion.ui.kit.buttons import switch
from companion.ui.kit.frame import Sheet
from companion.ui.shell.session import Session

EACH_WAY = 2  # games offered before the series, and after it
MOST_GAMES = 40


def show(session: Session, match_id: str) -> None:
    session.open(Do(_sheet, session, match_id))


def _sheet(session: Session, match_id: str) -> Sheet | None:
    store = session.store
    try:
        series = store.series.around(match_id)
    except Missing:  # deleted in another window
        return None
    members = [game.id for game in series.games] if series else [match_id]
    games = store.history.around(members[-MOST_GAMES:], EACH_WAY)
    switches = [
        switch(
            _outcome(game),
            Joined(" · ", [game.when, game.place or None]),
            game.id in members,
            Do(_toggle, session, game.id, members, match_id),
        )
        for game in games
    ]
    hint = (
        Message("Games that are switched on are added up together.")
        if len(games) > 1
        else Message("There is no other game to group it with yet.")
    )
    return Sheet(Message("Games in the series"), [note(hint), *(switches if games[1:] else ())])


def _outcome(game: Played) -> Message:
    return who_wins(game.winners) if game.winners else game.progress or Message("Not finished")


def _toggle(session: Session, match_id: str, members: list[str], shown_for: str) -> None:
    if match_id not in members:
        session.store.series.join(match_id, shown_for)
    elif others := [other for other in members if other != match_id]:
        session.store.series.leave(match_id)
        if match_id == shown_for:
            show(session, others[0])
    else:
        session.tell(Message("Switch on the games that belong with this one."))
