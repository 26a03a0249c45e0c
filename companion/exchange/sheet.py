"""A Gargon score sheet, as a spreadsheet or a person saves it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.exchange.files import MEGABYTE, to_text
from companion.games.gargon import RULES
from companion.games.gargon.cards import Amulets, Card, Colour, Holding, Tally, check_colour
from companion.games.gargon.table import DECK, HAND
from companion.games.rules import Refused, require
from companion.games.words import clean_name, counted, listed, quoted

MAX_BYTES = MEGABYTE
_TALLY = ("cards", "amulets", "zeros")
_COLUMNS = {name: name for name in ("player", "colour", "values", *_TALLY)} | {
    "name": "player",
    "players": "player",
    "color": "colour",
    "value": "values",
    "zeroes": "zeros",
}
_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0+)?")
Rows = Iterator[tuple[int, list[str]]]


@dataclass
class Sheet:
    won: dict[str, dict[Colour, Holding]] = field(default_factory=dict)
    hints: list[str] = field(default_factory=list)  # what is possible but unlikely


def read_sheet(data: bytes, amulets: Amulets) -> Sheet:
    header, rows = _find_header(to_text(data))
    sheet = Sheet()
    for number, cells in rows:
        if _columns(cells) == header:
            continue  # repeated above each player's rows
        try:
            require(
                not any(cells[len(header) :]),
                "It has more cells than the header. Separate values with spaces.",
            )
            holding = _add_row(sheet, dict(zip(header, cells, strict=False)))
        except Refused as refusal:
            raise Refused(f"row {number}: {refusal}") from None
        if not holding.entered:
            sheet.hints.append(f"row {number}: It names a player, but no cards.")
        if holding.tally and (hint := holding.tally.hint(amulets)):
            sheet.hints.append(f"row {number}: {hint}")
    require(sheet.won, "The sheet has a header but no players.")
    if len(sheet.won) not in RULES.players:
        sheet.hints.append(
            f"Gargon is for 3-5; this sheet has {counted(len(sheet.won), 'player')}."
        )
    return sheet


def _rows(text: str, separator: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip() and not cells[0].startswith("```"):  # pasted from a chat
                yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise Refused(f"row {number + 1}: A cell is too long. Is a quote left open?") from None


def _columns(cells: list[str]) -> list[str]:
    return [_COLUMNS.get(cell.casefold(), "") for cell in cells]


def _find_header(text: str) -> tuple[list[str], Rows]:
    declared = re.match(r'\s*"?sep=([^\w\s"]|\t)', text, re.IGNORECASE)
    trouble = Refused('No header row names the columns "player" and "colour".')
    for separator in (declared[1] if declared else "") + ",;\t|":
        rows = _rows(text, separator)
        try:
            found = next((r for r in rows if {"player", "colour"} <= set(_columns(r[1]))), None)
        except Refused as refusal:  # perhaps only with this separator
            trouble, found = refusal, None
        if found:
            return _check_header(found[0], _columns(found[1])), rows
    raise trouble


def _check_header(number: int, header: list[str]) -> list[str]:
    for column in set(header) - {""}:
        require(header.count(column) == 1, f'row {number}: There are two "{column}" columns.')
    missing = [f'"{column}"' for column in _TALLY if column not in header]
    require(
        "values" in header or not missing,
        f'row {number}: The header needs "values", or else {listed(missing)}.',
    )
    return header


def _add_row(sheet: Sheet, row: dict[str, str]) -> Holding:
    typed = row.get("player", "")
    require(len(typed.splitlines()) <= 1, "The name runs over two lines. Is a quote left open?")
    name = clean_name(typed)
    name = next((known for known in sheet.won if known.casefold() == name.casefold()), name)
    pile = sheet.won.setdefault(name, {})
    require(len(sheet.won) * HAND <= DECK, "One deck cannot deal to more than ten players.")
    if not any(row.get(column) for column in ("colour", "values", *_TALLY)):
        return Holding()
    require(row.get("colour"), "The colour is missing.")
    colour = Colour.parse(row["colour"])
    require(colour not in pile, f"{name} already has a {colour} row. Is it a duplicate name?")
    pile[colour] = _holding(colour, row)
    check_colour(colour, ((n, p[colour]) for n, p in sheet.won.items() if colour in p))
    return pile[colour]


def _holding(colour: Colour, row: dict[str, str]) -> Holding:
    # A comma or a point between two digits may be a decimal, so only a space may follow one.
    words = re.sub(r"[,;](?!\d)", " ", row.get("values", "")).split()
    values = tuple(Card(colour, _number(word, "A value", decimals=".")).value for word in words)
    cards, amulets, zeros = (_number(row.get(column) or "0", f'"{column}"') for column in _TALLY)
    if not values:
        return Holding(Tally(cards, amulets, zeros))
    require(not (cards or amulets or zeros), "Give either values or a tally, not both.")
    return Holding(values=values)


def _number(cell: str, what: str, decimals: str = ".,") -> int:
    number = _NUMBER.fullmatch(cell)
    if not number or ("," in cell and "," not in decimals):
        raise Refused(f"{what} must be a whole number, not {quoted(cell)}.")
    return int(number[1])
