"""`companion scan`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from companion import reader
from companion.exchange.files import write_bytes
from companion.games.rules import Refused
from companion.games.words import counted


def scan(arguments: Namespace) -> bool:
    """True if every photo could be read."""
    reader.load()
    if arguments.annotate:
        try:
            arguments.annotate.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refused(f"{arguments.annotate}: {error.strerror}.") from error
    all_read = True
    taken = {Path(name).resolve() for name in arguments.photos}
    for number, name in enumerate(arguments.photos, 1):
        if len(arguments.photos) > 1:
            print(f"[{number}/{len(arguments.photos)}] {name}", file=sys.stderr)
        try:
            print(_report(name, arguments, taken), flush=True)
        except Refused as refusal:
            all_read = False
            print(f"companion: {name}: {refusal}", file=sys.stderr)
            if arguments.json:
                print(json.dumps({"file": name, "error": str(refusal)}), flush=True)
    return all_read


def _report(name: str, arguments: Namespace, taken: set[Path]) -> str:
    photo = reader.open_photo(Path(name))
    cards = reader.read_cards(photo)
    if arguments.annotate:
        write_bytes(_free_name(arguments.annotate, name, taken), reader.annotate(photo, cards))
    if not arguments.json:
        lines = [
            f"\n  {c.colour} {c.value}  ({c.confidence:.0%}{', doubtful' if c.doubtful else ''})"
            for c in sorted(cards, key=lambda card: (card.colour, card.value))
        ]
        return f"{name}: {counted(len(cards), 'card')}{''.join(lines)}"
    found = [
        {
            "colour": card.colour,
            "value": card.value,
            "confidence": round(card.confidence, 3),
            "x": round(card.x),
            "y": round(card.y),
        }
        for card in cards
    ]
    return json.dumps({"file": name, "cards": found})


def _free_name(folder: Path, photo: str, taken: set[Path]) -> Path:
    """Never one of the photos, nor the marked copy of another photo with the same name."""
    stem, number = Path(photo).stem, 1
    target = folder / f"{stem}.jpg"
    while target.resolve() in taken:
        number += 1
        target = folder / f"{stem}-{number}.jpg"
    taken.add(target.resolve())
    return target
