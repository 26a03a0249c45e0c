"""Everything that is said aloud. art/sounds.py renders a clip of each sentence."""

from companion.games.gigamon import Elemon, Table, effects
from companion.games.gigamon.elemons import Effect
from companion.games.messages import Message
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
}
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
        return [effect(elemon)]
    return [effect(elemon), step_question(elemon, effects.next_step(elemon.effect, choices)[0])]


def how_to(page: str) -> Line:
    return f"how-{page}", HOW_TO_PLAY[page]


def turn(face: str, name: str | Message) -> Line:
    """A clip cannot say a name, so it calls the player by their face."""
    return f"turn-{face}", Message("{name}'s turn", name=name)


def clips() -> dict[str, Message]:
    turns = (turn(face, name) for face, name in AVATARS.items())
    return dict(
        [*map(effect, Elemon), *map(question, QUESTIONS), *map(how_to, HOW_TO_PLAY), *turns]
    )
