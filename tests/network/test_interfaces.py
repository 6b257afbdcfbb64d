"""Which of a machine's addresses is shown first."""

import ifaddr
import pytest

from durak_net import interfaces


@pytest.fixture
def addresses(monkeypatch):
    def of(*adapters):
        listed = [ifaddr.Adapter("x", name, [ifaddr.IP(*ip, name)]) for name, *ip in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        return interfaces.lan_addresses()

    return of


def test_a_home_network_comes_before_odd_and_virtual_ones(addresses):
    assert addresses(
        ("lo", "127.0.0.1", 8),
        ("docker0", "172.17.0.1", 16),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
        ("Ethernet 2", "169.254.3.4", 16),
        ("Ethernet", "10.1.2.3", 8),
        ("Wi-Fi", "192.168.1.20", 24),
        ("Wi-Fi", ("fd00::1", 0, 0), 64),
    ) == ["192.168.1.20", "10.1.2.3", "169.254.3.4", "192.168.56.1", "172.17.0.1"]


def test_ipv6_is_shown_when_there_is_nothing_else(addresses):
    adapters = [("en0", (address, 0, 0), 64) for address in ("::1", "fe80::1", "fd00::1")]
    assert addresses(("lo0", "127.0.0.1", 8), *adapters) == ["fd00::1"]


def test_a_system_that_refuses_to_list_its_interfaces_has_none(monkeypatch):
    def refuse():
        raise PermissionError

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert interfaces.lan_addresses() == []
