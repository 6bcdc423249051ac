"""Keeps what has been judged of each review, between the short jobs that a page asks for.

Nothing runs unless a page is asking, so one that is cancelled or closed costs at most one more job.
"""

from collections import Counter
from pathlib import Path

from koikoi.game.invitations import Invitation, place_of
from koikoi.util.messages import msg
from koikoi.web import limits
from koikoi.web.refusals import RefusedError
from koikoi.web.site import Site
from koikoi.web.tables import review_jobs
from koikoi.web.tables.review_jobs import Progress

_JOB_SECONDS = 0.7


class Reviews:
    def __init__(self) -> None:
        self._kept: dict[Path, Progress] = {}  # the latest used is last
        self._asking: Counter[str | None] = Counter()

    async def advance(
        self, site: Site, path: Path, invitation: Invitation | None, lang: str, goes_on: bool
    ) -> str:
        """Judge some more of a match, or only sum up so far. Gives the page's answer as JSON."""
        visitor = invitation.key if invitation else None
        if self._asking[visitor] >= (most := limits.REVIEWS_AT_ONCE):
            words = msg("You are at the limit of {n} reviews at once. Let one finish.", n=most)
            raise RefusedError(words, 429)
        self._asking[visitor] += 1
        try:
            # Pages that ask for the same review take turns, and share the work.
            async with site.queue_of(f"{place_of(path)}/review"):
                known, seconds = self._kept.get(path, Progress()), _JOB_SECONDS if goes_on else 0
                known, answer = await site.reviews.run(
                    review_jobs.advance, path, known, seconds, lang
                )
                self._kept.pop(path, None)
                self._kept[path] = known
        finally:
            self._asking[visitor] -= 1
        if len(self._kept) > limits.REVIEWS_KEPT:
            del self._kept[next(iter(self._kept))]
        return answer
