"""Finished games as plain text, as a spreadsheet and as a BG Stats link."""

import csv
import io
import json
from collections.abc import Iterable
from datetime import UTC
from urllib.parse import quote

from companion.games.match import AnyMatch
from companion.games.rules import Result
from companion.games.words import counted, who_wins

BG_STATS = "https://app.bgstatsapp.com/createPlay.html?data="
COLUMNS = (
    *("date", "game", "player", "rank", "winner", "score", "provisional"),
    *("seat", "start_player", "rating", "minutes", "match_id"),
)


def minutes(match: AnyMatch) -> int:
    return max(0, round(((match.ended or match.started) - match.started).total_seconds() / 60))


def verdict(result: Result) -> str:
    return f"{who_wins(result.winners)}: {result.reason}"


def as_text(match: AnyMatch, result: Result) -> str:
    lines = [f"{match.rules.title}, {match.started.astimezone():%d %B %Y}", verdict(result)]
    for seat in result.order:
        placing = result.placings[seat]
        score = counted(placing.score, match.rules.unit)
        lines.append(f"{placing.rank}. {result.names[seat]}: {score}")
    if result.provisional:
        lines.append("Provisional: the amulet table has not been checked against a deck.")
    return "\n".join(lines)


def as_csv(matches: Iterable[AnyMatch]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for match in matches:
        if not (result := match.result):
            continue
        for seat, placing in enumerate(result.placings):
            writer.writerow(
                (
                    f"{match.started.astimezone():%Y-%m-%d %H:%M}",
                    match.rules.title,
                    _inert(match.names[seat]),
                    placing.rank,
                    _yes(placing.rank == 1),
                    placing.score,
                    _yes(result.provisional),
                    seat + 1,
                    _yes(seat == match.first),
                    match.ratings.get(seat, ""),
                    minutes(match),
                    _inert(match.id),
                )
            )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _yes(flag: bool) -> str:
    return "yes" if flag else "no"


def _inert(text: str) -> str:
    """Keep a spreadsheet from running text as a formula, also where it splits on semicolons."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else part
        for part in text.split(";")
    )


def bg_stats_link(match: AnyMatch, result: Result) -> str:
    rules = match.rules
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": match.id,
        "playDate": f"{(match.ended or match.started).astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": minutes(match),
        "game": {
            "name": rules.title,
            "sourceGameId": rules.key,
            "bggId": rules.bgg_id,
            "highestWins": True,
            "noPoints": not rules.has_points,
        },
        "players": [
            {
                "name": player.name,
                "sourcePlayerId": player.id,
                "startPlayer": seat == match.first,
                "winner": placing.rank == 1,
                "score": placing.score,
                "rank": placing.rank,
            }
            for seat, (player, placing) in enumerate(
                zip(match.players, result.placings, strict=True)
            )
        ],
    }
    return BG_STATS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
