"""Why a request or a message is refused, in words for the page."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from koikoi.hooks.discovery import MissingPluginError
from koikoi.util.errors import Diagnostic, KoikoiError, VariantError
from koikoi.util.files import reason
from koikoi.util.messages import as_text, code, joined, msg, paragraph


class RefusedError(KoikoiError):
    """The server will not or cannot do what was asked. `status` is the HTTP status."""

    def __init__(self, words: str, status: int = 400) -> None:
        super().__init__(words, status)
        self.words = words
        self.status = status

    def _as_text(self) -> str:
        return self.words


@contextmanager
def refusing_os_errors(failure: str, status: int) -> Iterator[None]:
    """Turn an OSError in the block into a RefusedError that says `failure`, and then the cause."""
    try:
        yield
    except OSError as error:
        raise RefusedError(
            msg("{failure}: {cause}.", failure=failure, cause=reason(error)), status
        ) from error


def message_of(error: KoikoiError) -> str:
    """Any of koikoi's errors as a message, with a line for each problem."""
    if isinstance(error, VariantError):
        return joined((_problem(one) for one in error.diagnostics if one.severity == "error"), "\n")
    if isinstance(error, MissingPluginError):
        return paragraph(msg("{problem}.", problem=error), error.hint)
    return as_text(error)


def status_of(error: KoikoiError) -> int:
    return error.status if isinstance(error, RefusedError) else 422


def _problem(found: Diagnostic) -> str:
    place = code(Path(found.file).name)
    if found.line:
        place = msg("{file}, line {line}", file=place, line=found.line)
    return paragraph(msg("{place}: {problem}.", place=place, problem=found.message), found.hint)
