"""The owner's secret and the invitations. Both are kept on disk, so that saved links work."""

import contextlib
import hashlib
import json
import secrets
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from koikoi.game.invitations import LIVE, WITHDRAWN, Invitation, stored_invitations
from koikoi.util.errors import KoikoiError
from koikoi.util.files import reason, retry_if_busy, write_atomically
from koikoi.util.messages import code, msg
from koikoi.web.refusals import refusing_os_errors

_KEY_BYTES = 16


class Keys:
    """An invitation is a file of its own, so that it can be withdrawn even on a full disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            self.secret = _lasting_secret(folder / "secret.txt")
        except OSError as error:
            where, cause = code(folder), reason(error)
            words = msg("cannot keep the secret in {folder}: {cause}", folder=where, cause=cause)
            raise KoikoiError(words) from error
        self._invitations: dict[str, Invitation] = {}
        self._by_place: dict[str, dict[int | None, Invitation]] = {}
        self._reserved: dict[str, set[int]] = {}
        self._read_at: int | None = None

    @property
    def cookie_name(self) -> str:
        """Cookies ignore ports, so two people's servers on one computer need different names."""
        return f"koikoi-{hashlib.sha256(self.secret.encode()).hexdigest()[:8]}"

    def is_secret(self, key: str) -> bool:
        return key.isascii() and secrets.compare_digest(key, self.secret)

    def find(self, key: str) -> Invitation | None:
        """The invitation with this key, unless this server or another has withdrawn it."""
        self._reload()
        found = self._invitations.get(key)
        return found if found and self._path(key).exists() else None

    def at(self, place: str) -> dict[int | None, Invitation]:
        """The invitations to a place, which is the path of a table or a scorebook, by seat."""
        self._reload()
        return dict(self._by_place.get(place, ()))

    def reserved(self, place: str) -> frozenset[int]:
        """The seats that are not the owner's: each has an invitation, or waits for a new one."""
        self._reload()
        return frozenset(self._reserved.get(place, ()))

    def invite(self, place: str, seat: int | None = None) -> Invitation:
        """Get or create the invitation to a seat, or with None the one that has no seat."""
        found = self.at(place).get(seat)
        return found or self._keep(Invitation(secrets.token_hex(_KEY_BYTES), place, seat))

    def carry_over(self, old_place: str, new_place: str) -> None:
        """Invite each guest of one place to another, and reserve the same seats there."""
        for seat in self.reserved(old_place):
            self.invite(new_place, seat)
        for old in self.at(old_place).values():
            self._keep(replace(old, successor=self.invite(new_place, old.seat).key))

    def withdraw(self, invitation: Invitation) -> None:
        """End an invitation. Its seat stays reserved until `release`, so nobody sees its hand."""
        path = self._path(invitation.key)
        failure = msg("The link cannot be withdrawn")
        with refusing_os_errors(failure, 500), contextlib.suppress(FileNotFoundError):
            if invitation.seat is None:
                retry_if_busy(path.unlink)
            else:
                retry_if_busy(partial(path.replace, path.with_suffix(WITHDRAWN)))
        self._read_at = None

    def release(self, place: str, seat: int) -> None:
        """Give the owner back a seat whose invitation has been withdrawn."""
        with refusing_os_errors(msg("The seat cannot be given"), 500):
            for path, one in stored_invitations(self._folder):
                if (one.place, one.seat, path.suffix) == (place, seat, WITHDRAWN):
                    retry_if_busy(partial(path.unlink, missing_ok=True))
        self._read_at = None

    def _keep(self, invitation: Invitation) -> Invitation:
        with refusing_os_errors(msg("The invitation cannot be saved"), 507):
            write_atomically(self._path(invitation.key), json.dumps(asdict(invitation)))
        self._read_at = None
        return invitation

    def _reload(self) -> None:
        """Read the folder again if it has changed, as another server may have invited someone."""
        try:
            changed_at = self._folder.stat().st_mtime_ns
        except OSError:
            changed_at = 0
        if changed_at == self._read_at:
            return
        self._read_at, self._invitations, self._by_place, self._reserved = changed_at, {}, {}, {}
        for path, one in stored_invitations(self._folder):
            if one.seat is not None:
                self._reserved.setdefault(one.place, set()).add(one.seat)
            if path.suffix == LIVE:
                self._by_place.setdefault(one.place, {})[one.seat] = one
                self._invitations[path.stem] = one

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}{LIVE}"


def _lasting_secret(path: Path) -> str:
    if not path.exists():
        with contextlib.suppress(FileExistsError):  # another server was first
            write_atomically(path, secrets.token_hex(_KEY_BYTES), is_new=True)
    secret = path.read_text("utf-8-sig", "replace").strip()
    if not (secret.isascii() and secret.isalnum() and len(secret) >= 2 * _KEY_BYTES):
        words = msg("{file} is damaged. Delete it, and a new secret will be made.", file=code(path))
        raise KoikoiError(words)
    return secret
