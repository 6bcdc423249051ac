"""The jobs that only read saves: the list of games, replays, and a game's record and rule sheet."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from koikoi.game.invitations import guest_seats
from koikoi.game.match import record_header, referee_of
from koikoi.game.record import HUMAN, LABELS
from koikoi.game.record_reader import read_json
from koikoi.game.replay import steps
from koikoi.game.store import games_in_folder
from koikoi.presentation.scene.names import names_of, seat_names
from koikoi.presentation.sheets.formats import sheet_html
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.texts import name_in
from koikoi.util.errors import RecordError
from koikoi.util.files import retry_if_busy
from koikoi.util.messages import as_text, msg
from koikoi.web.readers import json_for
from koikoi.web.refusals import RefusedError
from koikoi.web.tables.saved import SavedMatch
from koikoi.web.tables.views import differences_of, frame_of

_GAMES_ON_A_PAGE = 12


def games(start: int) -> dict[str, Any]:
    """One page of the saved games, the latest first. No rules are built, so no plugin runs."""
    paths = [path for path in games_in_folder() if path.stem.isprintable()]
    shown = paths[start : start + _GAMES_ON_A_PAGE]
    return {"games": list(map(_summary, shown)), "has_more": start + len(shown) < len(paths)}


def replay(path: Path, own_seats: frozenset[int], seat: int | None, deal: int, lang: str) -> str:
    """A deal's frames, one for each move. Only one's own hand shows until the match is over.

    They are given as JSON, since wording so many would hold up the server's event loop.
    """
    saved = SavedMatch(path)
    record = saved.match.record()
    everyone = range(len(saved.seats))
    own = [n for n in everyone if n in own_seats and saved.seats[n] == HUMAN]
    allowed = list(everyone) if saved.match.is_over else own if len(own) == 1 else []
    if seat not in allowed:
        seat = next((n for n in (*own, *allowed) if n in allowed), None)
    deal = min(deal, len(record.deals) - 1)
    frames: list[dict[str, Any]] = []
    moves_shown, differences = None, differences_of(referee_of(saved.match))
    for referee, _ in steps(record):
        if len(referee.moves) > deal + 1:
            break
        if len(referee.moves) == deal + 1 and len(referee.moves[-1]) != moves_shown:
            moves_shown = len(referee.moves[-1])
            frames.append(frame_of(referee, record, seat, deal) | differences)
    names = seat_names(record, None)
    rounds = [event.round for event in saved.match.events if event.kind == "deal"]
    seats = [{"seat": n, "name": names[n]} for n in allowed]
    answer = {"rules": record.variant.name, "frames": frames, "rounds": rounds, "seats": seats}
    return json_for(answer | {"is_over": saved.match.is_over}, lang)


def record_of(path: Path) -> bytes:
    if not SavedMatch(path).match.is_over:
        words = msg("A record shows every card, so it is given once the match is over.")
        raise RefusedError(words, 403)
    return retry_if_busy(path.read_bytes)


def sheet_of(path: Path, lang: str) -> str:
    return sheet_html(rule_sheet(record_header(SavedMatch(path).match).variant), lang)


def _starting_total(rules: Mapping[str, Any], seat: int) -> Any:
    """`Variant.starting_totals`, read from a save's document without building the rules."""
    handicaps = rules.get("handicaps") or {}
    seats = SEAT_NAMES[seat % 2 :: 2] if rules.get("teams") else [SEAT_NAMES[seat]]
    own = [handicaps.get(name) or {} for name in seats]
    return rules["starting_points"] + sum(one.get("start") or 0 for one in own)


def _summary(path: Path) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": path.stem, "saved_at": 0, "is_damaged": True}
    with contextlib.suppress(
        OSError, RecordError, LookupError, TypeError, ValueError, AttributeError
    ):
        entry["saved_at"] = path.stat().st_mtime
        document = read_json(path)
        rules, labels = document["variant"], document.get("players", LABELS[:2])
        friends = guest_seats(path)
        own = (seat for seat, label in enumerate(labels) if label == HUMAN and seat not in friends)
        names = names_of(labels, document.get("seats") or [""] * len(labels), next(own, None))
        paid = [deal["points"] for deal in document["deals"] if deal.get("points")]
        totals = document.get("totals")
        # Rules that are only named would have to be built, to know where the totals start.
        if not totals and paid and isinstance(rules, dict) and "starting_points" in rules:
            by_seat = enumerate(zip(*paid, strict=True))
            totals = [_starting_total(rules, seat) + sum(own) for seat, own in by_seat]
        entry |= {
            "rules": name_in(rules),
            "players": list(map(as_text, names)),
            "is_over": bool(document.get("totals")),
            "deals": len(paid),
            "totals": list(map(int, totals or ())),
            "is_damaged": False,
        }
    return entry
