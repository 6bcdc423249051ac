"""Opens and saves the files that are edited. No rules are loaded here, so no plugin runs."""

import hashlib
import os
from itertools import count
from pathlib import Path
from typing import Any

from koikoi.config.editing.saving import encoded_like
from koikoi.config.layering.sources import SUFFIXES
from koikoi.config.nodes import MAX_BYTES
from koikoi.config.text.writing import to_yaml
from koikoi.decoding import SAVE_AS_UTF8, EncodingError, decode, read_start
from koikoi.fence import Fence
from koikoi.files import reason, write_atomically
from koikoi.text import quote
from koikoi.web.refusals import RefusedError

NEW_NAME, _NEW_STEM = "Our rules", "our-rules"


def path_of(fence: Fence, name: str) -> Path:
    """The variant file that a page names, which need not exist, from the served folder."""
    path = Path(name)
    is_plain = name.isprintable() and not path.anchor and ".." not in path.parts
    if not (is_plain and fence.holds(fence.folder / path)):
        raise RefusedError(f"{quote(name)} is outside the folder that is being served.", 403)
    # Under a variant's name, a link could still lead to a plugin's code.
    real = Path(os.path.realpath(fence.folder / path)).relative_to(fence.folder)
    if any(one.suffix.lower() not in SUFFIXES for one in (path, real)):
        raise RefusedError(f"{quote(name)} is no variant's name: end it with .yaml.")
    if any(part.startswith(".") for part in (*path.parts, *real.parts)):
        raise RefusedError(f"{quote(name)} would be hidden. Start its name with no dot.")
    return path


def opened(fence: Fence, name: str) -> dict[str, Any]:
    """A file as a draft. `version` tells later whether it has been changed elsewhere."""
    content = _content(fence, name)
    if content is None:
        raise RefusedError(f"There is no file {quote(name)}. It may have been moved.", 404)
    file = path_of(fence, name).as_posix()
    return {"file": file, "text": text_of(content, name), "version": _version(content)}


def started(fence: Fence, text: str) -> dict[str, Any]:
    """A draft with no file yet, under a name that is free."""
    names = (f"{_NEW_STEM}{f'-{n}' if n > 1 else ''}.yaml" for n in count(1))
    free = next(name for name in names if not os.path.lexists(fence.folder / name))
    return {"file": free, "text": text, "version": None}


def extending(parent: str) -> str:
    return to_yaml({"name": NEW_NAME, "extends": parent})


def text_of(content: bytes, name: str) -> str:
    _check_size(content, name)
    try:
        return decode(content)
    except EncodingError as error:
        raise RefusedError(f"{name}, line {error.line}: {error}. {SAVE_AS_UTF8}", 422) from None


def as_saved(fence: Fence, name: str, text: str) -> bytes:
    """The bytes that saving would write."""
    return _encoded(_content(fence, name), name, text)


def save(fence: Fence, name: str, text: str, version: str | None) -> dict[str, Any]:
    """Write over the file in `version`, or with None a new one. Anything else is a `conflict`."""
    before = _content(fence, name)
    if before is not None and _version(before) != version:
        what = "was changed elsewhere since you opened it" if version else "is there already"
        return {"conflict": f"{name} {what}.", "version": _version(before)}
    content = _encoded(before, name, text)
    try:
        write_atomically(fence.folder / path_of(fence, name), content, is_new=before is None)
    except OSError as error:
        raise RefusedError(f"{name} cannot be saved: {reason(error)}.", 507) from error
    return {"conflict": None, "version": _version(content)}


def _content(fence: Fence, name: str) -> bytes | None:
    path = fence.folder / path_of(fence, name)
    try:
        if path.exists() and not path.is_file():  # reading a pipe could wait for ever
            raise RefusedError(f"{quote(name)} is not an ordinary file.")
        return read_start(path, MAX_BYTES)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise RefusedError(f"{name} cannot be read: {reason(error)}.", 422) from error


def _encoded(before: bytes | None, name: str, text: str) -> bytes:
    try:
        content = encoded_like(before or b"", text)
    except UnicodeDecodeError:  # the file to be replaced has no encoding worth keeping
        return _encoded(None, name, text)
    except UnicodeEncodeError as error:
        raise RefusedError("The text has half of a character, which no file can hold.") from error
    _check_size(content, name)
    return content


def _check_size(content: bytes, name: str) -> None:
    if len(content) > MAX_BYTES:
        raise RefusedError(f"{name} is over the limit of 1 MiB for a variant.", 413)


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
