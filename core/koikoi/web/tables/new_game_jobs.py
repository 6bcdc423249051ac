"""The jobs that put a new game in the games folder."""

import contextlib
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from koikoi.game.bots.registry import LEVELS, load_bot
from koikoi.game.match import Match, new_seed, record_header
from koikoi.game.record import HUMAN, Record
from koikoi.game.record_reader import load_record
from koikoi.game.store import SaveFile, new_path
from koikoi.hooks.discovery import Catalogue
from koikoi.hooks.loading import load_plugin, new_manager
from koikoi.loader.loading import load_variant
from koikoi.presentation.scene.names import bot_name
from koikoi.presentation.words.phrases import labelled
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import PluginError, RecordError
from koikoi.util.messages import Text, as_text, code, msg, substituted
from koikoi.util.text import fold, printable
from koikoi.web.refusals import RefusedError, refusing_os_errors
from koikoi.web.tables.saved import SavedMatch, save, trial_match_of

# A seat whose person comes by invitation. To the record it is `human` like any other.
FRIEND = "friend"


def bots_on_offer() -> list[dict[str, str]]:
    """The built-in bots, strongest first, and then those of the available plugins."""
    bots = [
        {"id": name, "title": labelled(bot_name(name), words)} for name, words in LEVELS.items()
    ]
    catalogue = Catalogue()
    for name in catalogue.by_name:
        with contextlib.suppress(PluginError):  # choosing it as a rule will say what is wrong
            offers = load_plugin(catalogue.find(name), new_manager()).mapping("koikoi_bots")
            for bot in offers:
                title = msg("{bot}, from {plugin}", bot=code(bot), plugin=code(name))
                bots.append({"id": f"{name}:{bot}", "title": title})
    return bots


def begin(
    build: Callable[[Any], Variant], source: Any, players: Sequence[Mapping[str, Any]] | None
) -> Path:
    """A match under `build(source)`. With no `players`, one person plays the strongest bot."""
    record = Record(build(source), (), seed=new_seed())
    if players is None:
        kinds = [HUMAN, *[next(iter(LEVELS))] * (record.variant.players - 1)]
        players = [{"kind": kind, "name": ""} for kind in kinds]
    if len(players) != (n := record.variant.players):
        raise RefusedError(msg("These rules seat {n}, not {given}.", n=n, given=len(players)))
    seats = tuple(HUMAN if one["kind"] == FRIEND else fold(one["kind"]) for one in players)
    names = (printable(one["name"]).strip() for one in players)
    labels = tuple(name or kind for name, kind in zip(names, seats, strict=True))
    variant = _with_handicaps(record.variant, [one.get("handicap") for one in players])
    return _deal(replace(record, variant=variant, players=labels, seats=seats))


def _with_handicaps(variant: Variant, handicaps: Sequence[Mapping[str, int] | None]) -> Variant:
    """The handicaps join the rules, so that a save, a replay and a rematch all have them."""
    given = {seat: handicap for seat, handicap in enumerate(handicaps) if handicap}
    if not given:
        return variant
    overrides: dict[str, Any] = {}
    for seat, handicap in given.items():
        if variant.teams:
            partner = (seat + 2) % variant.players
            if partner in given:
                raise RefusedError(msg("Partners share a handicap, so give it to one of them."))
            overrides[f"handicaps.{SEAT_NAMES[partner]}"] = "off"
        overrides[f"handicaps.{SEAT_NAMES[seat]}"] = handicap
    return load_variant(variant, overrides=overrides)


def rematch(path: Path) -> Path:
    match = SavedMatch(path).match
    if not match.is_over:
        raise RefusedError(msg("This match is not over yet."))
    old = record_header(match)
    return _deal(Record(old.variant, (), old.players, seats=old.seats, seed=new_seed()))


def import_record(file_name: str, content: bytes) -> Path:
    """Save an uploaded record as a new game."""
    failure = msg("The file cannot be taken in")
    with refusing_os_errors(failure, 507), tempfile.TemporaryDirectory() as folder:
        (sent := Path(folder, "record.json")).write_bytes(content)
        try:
            record = load_record(sent)
        except RecordError as error:
            words = substituted(as_text(error), partial(_renamed, sent, printable(file_name)))
            raise RefusedError(words, 422) from error
    return _keep(record)


def _renamed(path: Path, name: str, part: str) -> str | None:
    """An error's argument with the user's name for a file, where it had our temporary path."""
    return None if isinstance(part, Text) else part.replace(str(path), name)


def _deal(record: Record) -> Path:
    for kind in set(record.seats or ()) - {HUMAN}:
        load_bot(kind)
    if rulebook(record.variant).config.plugins_act:
        trial_match_of(record.variant)
    return _keep(Match.resume(record).record())


def _keep(record: Record) -> Path:
    file = SaveFile(new_path())
    save(file, record)
    file.remember(has_person=HUMAN in (record.seats or (HUMAN,)))
    return file.path
