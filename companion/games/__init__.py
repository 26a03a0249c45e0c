"""The rules of every game, using only the standard library."""

from collections.abc import Mapping

from companion.games import gargon, gigamon
from companion.games.match import Match
from companion.games.rules import AgainstRules, AnyRules, Placing, Refused, Result

# The one place where a game is registered. Its screens are in companion/ui/<key>/.
GAMES: Mapping[str, AnyRules] = {rules.key: rules for rules in (gargon.RULES, gigamon.RULES)}

__all__ = ["GAMES", "AgainstRules", "Match", "Placing", "Refused", "Result"]
