"""The server's URLs, and the Host and Origin headers that it accepts."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import urlsplit

import ifaddr

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Windows describes an adapter in words. Linux and macOS give it a short name, such as vboxnet0.
_VIRTUAL = re.compile(
    r"virtual|vethernet|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|bluetooth"
    r"|^(vboxnet|vmnet|vnic|virbr|docker|podman|br-|lx[cd]br|veth|u?tun|tap|wg|zt|ppp)",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wi-?fi|wireless|wlan|802\.11|^wl", re.IGNORECASE)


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
        """Whether a Host header names this server, on any port. This stops DNS rebinding."""
        try:
            parts = urlsplit(f"//{header}")
        except ValueError:
            return False
        return parts.netloc == header and "@" not in header and parts.hostname in self.host_names

    def allows_origin(self, origin: str, host: str) -> bool:
        return origin in (f"http://{host}", self.public)


def addresses_of(host: str, bound_to: str, port: int, public: str | None) -> Addresses:
    """The addresses of a server that was started with `host`, and listens on `bound_to`."""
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
    """This computer's addresses, from the one that a phone is likeliest to reach."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for one in adapter.ips:
            ip = ipaddress.ip_address(one.ip if isinstance(one.ip, str) else one.ip[0])
            if ip.version == version and not (ip.is_loopback or ip.is_link_local):
                name = f"{adapter.nice_name} {one.nice_name}"
                ranked.append((_penalty(ip, one.network_prefix, name), ip))
    return list(dict.fromkeys(str(ip) for _, ip in sorted(ranked)))


def _penalty(ip: IPv4Address | IPv6Address, prefix: int, adapter_name: str) -> tuple[bool, ...]:
    """A sort key: the signs that an address is not on the home network, strongest first."""
    network = ipaddress.ip_network((ip, prefix), strict=False)
    return (
        # A VPN often gives out a single address, with no neighbours.
        bool(_VIRTUAL.search(adapter_name)) or network.num_addresses == 1,
        # On a real network the router has the first address. A computer has it on the networks
        # that it makes for its own virtual machines and containers.
        int(ip) == int(network.network_address) + 1,
        not _WIRELESS.search(adapter_name),
        # Home routers give out 192.168 and 10.
        not str(ip).startswith("192.168."),
        not str(ip).startswith("10."),
    )


def _url(name: str, port: int) -> str:
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
