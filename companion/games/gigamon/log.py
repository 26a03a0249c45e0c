"""Events in words, for undo labels and the log."""

from companion.games.gigamon import events as e
from companion.games.gigamon.elemons import Effect
from companion.games.gigamon.table import Table
from companion.games.words import counted, listed


def progress(table: Table) -> str:
    return f"{counted(table.pile, 'tile')} in the pile"


def describe(before: Table, event: e.Event, after: Table) -> str:
    names = before.names
    match event:
        case e.Miss(player):
            return f"{names[player]} misses"
        case e.Pair(player, kind, partner):
            if partner and partner != kind:
                return f"{names[player]} pairs {kind.title()} with {partner.title()}"
            skipped = before.setup.effects and not after.firing and kind.effect is not Effect.WILD
            note = "; its effect cannot be used" if skipped else ""
            return f"{names[player]} finds two {kind.title()}{note}"
        case e.Use():
            return f"{names[before.turn]} {_use(before, event)}"
        case e.Decline():
            return f"{names[before.turn]} skips the effect"
        case e.Trade(player, kind):
            boards = zip(names, before.boards, after.boards, strict=True)
            stolen = "".join(f" from {name}" for name, old, new in boards if len(new) < len(old))
            return f"{names[player]} gets the {kind.title()} Gigamon{stolen}"
        case e.Stop():
            return "No pair is left, and nobody trades"
        case e.FinishNow():
            return "The final boards are entered"
        case e.SetElemons(player, kind, count):
            return f"{names[player]}'s {kind.title()} are corrected to {count}"
        case e.SetBoard(player, gigamons):
            board = listed(kind.title() for kind in gigamons) or "empty"
            return f"{names[player]}'s board is corrected to {board}"
        case e.SetOut(kind, count):
            return f"{kind.title()} out of the game are corrected to {count}"
        case e.SetPile(count):
            return f"The pile is corrected to {count}"
        case e.SetTurn(player):
            return f"The turn goes to {names[player]}"


def _use(table: Table, use: e.Use) -> str:
    assert table.firing
    target = "" if use.target is None else table.names[use.target]
    kind, give = (use.kind or "").title(), (use.give or "").title()
    return {
        Effect.DRAW: f"draws one {kind}",
        Effect.LOOK: "looks at face-down tiles",
        Effect.TAKE: f"takes one {kind} from {target}",
        Effect.MOVE: "moves a tile",
        Effect.SECOND_PAIR: f"also finds two {kind}" if kind else "finds no second pair",
        Effect.SWAP: f"swaps one {give} for {target}'s {kind}",
        Effect.SPY: f"looks at {target}'s Elemons",
        Effect.DESTROY: f"removes {target}'s {kind}",
        Effect.ROCK: "puts down a rock",
        Effect.AGAIN: "takes another turn",
    }[table.firing.effect]
