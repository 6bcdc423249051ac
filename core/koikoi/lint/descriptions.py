"""Reports the words that will be missing from a variant's rule sheet."""

from koikoi.hooks.loading import plugin_of
from koikoi.hooks.rule_text import rule_text
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.layers.stack import report_plugin_error
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.util.errors import PluginError
from koikoi.util.messages import all_of, code, msg, verbatim
from koikoi.util.text import quote


def check_descriptions(loaded: Loaded, report: Report) -> None:
    """Report a plugin whose text fails, and each description that a later change has outdated.

    An inherited description is dropped with no warning, since it is not the author's to mend.
    """
    for name in loaded.variant.plugins:
        try:
            rule_text(plugin_of(loaded.variant, name), loaded.variant)
        except PluginError as error:
            report_plugin_error(error, loaded.place_of(f"plugins.{name}"), report)
    for table, noun in TABLES.items():
        for row in loaded.merged.live_rows(table):
            if row.outdated is None:
                continue
            description, change = row.outdated
            is_own = loaded.is_own(description.place) and not description.place.source.is_bundled
            if is_own and (hint := _to_restore(description, row.fields.get("description"))):
                message = msg(
                    "this changes the {noun} {id}, so the rule sheet leaves out "
                    "your description at {place}",
                    noun=noun,
                    id=quote(row.id),
                    place=verbatim(description.place),
                )
                report.warn("stale-description", change.at_key, message, hint)


def _to_restore(dropped: Node, new: Node | None) -> str:
    """How to make up for a dropped description, or "" if the new one does so."""
    if new is None:
        return msg("Give it a new description, or description: off for koikoi's own words.")
    # Plain text serves every language.
    if new.children and (lost := [lang for lang in dropped.children if lang not in new.children]):
        return msg(
            "Give the new description in {languages} too.", languages=all_of(map(code, lost))
        )
    return ""
