"""Collects a variant's problems, so that one run can report them all."""

from collections.abc import Iterable
from typing import Literal, NoReturn

from koikoi.loader.comment_hints import failed_comment, value_as_comment
from koikoi.loader.nodes import Place
from koikoi.util.errors import Diagnostic, PluginError, VariantError
from koikoi.util.messages import as_text, joined, msg, verbatim
from koikoi.util.text import choose_from, did_you_mean, nearest

# Every diagnostic code. They are stable: scripts match on them.
CODES = (
    "unreadable-file",
    "encoding",
    "syntax",
    "bad-character",
    "not-a-mapping",
    "not-a-variant",
    "several-documents",
    "yaml-tag",
    "bad-alias",
    "limit",
    "newer-format",
    "duplicate-key",
    "unknown-key",
    "missing-key",
    "no-value",
    "bad-value",
    "bad-formula",
    "unknown-name",
    "unknown-card",
    "unknown-set",
    "unknown-id",
    "unknown-variant",
    "layer-cycle",
    "incomplete-row",
    "deal-does-not-fit",
    "replacement-cycle",
    "no-yaku",
    "knockout-at-start",
    "target-reached",
    "bad-seats",
    "endless-match",
    "unknown-plugin",
    "plugin-failed",
    "plugin-problem",
    "bad-example",
    "example-failed",
    "trial-failed",
    "skipped-patch",
    "mod-clash",
    "impossible-yaku",
    "always-replaced",
    "twin-yaku",
    "impossible-deal-check",
    "unused-tag",
    "no-effect",
    "stale-description",
    "misread-text",
    "shadowed-name",
)
# These errors are left out when a parent, mod or plugin failed to load, since it might have
# supplied what is missing. A likely typo is reported all the same.
_DOUBTFUL = ("unknown-id", "unknown-set", "incomplete-row", "no-yaku", "knockout-at-start")
MAX_PROBLEMS = 500

Severity = Literal["error", "warning"]


class Report:
    """The problems found so far."""

    def __init__(self) -> None:
        self._found: dict[Diagnostic, None] = {}
        self.errors = 0
        self.lacks_a_layer = False

    def error(
        self, code: str, place: Place, message: str, hint: str, is_typo: bool = False
    ) -> None:
        """`is_typo` says that the name at fault is very like a known one."""
        if is_typo or not (self.lacks_a_layer and code in _DOUBTFUL):
            self.add(_error(code, place, message, hint))

    def unknown_id(
        self, place: Place, message: str, name: str, known: Iterable[str], otherwise: str = ""
    ) -> None:
        """Report an id with the nearest known one. With none near, give `otherwise` or them all."""
        ids = list(known)
        close = nearest(name, ids)
        hint = did_you_mean(close) if close else otherwise or choose_from(ids)
        self.error("unknown-id", place, message, hint, is_typo=bool(close))

    def warn(self, code: str, place: Place, message: str, hint: str) -> None:
        self.add(diagnostic("warning", code, place, message, hint))

    def refuse(self, code: str, place: Place, message: str, hint: str) -> NoReturn:
        """Report an error that leaves nothing more worth checking."""
        self._found[_error(code, place, message, hint)] = None
        raise VariantError(self.diagnostics)

    def add(self, found: Diagnostic) -> None:
        self._found[found] = None
        self.errors += found.severity == "error"
        if self.errors == MAX_PROBLEMS:
            message = msg("stopped at the limit of {n} problems", n=MAX_PROBLEMS)
            hint = msg("Mend these and validate again. Is this a variant file?")
            last = Diagnostic(found.file, found.line, found.column, "error", "limit", message, hint)
            raise VariantError((*self.diagnostics, last))

    def stop_on_errors(self) -> None:
        if self.errors:
            raise VariantError(self.diagnostics)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """File by file, from the top down."""
        files = list(dict.fromkeys(found.file for found in self._found))
        return tuple(sorted(self._found, key=lambda d: (files.index(d.file), d.line, d.column)))


def _error(code: str, place: Place, message: str, hint: str) -> Diagnostic:
    """An error. If a comment was read as part of the value, that is reported as the cause."""
    if code != "limit" and (cause := failed_comment(place)):
        return diagnostic("error", "bad-character", *cause)
    if code == "no-value":
        hint = value_as_comment(place) or hint
    return diagnostic("error", code, place, message, hint)


def diagnostic(severity: Severity, code: str, place: Place, message: str, hint: str) -> Diagnostic:
    """A problem at a place."""
    assert code in CODES, code
    where = (place.source.name, place.line, place.column)
    return Diagnostic(
        *where, severity, code, _located(message, place), hint, place.source_line, place.width
    )


def _located(problem: str, place: Place) -> str:
    """A problem with the plugin and the key that it is in, where no line can show those."""
    plugin, key = place.source.plugin, place.context
    if plugin and key:
        return msg(
            "plugin {plugin}, {key}: {problem}",
            plugin=verbatim(plugin),
            key=verbatim(key),
            problem=problem,
        )
    if plugin:
        return as_text(PluginError(plugin, problem))
    return joined((verbatim(key), problem), ": ") if key else problem
