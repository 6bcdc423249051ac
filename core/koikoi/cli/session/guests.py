"""Keeps the terminal away from seats that belong to friends in the browser."""

from pathlib import Path

from koikoi.cli.output import note
from koikoi.game.invitations import guest_seats
from koikoi.game.store import (
    games_folder,
    games_in_folder,
    is_unfinished_game,
    latest_unfinished_game,
)
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import code, msg


def check_no_guests(path: Path) -> None:
    """The terminal plays every seat of a game, so it would show a friend's hand."""
    if guest_seats(path):
        raise KoikoiError(
            msg(
                "a friend has a seat in {file}. Go on with it in the browser, with koikoi serve. "
                "To play it here, first give each friend's seat to a bot or to this screen, "
                "under Invite.",
                file=code(path),
            )
        )


def latest_own_game() -> Path:
    """The unfinished game that a person left last, of those in which no friend has a seat."""
    latest = latest_unfinished_game()
    if latest is None:
        folder = code(games_folder())
        raise KoikoiError(
            msg("there is no unfinished game in {folder}. Name one: --resume FILE", folder=folder)
        )
    if guest_seats(latest):
        for path in games_in_folder():
            if is_unfinished_game(path) and not guest_seats(path):
                file = code(latest)
                note(msg("A friend has a seat in {file}, so that game is passed over.", file=file))
                return path
        check_no_guests(latest)
    return latest
