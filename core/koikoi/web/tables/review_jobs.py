"""The jobs of a review. Each refuses a match that is in play, whatever was judged of it before."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from koikoi.game.locks import save_lock
from koikoi.game.match import record_header
from koikoi.game.record import people_of
from koikoi.presentation.scene.names import seat_names
from koikoi.reviews.reviewer import Reviewer, Step
from koikoi.reviews.wording import METHOD
from koikoi.util.messages import msg
from koikoi.web.readers import json_for
from koikoi.web.refusals import RefusedError
from koikoi.web.tables import tries
from koikoi.web.tables.review_views import review_view
from koikoi.web.tables.saved import SavedMatch, save
from koikoi.web.workers import cache


@dataclass(frozen=True)
class Progress:
    """The first steps of the review of a save, as it was at `saved_at`."""

    saved_at: int = 0
    steps: tuple[Step, ...] = ()


def heading(path: Path, own_seats: frozenset[int]) -> dict[str, Any]:
    """The seats' names, and the seat to review first: the visitor's own, or else any person's."""
    record = record_header(_finished(path).match)
    people = people_of(record)
    own = [seat for seat in people if seat in own_seats]
    names = seat_names(record, min(people, default=None))
    return {"names": names, "method": METHOD, "seat": min(own or people, default=0)}


def advance(path: Path, known: Progress, seconds: float, lang: str) -> tuple[Progress, str]:
    """Take steps for about so long, and give the page's answer as JSON.

    The answer has the review once it is complete, or with no `seconds` as far as it goes.
    """
    saved = _finished(path)
    reviewer = cache.get_or_create(
        ("review", path, saved.saved_at),
        lambda: Reviewer(saved.match.record(), range(len(saved.seats))),
    )
    steps = list(known.steps if known.saved_at == saved.saved_at else ())
    deadline = time.monotonic() + seconds
    while len(steps) < len(reviewer.places) and time.monotonic() < deadline:
        steps.append(reviewer.step(len(steps)))
    answer: dict[str, Any] = {"done": len(steps), "of": len(reviewer.places)}
    if len(steps) == len(reviewer.places) or not seconds:
        answer["review"] = review_view(reviewer.review(steps), saved.match)
    return Progress(saved.saved_at, tuple(steps)), json_for(answer, lang)


def start_try(path: Path, try_path: Path, deal: int, move: int) -> None:
    record = tries.from_position(_finished(path).match.record(), deal, move)
    file = tries.file_for(try_path)
    with save_lock(try_path):
        save(file, record)


def _finished(path: Path) -> SavedMatch:
    if not (saved := SavedMatch(path)).match.is_over:
        words = msg(
            "This match is not over. A review could help a player, so it waits for the end."
        )
        raise RefusedError(words, 403)
    return saved
