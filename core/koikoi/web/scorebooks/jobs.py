"""A scorebook's work with its rules, which workers do. None but `begin` writes a file."""

import contextlib
import datetime
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from koikoi import fence
from koikoi.errors import RecordError
from koikoi.files import stamp_of
from koikoi.game.reading import plugin_warnings, read_json, variant_in
from koikoi.game.record import rules_document
from koikoi.render.sheets.formats import sheet_html
from koikoi.render.sheets.rule_sheet import rule_sheet
from koikoi.rules.variant import Variant
from koikoi.scene.parts import as_plain
from koikoi.scorebook.book import KeptMatch, Rules, Scorebook, scorebooks_folder
from koikoi.scorebook.changing import (
    Change,
    changed,
    check_seen,
    checked_tally,
    tidy_name,
    tidy_names,
)
from koikoi.scorebook.drafting import draft_of
from koikoi.scorebook.forms import Form, form_of
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.reading import entry_from, load_scorebook, tally_from
from koikoi.scorebook.tallying import Tally
from koikoi.text import fold, join_words
from koikoi.web import rule_sets
from koikoi.web.workers import shelf

Json = Mapping[str, Any]


def begin(name: str, choice: Json, players: Sequence[str], dealer: int) -> Path:
    """A new scorebook, with its first match."""
    variant = rule_sets.build(choice)
    match = KeptMatch(
        rules_document(variant), checked_tally(variant, players, dealer, (), _today())
    )
    path = scorebooks_folder() / f"{match.tally.date}-{os.urandom(3).hex()}.json"
    Scorebook(tidy_name(name), match.rules, (match,)).save(path, is_new=True)
    return path


def on_the_shelf() -> list[dict[str, str]]:
    """Each scorebook, from the one changed last. Listing one builds no rules, so runs no plugin."""
    paths = [path for path in scorebooks_folder().glob("*.json") if path.is_file()]
    paths.sort(key=lambda path: path.stat().st_mtime_ns, reverse=True)
    return [{"id": path.stem, **_label(path)} for path in paths if path.stem.isprintable()]


def _label(path: Path) -> dict[str, str]:
    try:
        document = read_json(path)
        matches = document["matches"]
        *_, rules = document["variant"], *(one["variant"] for one in matches if "variant" in one)
        players = join_words(dict.fromkeys(name for one in matches for name in one["players"]))
        return {
            "name": str(document.get("name") or players or path.stem),
            "rules": str(rules if isinstance(rules, str) else rules.get("name", "")),
            "date": str(matches[-1].get("date", "")) if matches else "",
        }
    except (RecordError, LookupError, TypeError, AttributeError):
        return {"name": path.name, "rules": "Damaged: open it to see where", "date": ""}


def open_book(path: Path) -> tuple[Scorebook, dict[str, Form]]:
    """A scorebook, and the form of each of its sets of rules that builds, by `key_of`."""
    book, forms = load_scorebook(path), {}
    in_use = [match.rules for match in book.matches] or [book.rules]
    for key, rules in {key_of(rules): rules for rules in in_use}.items():
        with contextlib.suppress(RecordError):  # for which its matches are locked
            forms[key] = form_of(_variant(rules))
    return book, forms


def key_of(rules: Rules) -> str:
    return json.dumps(rules)


def sheet(rules: Rules) -> str:
    return sheet_html(rule_sheet(_variant(rules)))


def new_match(
    rules: Rules, choice: Json | None, players: Sequence[str], dealer: int
) -> tuple[KeptMatch, Form]:
    """Under the rules of `choice`, or with None under `rules`."""
    variant = _variant(rules) if choice is None else rule_sets.build(choice)
    rules = _as_today(rules, variant) if choice is None else rules_document(variant)
    return KeptMatch(rules, checked_tally(variant, players, dealer, (), _today())), form_of(variant)


def rescore(rules: Rules, locked: Locked) -> tuple[KeptMatch, Form]:
    """Settle a locked match with the plugins as they are now."""
    variant = _variant(rules)
    tally = tally_from(variant, locked.document, "this match")
    return KeptMatch(_as_today(rules, variant), tally), form_of(variant)


def _as_today(rules: Rules, variant: Variant) -> Rules:
    return rules_document(variant) if plugin_warnings(rules, variant) else rules


def retally(rules: Rules, tally: Tally, changes: Json) -> Tally:
    """A match with other `players`, another first `dealer`, or `ended` changed."""
    heading = {key: getattr(tally, key) for key in ("players", "dealer", "date", "ended")}
    return checked_tally(_variant(rules), entries=tally.entries, **{**heading, **changes})


def rename(matches: Sequence[KeptMatch], old: str, new: str) -> tuple[KeptMatch, ...]:
    """The matches, with a player's new name in each that they played."""

    def renamed(match: KeptMatch) -> KeptMatch:
        tally = match.tally
        players = tuple(new if fold(name) == fold(old) else name for name in tally.players)
        if players == tally.players:
            return match
        if isinstance(tally, Locked):
            document = {**tally.document, "players": tidy_names(players)}
            return replace(match, tally=replace(tally, document=document))
        return replace(match, tally=retally(match.rules, tally, {"players": players}))

    return tuple(map(renamed, matches))


def draft(rules: Rules, tally: Tally, asked: Json) -> Any:
    """What a change that is being made needs to be told, and what it comes to so far."""
    variant = _variant(rules)
    change = _change(variant, asked)
    assert change.new is not None
    check_seen(tally, change)
    return as_plain(draft_of(variant, tally, change.place, change.new))


def change(rules: Rules, tally: Tally, asked: Json) -> Tally:
    variant = _variant(rules)
    return changed(variant, tally, _change(variant, asked))


def _change(variant: Variant, asked: Json) -> Change:
    old, new = (None if asked[k] is None else entry_from(variant, asked[k]) for k in ("old", "new"))
    return Change(tuple(asked["seated"]), asked["place"], asked["count"], old, new)


def _variant(rules: Rules) -> Variant:
    """Built again once a plugin's file has changed."""
    place, fence_now = scorebooks_folder() / "rules.json", fence.standing()
    stamps = [stamp_of(Path(file)) for file in fence_now.plugin_files] if fence_now else []
    return shelf.kept(("scorebook", key_of(rules), *stamps), lambda: variant_in(rules, place, ()))


def _today() -> str:
    return datetime.date.today().isoformat()
