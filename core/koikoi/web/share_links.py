"""An invitation as the owner is shown it: links, each with its QR code."""

from functools import lru_cache
from typing import Any

import segno

from koikoi.game.invitations import Invitation
from koikoi.web.site import Site, link_to


def invitation_view(site: Site, invitation: Invitation) -> dict[str, Any]:
    """The data for invitation.js. A server that is not shared has one local link and no QR code."""
    addresses, path = site.addresses, link_to(invitation.place, invitation)
    if not addresses.shared:
        return {"links": [{"url": addresses.own + path, "code": None}]}
    return {"links": [{"url": at + path, "code": _code(at + path)} for at in addresses.shared]}


@lru_cache(maxsize=64)
def _code(url: str) -> str:
    # Choosing the best of the eight masks would take eight times as long, on the event loop.
    code = segno.make_qr(url, error="m", mask=2)
    return code.svg_data_uri(scale=4, light="#fff")
