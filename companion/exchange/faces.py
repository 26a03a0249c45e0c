"""The faces that a player can have, and who gets which."""

from collections.abc import Iterable, Mapping
from typing import TypeVar
from zlib import crc32

from companion.games.words import folded

Who = TypeVar("Who")
# Stored with the players. The order decides which face a name leads to.
FACES = (
    *("fox", "panda", "frog", "owl", "cat", "rabbit"),
    *("pig", "dog", "penguin", "elephant", "unicorn", "robot"),
)


def face_from_name(name: str) -> str:
    """The same on every device, so that two who meet one person mostly give the same face."""
    return FACES[crc32(folded(name).encode()) % len(FACES)]


def share_out(
    wishes: Mapping[Who, str], held: Iterable[str | None] = (), beside: Iterable[str | None] = ()
) -> dict[Who, str]:
    """Grants each wish for a free face, the earlier first. The rest get the next free one.

    `held` are all other players' faces, and `beside` those at this table. When no face is free,
    one that is not at the table will do.
    """
    taken, seated, faces = set(held), set(beside), dict[Who, str]()

    def give(who: Who, face: str) -> None:
        faces[who] = face
        taken.add(face)
        seated.add(face)

    for who, wish in wishes.items():
        if wish not in taken:
            give(who, wish)
    for who, wish in wishes.items():
        if who not in faces:
            in_turn = FACES[FACES.index(wish) :] + FACES
            give(who, min(in_turn, key=lambda face: (face in taken, face in seated)))
    return faces
