"""A scorebook's work with its rules, which workers do. None but `begin` writes a file."""

import datetime
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from koikoi.errors import RecordError
from koikoi.game.reading import read_json, variant_in
from koikoi.game.record import rules_document
from koikoi.render.sheets.formats import sheet_html
from koikoi.render.sheets.rule_sheet import rule_sheet
from koikoi.rules.variant import Variant
from koikoi.scene.parts import as_plain
from koikoi.scorebook.book import Scorebook, scorebooks_folder
from koikoi.scorebook.changing import Change, changed, check_seen, seated, tidy_name
from koikoi.scorebook.drafting import Form, draft_of, form_of
from koikoi.scorebook.reading import entry_from, load_scorebook
from koikoi.scorebook.tallying import Tally
from koikoi.text import join_words
from koikoi.web import rule_sets
from koikoi.web.workers import shelf

Json = Mapping[str, Any]


def begin(name: str, choice: Json, players: Sequence[str], dealer: int) -> Path:
    """A new scorebook, with its first match."""
    variant = rule_sets.build(choice)
    match = seated(variant, players, dealer, (), _today())
    path = scorebooks_folder() / f"{match.date}-{os.urandom(3).hex()}.json"
    Scorebook(tidy_name(name), rules_document(variant), (match,)).save(path, is_new=True)
    return path


def on_the_shelf() -> list[dict[str, str]]:
    """Each scorebook, from the one changed last. Listing one builds no rules, so runs no plugin."""
    paths = [path for path in scorebooks_folder().glob("*.json") if path.is_file()]
    paths.sort(key=lambda path: path.stat().st_mtime_ns, reverse=True)
    return [{"id": path.stem, **_label(path)} for path in paths if path.stem.isprintable()]


def _label(path: Path) -> dict[str, str]:
    try:
        document = read_json(path)
        rules, matches = document["variant"], document["matches"]
        players = join_words(dict.fromkeys(name for one in matches for name in one["players"]))
        return {
            "name": str(document.get("name") or players or path.stem),
            "rules": str(rules if isinstance(rules, str) else rules.get("name", "")),
            "date": str(matches[-1].get("date", "")) if matches else "",
        }
    except (RecordError, LookupError, TypeError, AttributeError):
        return {"name": path.name, "rules": "Damaged: open it to see where", "date": ""}


def open_book(path: Path) -> tuple[Scorebook, Form]:
    book = load_scorebook(path)
    return book, form_of(_variant(book.rules))


def sheet(rules: Json) -> str:
    return sheet_html(rule_sheet(_variant(rules)))


def seat(rules: Json, match: Tally | None, players: Sequence[str], dealer: int) -> Tally:
    """A new match, or one that is under way with other names or another first dealer."""
    entries, date = (match.entries, match.date) if match else ((), _today())
    return seated(_variant(rules), players, dealer, entries, date)


def draft(rules: Json, match: Tally, asked: Json) -> Any:
    """What a change that is being made needs to be told, and what it comes to so far."""
    variant = _variant(rules)
    change = _change(variant, asked)
    assert change.new is not None
    check_seen(match, change)
    return as_plain(draft_of(variant, match, change.place, change.new))


def change(rules: Json, match: Tally, asked: Json) -> Tally:
    variant = _variant(rules)
    return changed(variant, match, _change(variant, asked))


def _change(variant: Variant, asked: Json) -> Change:
    old, new = (None if asked[k] is None else entry_from(variant, asked[k]) for k in ("old", "new"))
    return Change(asked["place"], asked["count"], old, new)


def _variant(rules: Json) -> Variant:
    key = ("scorebook", json.dumps(rules))
    variant: Variant = shelf.get(key) or variant_in(rules, scorebooks_folder() / "rules.json", ())
    shelf.put(key, variant)
    return variant


def _today() -> str:
    return datetime.date.today().isoformat()
