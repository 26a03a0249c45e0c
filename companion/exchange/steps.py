"""A step is what one Undo takes back: an event, or an edit of earlier events."""

import json
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from companion.games import codec
from companion.games.match import Entry, with_changes
from companion.games.rules import AnyRules

UndoStep = Entry[Any]


@dataclass(frozen=True)
class Edit:
    changes: Mapping[str, Any]  # by an entry's id: its new event, or None to remove it


def entries_of(steps: Iterable[UndoStep]) -> list[Entry[Any]]:
    """The events, as the edits leave them."""
    events, changes = [], dict[str, Any]()
    for step in steps:
        if isinstance(step.event, Edit):
            changes |= step.event.changes
        else:
            events.append(step)
    return with_changes(events, changes) if changes else events


def encode(rules: AnyRules, event: Any, seats: codec.Seats) -> dict[str, Any]:
    if not isinstance(event, Edit):
        return codec.encode_event(rules, event, seats)
    return {
        "edit": {
            entry_id: None if new is None else codec.encode_event(rules, new, seats)
            for entry_id, new in event.changes.items()
        }
    }


def decode(rules: AnyRules, data: dict[str, Any], seats: codec.Seats) -> Any:
    if "type" in data or "edit" not in data:
        return codec.decode_event(rules, data, seats)
    changes = data["edit"]
    if not isinstance(changes, dict) or not all(
        isinstance(new, dict | None) for new in changes.values()
    ):
        raise codec.wrong_type("edit", dict, changes)
    return Edit(
        {
            entry_id: None if new is None else codec.decode_event(rules, new, seats)
            for entry_id, new in changes.items()
        }
    )


def body_of(rules: AnyRules, event: Any, seats: range) -> str:
    return json.dumps(encode(rules, event, seats))


def fingerprint_of(step_id: str, body: str) -> str:
    """Names a step across devices. The id alone will not do, as files get edited by hand."""
    return f"{step_id}:{zlib.crc32(body.encode()):08x}"
