"""Keeps unsaved drafts in the data folder, so that they outlast a browser and an address.

Each page that changes a draft writes it under an id of its own, so two tabs never share a file.
"""

import contextlib
import hashlib
import json
from functools import partial
from pathlib import Path
from typing import Any

from koikoi.game.store import games_folder
from koikoi.util.files import retry_if_busy, write_atomically
from koikoi.util.messages import msg
from koikoi.web.refusals import RefusedError, refusing_os_errors

_LISTED = ("id", "file", "version", "edited", "title", "about")


def digest(name: Path | str) -> str:
    """A short name for a served folder or a draft's id, which any file system can hold."""
    return hashlib.sha256(str(name).encode("utf-8", "surrogatepass")).hexdigest()[:12]


def keep(served: Path, draft: dict[str, Any]) -> None:
    """Write a draft, and forget the one that it `replaces`. An outdated copy is ignored."""
    path = _path(served, draft["id"])
    if (there := _read(path)) and there["edited"] > draft["edited"]:
        return
    with refusing_os_errors(msg("The draft cannot be kept"), 507):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, json.dumps(draft))
    if earlier := draft["replaces"]:
        forget(served, earlier["id"], earlier["edited"])


def forget(served: Path, draft_id: str, edited: int) -> None:
    """Delete a draft, unless it has been changed since `edited`, as it may be in another tab."""
    path = _path(served, draft_id)
    if (there := _read(path)) and there["edited"] <= edited:
        with refusing_os_errors(msg("The draft cannot be discarded"), 507):
            retry_if_busy(partial(path.unlink, missing_ok=True))


def read(served: Path, draft_id: str) -> dict[str, Any]:
    if draft := _read(_path(served, draft_id)):
        return draft
    raise RefusedError(
        msg("That draft has been saved, discarded or continued in another tab."), 404
    )


def listed(served: Path) -> list[dict[str, Any]]:
    """The drafts without their texts, from the newest."""
    drafts = filter(None, map(_read, _folder(served).glob("*.json")))
    found = [{key: draft[key] for key in _LISTED} for draft in drafts]
    return sorted(found, key=lambda draft: draft["edited"], reverse=True)


def _read(path: Path) -> dict[str, Any] | None:
    """A damaged file is passed over, and left where it is."""
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(retry_if_busy(path.read_bytes))
        return {key: stored[key] for key in (*_LISTED, "text")} | {"edited": int(stored["edited"])}
    return None


def _folder(served: Path) -> Path:
    return games_folder().with_name("drafts") / digest(served)


def _path(served: Path, draft_id: str) -> Path:
    return _folder(served) / f"{digest(draft_id)}.json"
