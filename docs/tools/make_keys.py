"""Writes docs/keys.md from the variant schema. A test fails when the page is out of date."""

import json
from pathlib import Path

from koikoi.loader.schema.validation import published

PAGE = Path(__file__).parents[1] / "keys.md"
SECTIONS = {
    "yaku": "A yaku",
    "clause": "A counting clause in `needs`",
    "modifier": "A modifier",
    "deal_check": "A deal check",
    "handicap": "A handicap",
    "sitting_out": "Sitting out",
    "described_formula": "A formula with a description",
    "example": "An example",
}
INTRODUCTION = """\
# Keys

Every key of variant format 1. [Writing variants](writing-variants.md) shows them in use.
The defaults are those of a file with no `extends`; `koikoi show standard --format yaml` prints
what `standard` sets. For text by language, see
[In several languages](writing-variants.md#in-several-languages).

<!-- Made from schemas/variant.schema.json by: python docs/tools/make_keys.py -->
"""


def table(keys):
    schema = published("variant")
    lines = ["| Key | Values | Default | Meaning |", "| --- | --- | --- | --- |"]
    for key, part in keys.items():
        values = schema.describe(part).replace(" from -1,000,000,000 to 1,000,000,000", "")
        values = values.replace(" to 1,000,000,000", " up").replace(" of key: value", "")
        default = json.dumps(part["default"]).strip('"')
        unset = default in ("", "null", "[]", "{}") or "Required" in part["description"]
        unset = unset or "has this" in part["description"]
        shown = "" if unset else f"`{default}`"
        lines.append(f"| `{key}` | {values} | {shown} | {part['description']} |")
    return "\n".join(lines)


def page():
    root = published("variant").root
    parts = [INTRODUCTION, "## The top level\n", table(root["properties"])]
    for name, title in SECTIONS.items():
        parts += [f"\n## {title}\n", table(root["definitions"][name]["properties"])]
    return "\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
