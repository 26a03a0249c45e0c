"""Events in words, for undo labels and the log."""

from dataclasses import dataclass

from companion.games.gargon import events as e
from companion.games.gargon.cards import Tally, amulet_count, card_count
from companion.games.gargon.refereeing import whole_round
from companion.games.gargon.refereeing.battles import Battle, Fighter
from companion.games.gargon.table import Pile, Stage, Table
from companion.games.messages import SEMICOLON, Joined, Message, Plural, Term, listed


@dataclass(frozen=True)
class RoundReached:
    round: int = 0  # 0 once play has ended
    last: bool = False

    @property
    def message(self) -> Message:
        if not self.round:
            return Message("Scoring")
        return Message("Last round") if self.last else Message("Round {round}", round=self.round)

    def __str__(self) -> str:
        return str(self.message)


def progress(table: Table) -> RoundReached:
    return (
        RoundReached(table.round, table.last_round)
        if table.stage is Stage.PLAYING
        else RoundReached()
    )


def concealed(table: Table, event: e.Event) -> Message | None:
    if not table.hides_standings:
        return None
    if isinstance(event, e.WonEvent):
        return Message("A change to {name}'s cards", name=table.names[event.player])
    if isinstance(event, e.CountTable):
        return Message("The piles are counted")
    if isinstance(event, e.PlayRound):
        return Message("A round is played")
    if isinstance(event, e.Reveal):
        return Plural("{n} card is turned up", "{n} cards are turned up", len(event.cards))
    return Message("A battle is fought") if isinstance(event, e.Fight | e.SettleZeros) else None


def describe(before: Table, event: e.Event, after: Table) -> Message:
    if isinstance(event, e.WonEvent):
        return _won(before.names, event)
    if isinstance(event, e.CountTable):
        sizes = (f"{before.names[count.player]} {len(count.cards)}" for count in event.piles)
        return Message("The table's cards: {piles}", piles=Joined(", ", sizes))
    if isinstance(event, e.PlayRound):
        words = _whole_round(before, event)
    elif isinstance(event, e.RefereeEvent):
        words = _refereed(before, event, after)
    else:
        return _table(before, event, after)
    if getattr(event, "overruled", False):
        return Message("{entry} (the table overruled the rules)", entry=words)
    return words


def _table(before: Table, event: e.TableEvent | e.Correction, after: Table) -> Message:
    names = before.names
    match event:
        case e.Draw(pile, count):
            return Plural(
                "{n} drawn from the {pile} pile", "{n} drawn from the {pile} pile", count, pile=pile
            )
        case e.NextRound() if after.stage is Stage.PLAYING:
            return Message(
                "Round {round}: {name} starts", round=after.round, name=names[after.start]
            )
        case e.NextRound() | e.EndPlay():
            return Message("Play ends")
        case e.Counted((player,)):
            return Message("{name}'s cards are in", name=names[player])
        case e.Counted(players):
            return Message("The cards of {names} are in", names=listed(names[p] for p in players))
        case e.Recap():
            return Message("Taken over from another phone")
        case e.Finish():
            return Message("Scores are final")
        case e.SetPile(pile, count):
            return Message("The {pile} pile is corrected to {count}", pile=pile, count=count)
        case e.SetRound(number):
            return Message("The round is corrected to {round}", round=number)
        case e.SetStart(player):
            return Message("{name} starts this round", name=names[player])
        case e.SetHand(player, count):
            return Message("{name}'s hand is corrected to {count}", name=names[player], count=count)
        case e.SetAmulets(amulets) if amulets.confirmed:
            return Message("The amulets are confirmed")
        case e.SetAmulets(amulets) if new := sorted({*amulets.checked} - {*before.amulets.known}):
            return Message("The amulets on {values} are checked", values=listed(new))
        case e.CheckAmulets(checked):
            return Joined(SEMICOLON, (on_value(one.value, one.amulets) for one in checked))
        case e.SetHouseRules(house_rules):
            return house_rules.message
        case e.SetAmulets():
            return Message("The amulets are changed")
        case e.Cover(covered):
            return Message("Standings are hidden") if covered else Message("Standings are shown")
        case e.Referee(on):
            if on:
                return Message("Round {round} is refereed", round=before.round)
            return Message("Back to plain tracking")


def on_value(value: int, amulets: int) -> Message:
    return Message("The {value}: {amulets}", value=value, amulets=amulet_count(amulets))


def _won(names: tuple[str, ...], event: e.WonEvent) -> Message:
    name = names[event.player]
    match event:
        case e.Win(_, card, giver):
            if giver is None:
                return Message("{name} wins the {card}", name=name, card=card)
            return Message(
                "The {card} moves from {giver} to {name}", card=card, giver=names[giver], name=name
            )
        case e.Remove(_, card):
            return Message("The {card} leaves {name}'s pile", card=card, name=name)
        case e.SetTally(_, colour, cards, amulets, zeros):
            tally = Tally(cards, amulets, zeros)
            return Message("{name}, {colour}: {tally}", name=name, colour=colour, tally=tally)
        case e.Count(_, counted, only, taken):
            size = card_count(len(counted))
            pile = (
                Message("{name}'s {colour} pile: {cards}", name=name, colour=only, cards=size)
                if only
                else Message("{name}'s pile: {cards}", name=name, cards=size)
            )
            moved = (
                Message("the {card} came from {name}", card=t.card, name=names[t.player])
                for t in taken
            )
            return Joined(SEMICOLON, [pile, *moved])


def _whole_round(before: Table, event: e.PlayRound) -> Message:
    battles = Joined(". ", (_battle(battle, before.names) for battle in whole_round.fought(event)))
    details = battles or Message("Everyone passes")
    if event.forgotten:
        return Message(
            "Round {round}, put in later. {details}", round=event.forgotten, details=details
        )
    return Message("Round {round}. {details}", round=before.round, details=details)


def _refereed(before: Table, event: e.RefereeEvent, after: Table) -> Message:
    names = before.names
    match event:
        case e.Lay(player, colours):
            return Message("{name} lays {colours}", name=names[player], colours=listed(colours))
        case e.Pass(player, 0, 0):
            return Message("{name} passes and draws nothing", name=names[player])
        case e.Pass(player, left, right):
            draws = listed(
                draw_words(n, pile) for n, pile in zip((left, right), Pile, strict=True) if n
            )
            return Message("{name} passes and draws {draws}", name=names[player], draws=draws)
        case e.Reveal(shown):
            return Joined(
                SEMICOLON,
                (
                    Message("{name} shows the {card}", name=names[s.player], card=s.card)
                    for s in shown
                ),
            )
        case e.Fight() | e.SettleZeros():
            return _battles(before, after)
        case e.Replace(player, pile):
            return Message(
                "{name} draws a replacement from the {pile} pile", name=names[player], pile=pile
            )


def draw_words(count: int, pile: Pile) -> Message:
    return Term("cards drawn from one side", "{count} {pile}", count=count, pile=pile)


def _battles(before: Table, after: Table) -> Message:
    assert before.refereed and after.refereed
    fought = after.refereed.battles[len(before.refereed.battles) :]
    lines = [_battle(battle, after.names) for battle in fought]
    lines += [Message("{colour:title}: 0 against 0", colour=c) for c in after.refereed.waiting[:1]]
    return Joined(". ", lines)


def _battle(battle: Battle, names: tuple[str, ...]) -> Message:
    fighters = sorted(battle.fighters, key=lambda fighter: not fighter.kept)
    fates = Joined(", ", (_fate(fighter, names[fighter.player]) for fighter in fighters))
    return Message("{colour:title}: {details}", colour=battle.colour, details=fates)


def _fate(fighter: Fighter, name: str) -> Message:
    if fighter.kept:
        return Message("{name} keeps {value}", name=name, value=fighter.value)
    return Message("{name} loses {value}", name=name, value=fighter.value)
