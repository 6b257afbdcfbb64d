"""Private. This machine's addresses, found without sending anything or asking DNS."""

import sys
from ipaddress import IPv4Interface, IPv6Address, ip_network
from pathlib import Path

import ifaddr

# Containers, virtual machines and VPNs: friends in the room are rarely behind these.
_VIRTUAL = (
    *("docker", "br-", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni", "podman", "bridge"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "ipsec", "awdl", "llw"),
)
_VIRTUAL_WORDS = ("virtual", "vmware", "hyper-v", "vethernet", "vpn", "wireguard", "tailscale")
_HOME_NETWORKS = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def lan_interfaces() -> list[IPv4Interface]:
    """Those on which friends may be, the likeliest first."""
    ranked = []
    for adapter in _adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                interface = IPv4Interface((ip.ip, ip.network_prefix))
                homely = [interface.ip not in network for network in _HOME_NETWORKS]
                odd = interface.is_link_local or ip.network_prefix > 30
                if not interface.ip.is_loopback:
                    ranked.append(((_is_down(adapter.name), virtual, odd, homely), interface))
    return [interface for _rank, interface in sorted(ranked)]


def lan_addresses() -> list[str]:
    """The IPv4 addresses, or on a network without any, the IPv6 ones."""
    return [str(interface.ip) for interface in lan_interfaces()] or [
        str(address)
        for adapter in _adapters()
        for ip in adapter.ips
        if not isinstance(ip.ip, str)
        and not ((address := IPv6Address(ip.ip[0])).is_loopback or address.is_link_local)
    ]


def _adapters() -> list[ifaddr.Adapter]:
    try:
        return list(ifaddr.get_adapters())
    except OSError:  # some sandboxes and phones refuse to list them
        return []


def _is_down(name: str) -> bool:
    if sys.platform != "linux":
        return False
    try:
        return "down" in Path("/sys/class/net", name, "operstate").read_text()
    except OSError:
        return False
