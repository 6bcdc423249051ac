"""The owner's secret and the invitations. Both are kept on disk, so that saved links work."""

import contextlib
import hashlib
import json
import secrets
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from koikoi.errors import KoikoiError
from koikoi.files import reason, write_atomically
from koikoi.web.refusals import RefusedError

_KEY_BYTES = 16


@dataclass(frozen=True)
class Invitation:
    """Lets its holder into one `place`, such as `/tables/NAME`, and perhaps into a seat there.

    `successor` is the key that its holder gets for the rematch.
    """

    key: str
    place: str
    seat: int | None = None
    successor: str | None = None

    def covers(self, path: str) -> bool:
        return path == self.place or path.startswith(f"{self.place}/")


class Keys:
    """An invitation is a file of its own, so that it can be withdrawn even on a full disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            self.secret = _lasting_secret(folder / "secret.txt")
        except OSError as error:
            raise KoikoiError(f"cannot keep the secret in {folder}: {reason(error)}") from error
        self._invitations: dict[str, Invitation] = {}
        for path in sorted(folder.glob("*.json")):
            # A damaged invitation lets nobody in.
            with contextlib.suppress(OSError, ValueError, TypeError):
                self._invitations[path.stem] = Invitation(**json.loads(path.read_bytes()))

    @property
    def cookie_name(self) -> str:
        """Cookies know no ports, so two people's servers on one computer need two names."""
        return f"koikoi-{hashlib.sha256(self.secret.encode()).hexdigest()[:8]}"

    def is_secret(self, key: str) -> bool:
        return key.isascii() and secrets.compare_digest(key, self.secret)

    def find(self, key: str) -> Invitation | None:
        """The invitation with this key, unless this server or another has withdrawn it."""
        found = self._invitations.get(key)
        return found if found and self._path(key).exists() else None

    def at(self, place: str) -> dict[int | None, Invitation]:
        """The invitations to a place, by seat."""
        return {one.seat: one for one in self._invitations.values() if one.place == place}

    def invite(self, place: str, seat: int | None = None) -> Invitation:
        """The invitation to a seat, or with None to the place: a new one if there is none."""
        found = self.at(place).get(seat)
        return found or self._keep(Invitation(secrets.token_hex(_KEY_BYTES), place, seat))

    def carry_over(self, old_place: str, new_place: str) -> None:
        """Invite each guest of one place to another."""
        for old in self.at(old_place).values():
            self._keep(replace(old, successor=self.invite(new_place, old.seat).key))

    def withdraw(self, invitation: Invitation) -> None:
        try:
            self._path(invitation.key).unlink(missing_ok=True)
        except OSError as error:
            raise RefusedError(f"The link cannot be withdrawn: {reason(error)}.", 500) from error
        self._invitations.pop(invitation.key, None)

    def _keep(self, invitation: Invitation) -> Invitation:
        try:
            write_atomically(self._path(invitation.key), json.dumps(asdict(invitation)))
        except OSError as error:
            raise RefusedError(f"The invitation cannot be saved: {reason(error)}.", 507) from error
        self._invitations[invitation.key] = invitation
        return invitation

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.json"


def _lasting_secret(path: Path) -> str:
    if not path.exists():
        with contextlib.suppress(FileExistsError):  # another server was first
            write_atomically(path, secrets.token_hex(_KEY_BYTES), is_new=True)
    secret = path.read_text("utf-8-sig", "replace").strip()
    if not (secret.isascii() and secret.isalnum() and len(secret) >= 2 * _KEY_BYTES):
        raise KoikoiError(f"{path} is damaged. Delete it, and a new secret will be made.")
    return secret
