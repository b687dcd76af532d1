"""This computer's addresses on the local network, which change as a laptop moves or its lease runs out."""

import re
import socket
import threading
import time
from collections.abc import Callable
from ipaddress import ip_address

import psutil

LOOK_EVERY_SECONDS = 2
_NOT_THE_CLASSROOM = re.compile(
    r"^(tun|tap|utun|wg|ppp|ipsec|zt|br-|bridge|veth|virbr|lxc|lxd|vbox)"
    r"|vpn|wireguard|tailscale|zerotier|docker|vmnet|virtualbox|bluetooth",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """Those of adapters that are up. VPNs' and virtual machines' come last, as no child's device has them."""
    states, found = psutil.net_if_stats(), []
    for adapter, entries in psutil.net_if_addrs().items():
        if adapter not in states or not states[adapter].isup:
            continue
        is_virtual = bool(_NOT_THE_CLASSROOM.search(adapter)) or "pointopoint" in states[adapter].flags
        for entry in (each for each in entries if each.family == socket.AF_INET):
            address = ip_address(entry.address)
            if not (address.is_loopback or address.is_link_local):
                found.append((is_virtual or entry.netmask == "255.255.255.255", entry.address))
    return [address for _, address in sorted(found, key=lambda each: each[0])]


def follow(known: list[str], changed: Callable[[list[str]], None]) -> None:
    def watch(known: list[str]) -> None:
        while True:
            time.sleep(LOOK_EVERY_SECONDS)
            if (now := addresses()) != known:
                changed(known := now)

    threading.Thread(target=watch, args=[known], name="lan", daemon=True).start()
