"""The jobs that workers run for a scorebook. Only `begin` writes a file."""

import contextlib
import datetime
import functools
import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from koikoi.game.record import rules_document
from koikoi.game.record_reader import plugin_warnings, read_json, variant_in
from koikoi.presentation.sheets.formats import sheet_html
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.rules.texts import name_in
from koikoi.rules.variant import Variant
from koikoi.scorebook.book import KeptMatch, Rules, Scorebook, scorebooks_folder
from koikoi.scorebook.changes import (
    Change,
    changed,
    check_seen,
    checked_tally,
    is_made,
    rescored,
    with_heading,
    with_terms,
)
from koikoi.scorebook.draft import draft_of
from koikoi.scorebook.entries import in_field, tidy_name
from koikoi.scorebook.forms import Form, form_of
from koikoi.scorebook.locked import Locked
from koikoi.scorebook.reader import deals_in, entry_from, settled
from koikoi.scorebook.tally import Tally, steps_of
from koikoi.scorebook.terms import balance_of, keys_for_balance, read_balance, read_terms
from koikoi.util.confinement import Confinement, current
from koikoi.util.errors import KoikoiError, RecordError
from koikoi.util.files import stamp_of
from koikoi.util.messages import all_of, as_text, code, msg
from koikoi.web import rule_sets
from koikoi.web.refusals import RefusedError
from koikoi.web.scorebooks.views import draft_view
from koikoi.web.workers import cache

Json = Mapping[str, Any]
# A longer match is settled a few seconds at a time, so that no job meets its time limit.
_DEALS_OF_A_SHORT_MATCH, _SECONDS_A_JOB = 100, 3.0


class StoredMatch(NamedTuple):
    """A match as its file has it. `place` names it in an error."""

    rules: Rules
    document: Json
    place: str


class UnfinishedError(KoikoiError):
    """A job has settled part of a long match. Run it again, and it goes on from there."""


def begin(name: str, choice: Json, players: Sequence[str], dealer: int, terms: Json) -> Path:
    """A new scorebook, with its first match."""
    variant = rule_sets.build(choice)
    match = _empty_match(rules_document(variant), variant, players, dealer, _for_new_rules(terms))
    path = scorebooks_folder() / f"{match.tally.date}-{os.urandom(3).hex()}.json"
    Scorebook(tidy_name(name), match.rules, (match,)).save(path, is_new=True)
    return path


def list_books() -> list[dict[str, str]]:
    """Each scorebook, the last changed first. No rules are built, so no plugin runs."""
    paths = [path for path in scorebooks_folder().glob("*.json") if path.is_file()]
    paths.sort(key=lambda path: path.stat().st_mtime_ns, reverse=True)
    return [{"id": path.stem, **_label(path)} for path in paths if path.stem.isprintable()]


def _label(path: Path) -> dict[str, str]:
    try:
        document = read_json(path)
        matches = document["matches"]
        *_, rules = document["variant"], *(one["variant"] for one in matches if "variant" in one)
        players = all_of(dict.fromkeys(name for one in matches for name in one["players"]))
        return {
            "name": as_text(document.get("name") or players or path.stem),
            "rules": name_in(rules),
            "date": str(matches[-1].get("date", "")) if matches else "",
        }
    except (RecordError, LookupError, TypeError, AttributeError):
        return {"name": code(path.name), "rules": msg("Damaged: open it to see where"), "date": ""}


def key_of(rules: Rules) -> str:
    return json.dumps(rules)


def plugin_stamps(confinement: Confinement | None) -> tuple[object, ...]:
    """A value that changes whenever a plugin's file does."""
    return tuple(stamp_of(Path(file)) for file in confinement.plugin_files) if confinement else ()


def locked() -> RefusedError:
    return RefusedError(msg("This match is locked: a plugin of its rules has gone, or fails."), 423)


def sheet(rules: Rules, lang: str) -> str:
    return sheet_html(rule_sheet(_variant(rules)), lang)


def form(rules: Rules) -> Form:
    return form_of(_variant(rules))


def new_match(
    rules: Rules, choice: Json | None, players: Sequence[str], dealer: int, terms: Json
) -> KeptMatch:
    """An empty match under the rules of `choice`, or under `rules` if that is None."""
    try:
        variant = _variant(rules) if choice is None else rule_sets.build(choice)
    except RecordError as error:
        raise RefusedError(
            msg("These rules lack a plugin. The host can choose others."), 422
        ) from error
    rules = _as_today(rules, variant) if choice is None else rules_document(variant)
    terms = terms if choice is None else _for_new_rules(terms)
    return _empty_match(rules, variant, players, dealer, terms)


def _for_new_rules(terms: Json) -> Json:
    """A form cannot have shown the balance of rules that were just chosen, so a blank keeps it."""
    return {key: value for key, value in terms.items() if key != "balance" or value.strip()}


def _empty_match(
    rules: Rules, variant: Variant, players: Sequence[str], dealer: int, terms: Json
) -> KeptMatch:
    tally = checked_tally(variant, players, dealer, (), _today())
    return _on_terms(KeptMatch(rules, tally), variant, tally, terms)


def set_terms(stored: StoredMatch, asked: Json) -> KeptMatch:
    variant, match, tally = _opened(stored)
    return _on_terms(match, variant, tally, asked["terms"])


def _on_terms(match: KeptMatch, variant: Variant, tally: Tally, asked: Json) -> KeptMatch:
    """A match with the terms that were asked for changed. A balance is written into its rules."""
    rules, terms = match.rules, read_terms(tally.terms.to_document() | dict(asked), tally.players)
    balance = balance_of(variant)
    # Rules may forgive debts from a start of 0, which cannot be typed. So that is left as it is.
    if (typed := asked.get("balance")) not in (None, str(balance)):
        balance = read_balance(typed, terms.price)
    if balance != balance_of(variant):
        rules = rules_document(variant)
        rules["variant"] |= keys_for_balance(variant, balance)
        try:
            variant = _variant(rules)
        except RecordError as error:
            with in_field("balance"):
                raise RefusedError(msg("These rules do not allow that balance."), 422) from error
    return replace(match, rules=rules, tally=with_terms(variant, tally, terms))


def settle(stored: StoredMatch) -> KeptMatch:
    return _settled(stored, _variant)


def rescore(stored: StoredMatch, asked: Json) -> KeptMatch:
    variant, _, tally = _opened(stored)
    return KeptMatch(_as_today(stored.rules, variant), rescored(variant, tally))


def retally(stored: StoredMatch, asked: Json) -> KeptMatch:
    """A match with other `players`, another first `dealer`, or `ended` changed."""
    variant, match, tally = _opened(stored)
    heading = {key: asked.get(key, getattr(tally, key)) for key in ("players", "dealer", "ended")}
    return replace(match, tally=with_heading(variant, tally, **heading))


def draft(stored: StoredMatch, asked: Json, error: KoikoiError | None) -> Any:
    """Preview a round that is being entered: the questions to ask, and its score so far."""
    variant, _, tally = _opened(stored)
    change = _change(variant, asked)
    assert change.new is not None
    if is_made(tally, change):
        return {"was_saved": True}
    if error:
        raise error
    check_seen(tally, change)
    return draft_view(draft_of(variant, tally, change.place, change.new))


def change(stored: StoredMatch, asked: Json, error: KoikoiError | None) -> KeptMatch | None:
    """The match after a change, or None if that change has been made already."""
    variant, match, tally = _opened(stored)
    if is_made(tally, change := _change(variant, asked)):
        return None
    if error:
        raise error
    return replace(match, tally=changed(variant, tally, change))


def _opened(stored: StoredMatch) -> tuple[Variant, KeptMatch, Tally]:
    """A match as today's plugins settle it, which may not be as the server last saw it."""
    # The rules are built only once, in case a plugin's file is saved in the middle of this job.
    variant = functools.cache(lambda: _variant(stored.rules))
    match = _settled(stored, lambda _: variant())
    if isinstance(match.tally, Locked):
        raise locked()
    return variant(), match, match.tally


def _settled(stored: StoredMatch, build: Callable[[Rules], Variant]) -> KeptMatch:
    """Settle a match. If time runs out, cache the deals so far and raise UnfinishedError."""
    rules, document, place = stored
    if len(document["deals"]) > _DEALS_OF_A_SHORT_MATCH:
        is_late = False
        with contextlib.suppress(KoikoiError):  # `settled` raises it again below, and explains it
            variant = build(rules)
            blank = checked_tally(variant, document["players"], document["dealer"], (), "")
            heading = blank.heading._replace(terms=read_terms(document, blank.players))
            steps = steps_of(variant, heading, list(deals_in(variant, document, place)))
            deadline = time.monotonic() + _SECONDS_A_JOB
            is_late = any(time.monotonic() > deadline for _ in steps)
        if is_late:
            raise UnfinishedError
    return settled(rules, document, place, build)


def _as_today(rules: Rules, variant: Variant) -> Rules:
    return rules_document(variant) if plugin_warnings(rules, variant) else rules


def _change(variant: Variant, asked: Json) -> Change:
    old, new = (
        None if asked[key] is None else entry_from(variant, asked[key], len(asked["seated"]))
        for key in ("old", "new")
    )
    return Change(tuple(asked["seated"]), asked["place"], asked["count"], old, new)


def _variant(rules: Rules) -> Variant:
    """Build the rules. They are cached until a plugin's file changes."""
    key, place = (key_of(rules), plugin_stamps(current())), scorebooks_folder() / "rules.json"
    return cache.get_or_create(key, lambda: variant_in(rules, place, ()))


def _today() -> str:
    return datetime.date.today().isoformat()
