"""Short games, for tests of what is stored."""

from datetime import UTC, datetime

from companion.games.gargon import RULES, Amulets, Card, Setup, events
from companion.games.logged import Outcome


def win(seat, card):
    return events.Win(seat, Card.parse(card))


def play(store, names=("Ann", "Ben", "Cleo")):
    game = store.matches.start(RULES, names, Setup(amulets=Amulets(confirmed=True))).id
    for event in (win(0, "red 2"), events.Finish()):
        store.matches.record(game, event)
    return game


def id_of(store, name):
    return store.players.find(name).id


def plays(store):
    return {record.name: record.plays for record in store.history.records()}


def send(source, target):
    return str(target.restore(source.backup()))


def swap(one, other):
    """Each restores the backup that the other made beforehand, and then they catch up."""
    files = one.backup(), other.backup()
    said = str(one.restore(files[1])), str(other.restore(files[0]))
    return "\n".join([*said, send(one, other), send(other, one)])


def log(store, winners=(), day=14, **totals):
    outcome = Outcome(() if winners else tuple(totals.values()), winners)
    when = datetime(2025, 3, day, 12, tzinfo=UTC)
    return store.matches.log_past(RULES, list(totals), outcome, when).id


def wins(store):
    return {record.name: record.wins for record in store.history.records() if record.wins}


def reseat(store, game, seat, name):
    store.matches.replace_player(game, seat, store.players.called(name))
