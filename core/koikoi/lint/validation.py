"""Every check of a variant, in one call."""

from collections.abc import Iterable

from koikoi.hooks.discovery import StrPath
from koikoi.lint.descriptions import check_descriptions
from koikoi.lint.examples import run_examples
from koikoi.lint.idle_mods import idle_warnings, own_mods
from koikoi.lint.misleading_lines import warn_of_misreadings
from koikoi.lint.trials import play_trials
from koikoi.loader.layers.overrides import Overrides
from koikoi.loader.layers.sources import Origin
from koikoi.loader.loading import VariantSource, load, rereadable
from koikoi.loader.report import Report
from koikoi.util.errors import Diagnostic, VariantError


def validate(
    variant: VariantSource | Origin,
    *,
    mods: Iterable[StrPath] = (),
    overrides: Overrides = (),
    plugin_path: Iterable[StrPath] = (),
) -> tuple[Diagnostic, ...]:
    """All the errors and warnings of a variant, from loading, lints, examples and trial games.

    It takes the arguments of `load_variant`, and returns problems instead of raising them.
    """
    report = Report()
    try:
        source = rereadable(variant)
        loaded = load(source, mods, overrides, plugin_path)
        for warning in (*loaded.variant.warnings, *idle_warnings(loaded, own_mods(loaded))):
            report.add(warning)
        warn_of_misreadings(loaded, report)
        check_descriptions(loaded, report)
        play_trials(loaded, report)
        if loaded.examples:
            # Examples belong to the file as written.
            as_written = loaded if loaded.is_as_written else load(source, plugin_path=plugin_path)
            run_examples(as_written, report)
    except VariantError as error:
        return tuple(dict.fromkeys((*report.diagnostics, *error.diagnostics)))
    return report.diagnostics
