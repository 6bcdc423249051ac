"""Which address an invitation leads to. The adapters are made up, and no socket may be opened."""

import itertools
import socket

import ifaddr
import pytest

from koikoi.web.addresses import addresses_of


@pytest.fixture
def shared(monkeypatch):
    """The addresses of `serve --share` on a computer with these adapters."""

    def shared(*adapters):
        listed = []
        for name, address in adapters:
            ip, prefix = address.split("/")
            one = ifaddr.IP((ip, 0, 0) if ":" in ip else ip, int(prefix), name)
            listed.append(ifaddr.Adapter(name, name, [one]))
        with monkeypatch.context() as patch:
            patch.setattr(ifaddr, "get_adapters", lambda: listed)
            patch.delattr(socket, "socket")
            return addresses_of("0.0.0.0", "0.0.0.0", 8787, None)

    return shared


@pytest.mark.parametrize(
    "home",
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23/24"),
        ("Realtek PCIe GbE Family Controller", "10.0.0.23/24"),
        ("wlp2s0", "172.20.10.2/28"),  # an iPhone's hotspot
        ("en0", "192.168.1.20/24"),
        ("en0", "172.16.4.9/16"),
    ],
    ids=str,
)
def test_the_homes_network_comes_before_virtual_machines_containers_and_vpns(shared, home):
    others = [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("An adapter of no known make", "192.168.56.1/24"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.174.1/24"),
        ("Hyper-V Virtual Ethernet Adapter", "172.28.16.1/20"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1/24"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("Cisco AnyConnect Virtual Miniport Adapter", "192.168.0.77/24"),
        ("docker0", "172.17.0.1/16"),
        ("bridge100", "192.168.64.1/24"),
        ("utun4", "10.2.0.2/24"),
        ("tailscale0", "100.101.102.103/32"),
        ("office", "192.168.0.5/32"),
    ]
    for other in others:
        for adapters in itertools.permutations([home, other]):
            expected = tuple(f"http://{ip.split('/')[0]}:8787" for _, ip in (home, other))
            assert shared(*adapters).shared == expected


def test_wifi_comes_before_cable(shared):
    found = shared(("eth0", "192.168.1.20/24"), ("wlan0", "10.0.0.23/24"))
    assert found.shared[0] == "http://10.0.0.23:8787"


def test_a_real_network_behind_a_virtual_switch_comes_before_the_other_switches(shared):
    switch = "Hyper-V Virtual Ethernet Adapter"
    found = shared((switch, "192.168.80.1/20"), (f"{switch} #2", "10.0.0.23/24"))
    assert found.shared[0] == "http://10.0.0.23:8787"


def test_only_addresses_that_another_device_could_use_are_shared_and_allowed(shared):
    ips = ["127.0.0.1/8", "169.254.3.4/16", "fe80::1/64", "192.168.1.20/24", "192.168.1.20/24"]
    found = shared(*(("en0", ip) for ip in ips))
    assert (found.own, found.shared) == ("http://127.0.0.1:8787", ("http://192.168.1.20:8787",))
    assert found.allows_host("192.168.1.20:8787")
    assert not found.allows_host("192.168.1.21:8787")
    alone = addresses_of("127.0.0.1", "127.0.0.1", 8787, None)
    assert (alone.shared, alone.allows_host("192.168.1.20:8787")) == ((), False)
