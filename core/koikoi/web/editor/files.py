"""Opens and saves the files that are edited. No rules are loaded here, so no plugin runs."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from koikoi.editor.dependencies import built_on
from koikoi.editor.draft import UNSAVED, as_json
from koikoi.editor.file_bytes import encoded_like
from koikoi.editor.outline import Outline
from koikoi.loader.layers.sources import SUFFIXES
from koikoi.loader.nodes import MAX_BYTES
from koikoi.loader.writer import to_yaml
from koikoi.util.confinement import Confinement
from koikoi.util.decoding import SAVE_AS_UTF8, EncodingError, decode, read_start
from koikoi.util.errors import VariantError
from koikoi.util.files import write_atomically
from koikoi.util.messages import code, joined, msg, paragraph
from koikoi.util.text import is_legible, quote
from koikoi.web.refusals import RefusedError, message_of, refusing_os_errors

# A file has the English. With this context, `with_texts` gives each reader their own.
NEW_NAME = str(msg("Our rules", context="name of: "))
_LONGEST_STEM = 60


def path_of(confinement: Confinement, name: str, suffixes: tuple[str, ...] = SUFFIXES) -> Path:
    """Validate a file name from a page. It is relative to the served folder, and may not exist."""
    path = Path(name)
    is_plain = is_legible(name) and not path.anchor and ".." not in path.parts
    if not (is_plain and confinement.holds(confinement.folder / path)):
        raise RefusedError(
            msg("{file} is outside the folder that is being served.", file=quote(name)), 403
        )
    # Under a variant's name, a link could still lead to a plugin's code.
    real = Path(os.path.realpath(confinement.folder / path)).relative_to(confinement.folder)
    if any(one.suffix.lower() not in suffixes for one in (path, real)):
        raise RefusedError(msg("{file} is no variant's name: end it with .yaml.", file=quote(name)))
    if any(part.startswith(".") for part in (*path.parts, *real.parts)):
        raise RefusedError(
            msg("{file} would be hidden. Start its name with no dot.", file=quote(name))
        )
    return path


def draft_path(confinement: Confinement, name: str) -> Path:
    """`path_of`, also for a draft that has no file yet."""
    return path_of(confinement, name, (*SUFFIXES, UNSAVED))


def opened(confinement: Confinement, name: str) -> dict[str, Any]:
    """A file as a draft. `version` tells later whether it has been changed elsewhere."""
    content = _content(confinement, name)
    if content is None:
        raise RefusedError(
            msg("There is no file {file}. It may have been moved.", file=quote(name)), 404
        )
    file = path_of(confinement, name).as_posix()
    return {"file": file, "text": text_of(content, name), "version": _version(content)}


def started(text: str, name: str = "") -> dict[str, Any]:
    """A draft with no file yet. `name` is the one that it had on the user's device."""
    stem = Path(name.replace("\\", "/")).stem.lstrip(".")[:_LONGEST_STEM]
    file = (stem if stem and is_legible(stem) and ":" not in stem else NEW_NAME) + UNSAVED
    return {"file": file, "text": text, "version": None}


def extending(parent: str) -> str:
    return to_yaml({"name": NEW_NAME, "extends": parent})


def text_of(content: bytes, name: str) -> str:
    _check_size(content, name)
    try:
        return decode(content)
    except EncodingError as error:
        place = msg("{file}, line {line}", file=name, line=error.line)
        problem = msg("{place}: {problem}.", place=place, problem=error)
        raise RefusedError(paragraph(problem, SAVE_AS_UTF8), 422) from None


def as_saved(confinement: Confinement, name: str, text: str) -> bytes:
    """The bytes that saving would write."""
    return _encoded(_content(confinement, name), name, _in_format_of(name, text))


def would_drop_comments(name: str, text: str) -> bool:
    return _in_format_of(name, text) != text and "#" in Outline(text).bare


def save(confinement: Confinement, name: str, text: str, version: str | None) -> dict[str, Any]:
    """Replace the file if it is at `version`, or with None create it. Return the `text` written.

    Anything else is a `conflict`. Its `version` is the one to send in order to replace the file
    all the same, or None if that cannot be done. `base` is the file, if the text is built on it.
    """
    path, before = confinement.folder / path_of(confinement, name), _content(confinement, name)
    if before is not None:
        taken = msg("{file} is there already.", file=code(name))
        try:
            base = built_on(path, text, path, confinement)
        except VariantError:
            if version is None:
                why = msg("Your text cannot be read, so it may be built on that file.")
                return {"conflict": paragraph(taken, why), "version": None}
            base = None
        if base:
            words = msg(
                "Your rules are built on {file}. Replacing it would lose what they stand on.",
                file=code(name),
            )
            file = Path(os.path.relpath(base, confinement.folder)).as_posix()
            return {"conflict": words, "version": None, "base": file}
        if _version(before) != version:
            stale = msg("{file} was changed elsewhere since you opened it.", file=code(name))
            return {"conflict": stale if version else taken, "version": _version(before)}
    text = _in_format_of(name, text)
    content = _encoded(before, name, text)
    with refusing_os_errors(msg("{file} cannot be saved", file=code(name)), 507):
        write_atomically(path, content, is_new=before is None)
    return {"conflict": None, "version": _version(content), "text": text}


def _in_format_of(name: str, text: str) -> str:
    """A file named .json gets JSON. Text that was typed as JSON stays so, even if invalid."""
    if not name.lower().endswith(".json") or re.match(r'\s*\{\s*"', text):
        return text
    try:
        return as_json(text, Path(name))
    except VariantError as error:
        advice = msg("Mend that, or choose a name that ends with .yaml.")
        lines = msg("This cannot be written as JSON."), message_of(error), advice
        raise RefusedError(joined(lines, "\n")) from None


def _content(confinement: Confinement, name: str) -> bytes | None:
    path = confinement.folder / path_of(confinement, name)
    with (
        refusing_os_errors(msg("{file} cannot be read", file=code(name)), 422),
        suppress(FileNotFoundError),
    ):
        if path.exists() and not path.is_file():  # reading a pipe could wait for ever
            raise RefusedError(msg("{file} is not an ordinary file.", file=quote(name)))
        return read_start(path, MAX_BYTES)
    return None


def _encoded(before: bytes | None, name: str, text: str) -> bytes:
    try:
        content = encoded_like(before or b"", text)
    except UnicodeDecodeError:  # the file to be replaced has no encoding worth keeping
        return _encoded(None, name, text)
    except UnicodeEncodeError as error:
        words = msg("The text has half of a character, which no file can hold.")
        raise RefusedError(words) from error
    _check_size(content, name)
    return content


def _check_size(content: bytes, name: str) -> None:
    if len(content) > MAX_BYTES:
        raise RefusedError(msg("{file} is over the limit of 1 MiB for a variant.", file=name), 413)


def _version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
