"""Reads cards off a table drawn as text."""

import re

from koikoi.presentation.terminal.card_text import month_label, with_kind


def shows(text, card):
    """By its id, or by its short name under its month, as the field and the hand have it."""
    month, name = month_label(card.month, "willow"), re.escape(with_kind(card))
    by_month = rf"(?<!\d){month}(:[^|\n]*| +){name}"
    return bool(re.search(rf"(?<![\w-]){card.id}(?![\w-])|{by_month}", text))
