"""Everything that is said aloud. art/sounds.py renders a clip of each sentence."""

from collections.abc import Sequence

from companion.games.gigamon import Elemon, Table, effects, ending, play
from companion.games.gigamon.elemons import BOARD, Effect
from companion.games.messages import Joined, Message
from companion.language import LANGUAGES, translate
from companion.ui.kit.avatars import AVATARS

Line = tuple[str, Message]  # a clip, and the words for a device that has a voice of its own

# The walk-through's pages, by the name of their drawing in art/how-to-play.
HOW_TO_PLAY = {
    "lay-out": Message("Lay out nine tiles face down. The others are the pile."),
    "flip": Message("On your turn, flip two tiles."),
    "miss": Message("Different? Turn them back, and tap the cross."),
    "pair": Message("The same? Keep them, and tap their picture."),
    "refill": Message("Fill the gaps from the pile."),
    "trade": Message("Three of a kind? Tap the gold bar to trade them for a Gigamon."),
    "win": Message("The first with three Gigamons wins."),
}
QUESTIONS = {
    "player": Message("Which player?"),
    "drawn": Message("Which tile was drawn?"),
    "pair": Message("Was there a pair?"),
    "partner": Message("Which tile came with it?"),
    "take": Message("Which tile do you want?"),
    "give": Message("Which of your tiles will you give?"),
    "remove": Message("Which tile goes in the box?"),
    "use": Message("To use it, tap the tick."),
    "last-trades": Message("No pair is left. Make any last trades, then tap the flag."),
}
# Each follows the name of whom it is for.
CAN_TRADE: Line = "can-trade", Message("You can trade! Tap the gold bar.")
WINS: Line = "wins", Message("You win!")
SHARE_WIN: Line = "share-win", Message("You share the win!")
_ABOUT_KIND = {Effect.DRAW: "drawn", Effect.SECOND_PAIR: "pair", Effect.DESTROY: "remove"}


def effect(elemon: Elemon) -> Line:
    return str(elemon), elemon.explanation


def question(key: str) -> Line:
    return f"ask-{key}", QUESTIONS[key]


def step_question(elemon: Elemon, step: str) -> Line:
    """For a field of `Use`."""
    about_kind = _ABOUT_KIND.get(elemon.effect, "take")
    return question({"target": "player", "give": "give"}.get(step, about_kind))


def firing(table: Table, elemon: Elemon) -> list[Line]:
    """An effect that waits, and its first question."""
    choices = effects.choices(table, elemon.effect)
    if not (effects.needs(elemon.effect) and choices):
        return [effect(elemon), question("use")]
    return [effect(elemon), step_question(elemon, effects.next_step(elemon.effect, choices)[0])]


def how_to(page: str) -> Line:
    return f"how-{page}", HOW_TO_PLAY[page]


def _called(face: str, name: str) -> str | Message:
    """A player who is named after their face has that word in the language that is spoken."""
    word = AVATARS[face]
    return word if any(translate(word, language) == name for language in LANGUAGES) else name


def call(face: str, name: str) -> Line:
    """A clip cannot say a name, so it calls the player by their face."""
    return f"name-{face}", Joined("", [_called(face, name), "!"])


def turn(face: str, name: str) -> Line:
    return f"turn-{face}", Message("{name}'s turn", name=_called(face, name))


def what_next(table: Table, faces: Sequence[str], player: int) -> list[Line]:
    """Who may trade and whose turn it is, or the question that comes first."""
    if table.firing:
        return firing(table, table.firing)
    trades = play.offered_trades(table, player)
    traders = dict.fromkeys(trade.player for trade in trades)
    last = ending.no_pair_left(table)
    lines = [question("last-trades")] if last else []
    for seat in traders:
        if last or seat != player:
            lines += [call(faces[seat], table.names[seat]), CAN_TRADE]
    # The next flip would take the gold bar away from a player who is about to win.
    if last or any(len(table.boards[seat]) == BOARD - 1 for seat in traders if seat != player):
        return lines
    return [*lines, turn(faces[player], table.names[player]), *[CAN_TRADE] * (player in traders)]


def victory(table: Table, faces: Sequence[str], winners: Sequence[int]) -> list[Line]:
    names = [call(faces[seat], table.names[seat]) for seat in winners]
    return [*names, WINS if len(winners) == 1 else SHARE_WIN]


def clips() -> dict[str, Message]:
    faces = [
        say(face, translate(word, "en")) for say in (turn, call) for face, word in AVATARS.items()
    ]
    sentences = [*map(effect, Elemon), *map(question, QUESTIONS), *map(how_to, HOW_TO_PLAY)]
    return dict([*sentences, *faces, CAN_TRADE, WINS, SHARE_WIN])
