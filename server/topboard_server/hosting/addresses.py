"""The addresses at which tablets can reach this machine. They are read from its interfaces: no packet is sent."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import psutil

from topboard.errors import InputError

_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}
_VIRTUAL = (
    "docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtualbox", "lxc", "lxd", "cni", "podman",
    "tun", "tap", "utun", "wg", "tailscale", "zt",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Site:
    host: str
    port: int
    public_url: str | None = None

    @property
    def local_url(self) -> str:
        """For a browser on this machine."""
        return self._url(_EVERYWHERE.get(self.host, self.host))

    def addresses(self) -> list[str]:
        """For other devices, likeliest first. Read afresh, since a laptop may join the hall's network late."""
        if self.public_url:
            return [self.public_url]
        if self.host in _EVERYWHERE:
            return [self._url(host) for host in _interfaces(socket.AF_INET6 if ":" in self.host else socket.AF_INET)]
        return [] if _is_loopback(self.host) else [self._url(self.host)]

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def first_free_port(host: str, ports: Sequence[int]) -> int:
    """Windows lets one program listen everywhere while another has the same port on loopback, so both are tried."""
    for port in ports:
        with suppress(OSError):
            for each in {host, _EVERYWHERE.get(host, host)}:
                socket.create_server((each, port), family=socket.AF_INET6 if ":" in each else socket.AF_INET).close()
            return port
    raise InputError(f"No port from {min(ports)} to {max(ports)} is free on {host}. Choose another --host or --port.")


def checked_public_url(url: str) -> str:
    if origin := origin_of(url):
        return origin
    raise InputError(f"--public-url is an address with no path, such as https://scores.example.org, not {url[:80]!r}.")


def origin_of(url: str) -> str | None:
    """None unless it is a server's address and no more."""
    try:
        parts = urlsplit(url)
        bare = not (parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc or " " in url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and bare and len(url) < 300:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    return None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _interfaces(family: socket.AddressFamily) -> list[str]:
    try:
        listed, states = psutil.net_if_addrs(), psutil.net_if_stats()
    except OSError:  # some sandboxes hide them
        return []
    found = []
    for name, entries in listed.items():
        for address in (ip_address(entry.address) for entry in entries if entry.family == family):
            usable = not address.is_loopback and (isinstance(address, IPv4Address) or not address.is_link_local)
            if usable and (name not in states or states[name].isup):
                home = str(address).startswith("192.168.")
                unlikely = name.lower().startswith(_VIRTUAL), address.is_link_local, not address.is_private, not home
                found.append((unlikely, str(address)))
    return list(dict.fromkeys(address for _, address in sorted(found)))
