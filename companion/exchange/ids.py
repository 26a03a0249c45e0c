"""Ids that are the same each time, so that importing a file twice adds nothing."""

from uuid import NAMESPACE_URL, uuid5

from companion.games.match import new_id

_FROM_THE_NAME = 23  # characters
_VERSION_AT = 14  # in a UUID: 5 if it is derived, 4 if it is random


def derived_id(*parts: str) -> str:
    return str(uuid5(NAMESPACE_URL, "/".join(("table-companion", *parts))))


def usual_id(name: str) -> str:
    """Of a player whom a file gives no id."""
    return derived_id("player", ascii(name.casefold()))


def new_id_for(name: str) -> str:
    """Another device's Ann gets another id. Yet it tells that she came as "Ann", once renamed."""
    return came_as(name) + new_id()[_FROM_THE_NAME:]


def came_as(name: str) -> str:
    """How the id begins of a player who came from a file with just this name."""
    return usual_id(name)[:_FROM_THE_NAME]


def is_from_a_name(player_id: str) -> bool:
    return player_id[_VERSION_AT:].startswith("5")
