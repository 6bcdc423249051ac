"""The names that this server goes by."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Addresses:
    """`own` is for this computer's browser. `shared` has those for other devices, the best first.

    `public` is the proxy's, if there is one.
    """

    own: str
    shared: tuple[str, ...]
    public: str | None
    host_names: frozenset[str]

    def allows_host(self, header: str) -> bool:
        """A page from elsewhere could point its own name at this computer. The port is free."""
        try:
            parts = urlsplit(f"//{header}")
        except ValueError:
            return False
        return parts.netloc == header and "@" not in header and parts.hostname in self.host_names

    def allows_origin(self, origin: str, host: str) -> bool:
        return origin in (f"http://{host}", self.public)


def addresses_of(host: str, bound_to: str, port: int, public: str | None) -> Addresses:
    """For a server that was told `host`, and listens on the address `bound_to`."""
    bound = ipaddress.ip_address(bound_to)
    names = {*_LOOPBACK, host.lower(), bound_to}
    own, others = host, [] if bound.is_loopback else [host]
    if bound.is_unspecified:
        own, others = "127.0.0.1" if bound.version == 4 else "::1", _interfaces(bound.version)
        machine = socket.gethostname().lower()
        names |= {*others, machine, f"{machine}.local"}
    shared = [_url(name, port) for name in others]
    if public:
        names.add(urlsplit(public).hostname or "")
        shared.insert(0, public)
    return Addresses(_url(own, port), tuple(shared), public, frozenset(names))


def _interfaces(version: int) -> list[str]:
    listed = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    found = [ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in listed]
    usable = [
        ip for ip in found if ip.version == version and not (ip.is_loopback or ip.is_link_local)
    ]
    # Home routers give out 192.168 and 10. Containers tend to take 172, and VPNs the rest.
    return sorted(
        map(str, usable), key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."))
    )


def _url(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
