"""Events in words, for undo labels and the log."""

from dataclasses import dataclass, replace

from companion.games.gigamon import events as e
from companion.games.gigamon.elemons import Effect
from companion.games.gigamon.play import answer_matters, apply
from companion.games.gigamon.table import Table
from companion.games.messages import Message, Plural, listed


@dataclass(frozen=True)
class TilesLeft:
    pile: int

    @property
    def message(self) -> Message:
        return Plural("{n} tile in the pile", "{n} tiles in the pile", self.pile)

    def __str__(self) -> str:
        return str(self.message)


def progress(table: Table) -> TilesLeft:
    return TilesLeft(table.pile)


def describe(before: Table, event: e.Event, after: Table) -> Message:
    if isinstance(event, e.Correction):
        return _correction(before.names, event)
    names = before.names
    match event:
        case e.Miss(player):
            return Message("{name} misses", name=names[player])
        case e.Pair(player, kind, partner, declined):
            name = names[player]
            if partner and partner != kind:
                return Message(
                    "{name} pairs {kind} with {partner}", name=name, kind=kind, partner=partner
                )
            no_tile = kind.effect is Effect.DRAW and not before.pile
            found = apply(before, replace(event, declined=False)) if declined else after
            skipped = not (found.firing or kind.effect is Effect.WILD)
            if before.setup.effects and (skipped or (declined and no_tile)):
                return Message(
                    "{name} finds two {kind}; its effect cannot be used", name=name, kind=kind
                )
            if declined and found.firing and answer_matters(found):
                return Message("{name} finds two {kind} and skips the effect", name=name, kind=kind)
            return Message("{name} finds two {kind}", name=name, kind=kind)
        case e.Use():
            return _use(before, event)
        case e.Decline():
            return Message("{name} skips the effect", name=names[before.turn])
        case e.Trade(player, kind):
            for giver, old, new in zip(names, before.boards, after.boards, strict=True):
                if len(new) < len(old):
                    return Message(
                        "{name} gets the {kind} Gigamon from {giver}",
                        name=names[player],
                        kind=kind,
                        giver=giver,
                    )
            return Message("{name} gets the {kind} Gigamon", name=names[player], kind=kind)
        case e.Recap():
            return Message("Taken over from another phone")
        case e.Stop():
            return Message("No pair is left, and nobody trades")


def _correction(names: tuple[str, ...], event: e.Correction) -> Message:
    match event:
        case e.FinishNow():
            return Message("The final boards are entered")
        case e.SetElemons(player, kind, count):
            return Message(
                "{name}'s {kind} are corrected to {count}",
                name=names[player],
                kind=kind,
                count=count,
            )
        case e.SetBoard(player, ()):
            return Message("{name}'s board is corrected to empty", name=names[player])
        case e.SetBoard(player, gigamons):
            return Message(
                "{name}'s board is corrected to {kinds}", name=names[player], kinds=listed(gigamons)
            )
        case e.Place(player, kind, None):
            return Message("{name} gets the {kind} Gigamon", name=names[player], kind=kind)
        case e.Place(player, None, old):
            return Message("The {kind} Gigamon leaves {name}'s board", name=names[player], kind=old)
        case e.Place(player, kind, old):
            return Message(
                "{name}'s {old} Gigamon is corrected to {kind}",
                name=names[player],
                old=old,
                kind=kind,
            )
        case e.SetOut(kind, count):
            return Message(
                "{kind} out of the game are corrected to {count}", kind=kind, count=count
            )
        case e.SetPile(count):
            return Message("The pile is corrected to {count}", count=count)
        case e.SetTurn(player):
            return Message("The turn goes to {name}", name=names[player])


def _use(table: Table, use: e.Use) -> Message:
    assert table.firing
    name, kind = table.names[table.turn], use.kind
    other = "" if use.target is None else table.names[use.target]
    match table.firing.effect:
        case Effect.DRAW:
            return Message("{name} draws one {kind}", name=name, kind=kind)
        case Effect.LOOK:
            return Message("{name} looks at face-down tiles", name=name)
        case Effect.TAKE:
            return Message(
                "{name} takes one {kind} from {other}", name=name, kind=kind, other=other
            )
        case Effect.MOVE:
            return Message("{name} moves a tile", name=name)
        case Effect.SECOND_PAIR if kind:
            return Message("{name} also finds two {kind}", name=name, kind=kind)
        case Effect.SECOND_PAIR:
            return Message("{name} finds no second pair", name=name)
        case Effect.SWAP:
            return Message(
                "{name} swaps one {give} for {other}'s {kind}",
                name=name,
                give=use.give,
                other=other,
                kind=kind,
            )
        case Effect.SPY:
            return Message("{name} looks at {other}'s Elemons", name=name, other=other)
        case Effect.DESTROY:
            return Message("{name} removes {other}'s {kind}", name=name, other=other, kind=kind)
        case Effect.ROCK:
            return Message("{name} puts down a rock", name=name)
    return Message("{name} takes another turn", name=name)
