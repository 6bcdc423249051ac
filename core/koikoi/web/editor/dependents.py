"""The job that finds which other files a save would break."""

from contextlib import suppress
from pathlib import Path

from koikoi.editor.dependencies import built_on, is_same_file, once_saved
from koikoi.lint.validation import validate
from koikoi.loader.layers.sources import Origin
from koikoi.util import confinement
from koikoi.util.errors import Diagnostic, VariantError
from koikoi.util.messages import code, msg
from koikoi.web import rule_sets
from koikoi.web.editor.drafts import DraftText


def breakages(sent: DraftText) -> list[str]:
    """A sentence for each file that is built on the draft's, and would have a new fault."""
    sentences: list[str] = []
    for path in rule_sets.own_files():
        if _depends(path, sent.path) and (after := _faults(once_saved(path, sent.path, sent.text))):
            known = {_kind(fault) for fault in _faults(path)}
            if new := [fault for fault in after if _kind(fault) not in known]:
                file, problem = code(path.as_posix()), new[0].message
                sentences.append(
                    msg("It would break {file}: {problem}.", file=file, problem=problem)
                )
    return sentences


def _depends(path: Path, saved: Path) -> bool:
    with suppress(VariantError):  # a file that cannot be read is broken already
        return not is_same_file(path, saved) and bool(
            built_on(path, None, saved, confinement.current())
        )
    return False


def _faults(path: Path) -> list[Diagnostic]:
    """A mod whose change is skipped only warns, but the rules are no longer what they were."""
    found = validate(Origin(str(path), path))
    return [one for one in found if one.severity == "error" or one.code == "skipped-patch"]


def _kind(fault: Diagnostic) -> tuple[str, str, str]:
    """What tells one fault from another, even if its line has moved."""
    return fault.code, fault.file, fault.source_line
