"""A score as it builds up, colour by colour, for the reveal at the end of a game."""

from dataclasses import dataclass
from enum import Enum, auto

from companion.games.gargon.cards import COLOURS, Colour
from companion.games.gargon.scoring import ColourScore, Score


class Phase(Enum):
    BEFORE = auto()
    AMULETS = auto()
    ZEROS = auto()
    MAJORITY = auto()


@dataclass(frozen=True)
class ScoreStep:
    colour: Colour
    phase: Phase
    points: tuple[int, ...]  # in this colour so far, by seat
    totals: tuple[int, ...]


def build_up(score: Score) -> list[tuple[ScoreStep, ...]]:
    """The steps of each colour. A colour that nobody won and a phase with nothing in it are left
    out."""
    colours, before = [], [0] * len(score.players)
    for colour in COLOURS:
        parts = [player.colours[colour] for player in score.players]
        if not any(part.cards for part in parts):
            continue
        steps = []
        for phase in Phase:
            if phase is Phase.ZEROS and not any(part.zeros for part in parts):
                continue
            points = tuple(_points(part, phase) for part in parts)
            steps.append(ScoreStep(colour, phase, points, tuple(map(int.__add__, before, points))))
        colours.append(tuple(steps))
        before = list(steps[-1].totals)
    return colours


def _points(part: ColourScore, phase: Phase) -> int:
    return {
        Phase.BEFORE: 0,
        Phase.AMULETS: part.amulets,
        Phase.ZEROS: part.amulets * part.multiplier,
        Phase.MAJORITY: part.points,
    }[phase]
