"""Names as players type them, and small pieces of English."""

import unicodedata
from collections.abc import Iterable

from companion.games.rules import require

MAX_NAME = 40


def _tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def folded(typed: str) -> str:
    """The same for every way of typing one name."""
    return _tidy(typed).casefold()


def clean_name(typed: str) -> str:
    name = _tidy(typed)
    kinds = {unicodedata.category(letter) for letter in name}
    require(kinds - {"Cf", "Zs"}, "A player's name cannot be empty.")
    require(
        len(name) <= MAX_NAME,
        f"The name {quoted(name)} has {len(name)} characters; the limit is {MAX_NAME}.",
    )
    require(not kinds & {"Cc", "Cs"}, f"The name {quoted(name)} holds a control character.")
    return name


def clean_names(typed: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, typed):
        require(name.casefold() not in names, f"Two players are called {name}.")
        names[name.casefold()] = name
    return tuple(names.values())


def quoted(value: object) -> str:
    """Input as it is safe to repeat in a message: short, and with control characters escaped."""
    shown = repr(value)
    return shown if len(shown) <= 44 else f"{shown[:40]}…"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def who_wins(winners: tuple[str, ...]) -> str:
    return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win"
