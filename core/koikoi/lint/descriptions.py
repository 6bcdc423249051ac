"""Warns where one of a variant's own descriptions has been left off its rule sheet."""

from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.loading import Loaded
from koikoi.loader.report import Report
from koikoi.util.text import quote


def warn_of_stale_descriptions(loaded: Loaded, report: Report) -> None:
    """An inherited description gives way with no warning, since it is not the author's to mend."""
    for table, noun in TABLES.items():
        for row in loaded.merged.live_rows(table):
            if row.outdated is None or "description" in row.fields:
                continue
            description, change = row.outdated
            if loaded.is_own(description.place) and not description.place.source.is_bundled:
                message = (
                    f"this changes the {noun} {quote(row.id)}, so the rule sheet leaves out "
                    f"your description at {description.place}"
                )
                hint = "Give it a new description, or description: off for koikoi's own words."
                report.warn("stale-description", change.at_key, message, hint)
