"""Short games, for tests of what is stored."""

from companion.games.gargon import RULES, Amulets, Card, Setup, events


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
