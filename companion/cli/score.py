"""`companion score`."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion.exchange.file_kinds import FileKind, check_kind
from companion.exchange.files import read_bytes, start_of, to_text
from companion.exchange.results import standing
from companion.games.gargon import RULES, Amulets, HouseRules, score, sheet
from companion.games.gargon.cards import COLOURS, amulet_count
from companion.games.gargon.preferences import GargonPreferences
from companion.games.gargon.scoring import Score
from companion.games.messages import Message, listed
from companion.games.rules import Refused, Unanswered
from companion.games.words import quoted, who_wins
from companion.language import translate
from companion.storage import Store, data_folder

_FIELDS = ("cards", "amulets", "zeros", "multiplier", "bonus", "points")


def score_sheet(arguments: Namespace) -> None:
    amulets = Amulets() if arguments.amulets is None else _amulets(arguments.amulets)
    read = _read(arguments.file, amulets)
    by_value = any(held.values for pile in read.won.values() for held in pile.values())
    if by_value and arguments.amulets is None:
        amulets = _owners()
    for hint in read.hints:
        print(translate(Message("hint: {hint}", hint=hint), arguments.language), file=sys.stderr)
    rules = HouseRules(arguments.bonus_multiplied, arguments.zeros_count, arguments.tie_break)
    try:
        scored = score(read.won, amulets, rules)
    except Unanswered as unknown:
        raise Refused(
            Message(
                "The amulets on {values} are not known. Give those on your deck's values 1 to 12 "
                "as --amulets A1,...,A12, or enter them in the app under Settings, Amulets.",
                values=listed(unknown.about),
            )
        ) from None
    print(
        json.dumps(_as_json(scored) | {"house_rules": asdict(rules)}, indent=2)
        if arguments.json
        else _as_text(scored, rules, arguments.language)
    )


def _read(path: Path, amulets: Amulets) -> sheet.ScoreSheet:
    content = b""
    try:
        content = read_bytes(path, sheet.MAX_BYTES)
        return sheet.read_sheet(to_text(content), amulets)
    except Refused:  # a backup or a photo is too large to get as far as its content
        check_kind(content or start_of(path, sheet.MAX_BYTES), FileKind.SCORE_SHEET, FileKind.EMPTY)
        raise


def _owners() -> Amulets:
    with Store(data_folder(), snapshot=True) as store:
        return store.preferences.read(GargonPreferences).deck


def _amulets(typed: str) -> Amulets:
    try:
        return Amulets(tuple(int(number) for number in typed.split(",")), confirmed=True)
    except Refused as refusal:
        raise Refused(
            Message("{title}: {value}", title="--amulets", value=refusal.message)
        ) from None
    except ValueError:
        raise Refused(
            Message(
                "--amulets takes 12 whole numbers with commas, not {found}.", found=quoted(typed)
            )
        ) from None


def _as_json(scored: Score) -> dict[str, Any]:
    players = [
        {
            "name": player.name,
            "total": player.total,
            "rank": player.rank,
            "colours": {
                colour: {field: getattr(part, field) for field in _FIELDS}
                for colour, part in player.colours.items()
            },
        }
        for player in scored.players
    ]
    return {"players": players, "winners": scored.winners, "provisional": scored.provisional}


def _as_text(scored: Score, rules: HouseRules, language: str) -> str:
    def said(message: Message) -> str:
        return translate(message, language)

    width = max(len(said(colour.message)) for colour in COLOURS)
    amulets_width = len(said(amulet_count(100)))
    lines = [said(who_wins(scored.winners))]
    for player in sorted(scored.players, key=lambda player: player.rank):
        lines += ["", said(standing(player.rank, player.name, RULES.score_words(player.total)))]
        for colour, part in player.colours.items():
            if part.cards:
                indent = " " * (3 - len(str(part.amulets)))
                amulets = f"{indent}{said(amulet_count(part.amulets))}".ljust(amulets_width)
                working = (
                    f"{amulets} x{part.multiplier} + {part.bonus_points:>2} = {part.points:>3}"
                )
                lines.append(f"   {said(colour.message):<{width}} {working}   {said(part.reason)}")
    if rules.differences:
        lines += ["", said(rules.message)]
    return "\n".join(lines)
