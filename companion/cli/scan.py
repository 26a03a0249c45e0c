"""`companion scan`."""

import json
import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion import reader
from companion.cli import complain
from companion.exchange.files import write_bytes
from companion.exchange.ids import derived_id
from companion.games.gargon.cards import Card, Colour, card_count
from companion.games.messages import Joined, Message
from companion.games.rules import Refused
from companion.language import translate


def scan(arguments: Namespace) -> bool:
    """True if every photo could be read."""
    reader.load()
    if arguments.annotate:
        try:
            arguments.annotate.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refused(
                Message("{folder}: {cause}.", folder=str(arguments.annotate), cause=error.strerror)
            ) from error
    try:
        lessons = reader.learn_deck(reader.open_photo(arguments.deck)) if arguments.deck else []
    except Refused as refusal:
        complain(refusal.message, arguments.language, about=str(arguments.deck))
        return False
    all_read = True
    photos = {os.path.realpath(name) for name in [*arguments.photos, arguments.deck] if name}
    for number, name in enumerate(arguments.photos, 1):
        if len(arguments.photos) > 1:
            print(f"[{number}/{len(arguments.photos)}] {name}", file=sys.stderr)
        try:
            print(_report(name, arguments, lessons, photos), flush=True)
        except Refused as refusal:
            all_read = False
            complain(refusal.message, arguments.language, about=name)
            if arguments.json:
                cause = translate(refusal.message, arguments.language)
                print(json.dumps({"file": name, "error": cause}), flush=True)
    return all_read


def _report(name: str, arguments: Namespace, lessons: list[Any], photos: set[str]) -> str:
    photo = reader.open_photo(Path(name))
    findings = reader.read_photo(photo, lessons, arguments.players)
    cards = findings.cards
    if arguments.annotate:
        _save_marked(reader.annotate(photo, cards), arguments.annotate, name, photos)
    if not arguments.json:
        lines = [Message("{file}: {cards}", file=name, cards=card_count(len(cards)))] + [
            _line(Card(Colour(seen.colour), seen.value), seen.confidence, seen.doubtful)
            for seen in sorted(cards, key=lambda card: (card.colour, card.value))
        ]
        lines += [_pile_line(pile.colours, pile.sure) for pile in findings.draw_piles]
        lines += [reader.unread_words(len(cards), findings.unread)] if findings.unread else []
        lines += [reader.flaw_words(findings.flaw)] if findings.flaw else []
        return translate(Joined("\n  ", lines), arguments.language)
    found = [
        {
            "colour": card.colour,
            "value": card.value,
            "confidence": round(card.confidence, 3),
            "x": round(card.x),
            "y": round(card.y),
            "pile": card.pile,
            "amulets": card.amulets,
        }
        for card in cards
    ]
    draw_piles = [
        {"x": round(pile.x), "y": round(pile.y), "colours": pile.colours, "sure": pile.sure}
        for pile in findings.draw_piles
    ]
    return json.dumps(
        {"file": name, "cards": found, "draw_piles": draw_piles}
        | {"unread": findings.unread, "flaw": findings.flaw}
    )


def _pile_line(names: tuple[str, ...], sure: bool) -> Message:
    count, colours = len(names), Joined(", ", [*map(Colour, names)])
    if sure:
        return Message(
            "Draw pile of {count}, from the top: {colours}", count=count, colours=colours
        )
    return Message(
        "Draw pile of about {count}, from the top: {colours}", count=count, colours=colours
    )


def _line(card: Card, confidence: float, doubtful: bool) -> Message:
    percent = round(confidence * 100)
    if doubtful:
        return Message("{card}  ({percent}%, doubtful)", card=card, percent=percent)
    return Message("{card}  ({percent}%)", card=card, percent=percent)


def _save_marked(jpeg: bytes, folder: Path, photo: str, photos: set[str]) -> None:
    """It replaces only an earlier marked copy of the same photo, known by a JPEG comment."""
    comment = f"Table Companion {derived_id(ascii(os.path.realpath(photo)))}".encode()
    ending = b"\xff\xfe" + (len(comment) + 2).to_bytes(2) + comment + b"\xff\xd9"
    stem, number = Path(photo).stem, 1
    target = folder / f"{stem}.jpg"
    while os.path.lexists(target) and (
        os.path.realpath(target) in photos or not _ends_with(target, ending)
    ):
        number += 1
        target = folder / f"{stem}-{number}.jpg"
    write_bytes(target, jpeg.removesuffix(b"\xff\xd9") + ending)


def _ends_with(path: Path, ending: bytes) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(-len(ending), os.SEEK_END)
                return file.read() == ending
    return False
