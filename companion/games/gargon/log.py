"""Events in words, for undo labels and the log."""

from companion.games.gargon import events as e
from companion.games.gargon.battles import Battle
from companion.games.gargon.cards import Tally
from companion.games.gargon.table import Stage, Table
from companion.games.words import counted, listed


def progress(table: Table) -> str:
    if table.stage is not Stage.PLAYING:
        return "Scoring"
    return "Last round" if table.last_round else f"Round {table.round}"


def describe(before: Table, event: e.Event, after: Table) -> str:
    words = _words(before, event, after)
    return f"{words} (the table overruled the rules)" if getattr(event, "overruled", 0) else words


def _words(before: Table, event: e.Event, after: Table) -> str:
    names = before.names
    match event:
        case e.Draw(pile, count):
            return f"{count} drawn from the {pile} pile"
        case e.NextRound() if after.stage is Stage.PLAYING:
            return f"Round {after.round}: {names[after.start]} starts"
        case e.NextRound() | e.EndPlay():
            return "Play ends"
        case e.Finish():
            return "Scores are final"
        case e.SetPile(pile, count):
            return f"The {pile} pile is corrected to {count}"
        case e.SetRound(number):
            return f"The round is corrected to {number}"
        case e.SetStart(player):
            return f"{names[player]} starts this round"
        case e.SetHand(player, count):
            return f"{names[player]}'s hand is corrected to {count}"
        case e.SetAmulets(amulets):
            return f"The amulet table is {'confirmed' if amulets.confirmed else 'changed'}"
        case e.Cover(covered):
            return f"Standings are {'hidden' if covered else 'shown'}"
        case e.Win(player, card, giver):
            if giver is None:
                return f"{names[player]} wins the {card}"
            return f"The {card} moves from {names[giver]} to {names[player]}"
        case e.Remove(player, card):
            return f"The {card} leaves {names[player]}'s pile"
        case e.SetTally(player, colour, cards, amulets, zeros):
            return f"{names[player]}, {colour}: {Tally(cards, amulets, zeros)}"
        case e.Count(player, counted_cards, only, taken):
            moved = "".join(f"; the {t.card} came from {names[t.player]}" for t in taken)
            pile_name = f"{only} pile" if only else "pile"
            return f"{names[player]}'s {pile_name}: {counted(len(counted_cards), 'card')}{moved}"
        case e.Referee(on):
            return f"Round {before.round} is refereed" if on else "Back to plain tracking"
        case e.Lay(player, colours):
            return f"{names[player]} lays {listed(colours)}"
        case e.Pass(player, left, right):
            draws = [f"{n} {pile}" for n, pile in ((left, "left"), (right, "right")) if n]
            return f"{names[player]} passes and draws {listed(draws) or 'nothing'}"
        case e.Reveal(shown):
            return "; ".join(f"{names[s.player]} shows the {s.card}" for s in shown)
        case e.Fight() | e.SettleZeros():
            return _battles(before, after)
        case e.Replace(player, pile):
            return f"{names[player]} draws a replacement from the {pile} pile"


def _battles(before: Table, after: Table) -> str:
    assert before.refereed and after.refereed
    fought = after.refereed.battles[len(before.refereed.battles) :]
    lines = [_battle(battle, after.names) for battle in fought]
    lines += [f"{colour.title()}: 0 against 0" for colour in after.refereed.waiting[:1]]
    return ". ".join(lines)


def _battle(battle: Battle, names: tuple[str, ...]) -> str:
    fighters = sorted(battle.fighters, key=lambda fighter: not fighter.kept)
    fates = [f"{names[f.player]} {'keeps' if f.kept else 'loses'} {f.value}" for f in fighters]
    return f"{battle.colour.title()}: {', '.join(fates)}"
