"""Under which names and addresses this server is found. No outside host is contacted."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from kartentisch.protocol.bodies import Invitation, Reach
from kartentisch.server.settings import Settings

# Endings that nobody can register, so that no stranger's page can have such a name.
_HOME_ENDINGS = (
    *(".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".test"),
    *(".fritz.box", ".speedport.ip"),
)
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|veth|virbr|vmnet|vboxnet|bridge|lx[cd]|cni|podman)"
    r"|vpn|virtual|docker|tailscale|wireguard|wintun|zerotier|nordlynx|vmware|hyper-v|tunnel",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wlan|wireless|802\.11", re.IGNORECASE)
_USUAL_AT_HOME = ip_network("192.168.0.0/16")


def lan_addresses() -> list[str]:
    adapters = ifaddr.get_adapters()
    return best_first(
        (f"{adapter.nice_name}\n{ip.nice_name}", ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Addresses by how likely a phone is to reach them. Each comes with its interface's names."""
    ranked = []
    for names, text in interfaces:
        address = ip_address(text)
        if not (address.is_loopback or address.is_link_local):
            is_virtual = any(map(_VIRTUAL.search, names.splitlines()))
            is_wireless = any(map(_WIRELESS.search, names.splitlines()))
            rank = (is_virtual, not is_wireless, not address.is_private)
            ranked.append((rank, address not in _USUAL_AT_HOME, text))
    return [text for *_, text in sorted(ranked)]


def reach_of(name: str) -> Reach:
    address = _as_address(name)
    if address:
        return "computer" if address.is_loopback else "anywhere" if address.is_global else "home"
    if name == "localhost" or name.endswith(".localhost"):
        return "computer"
    return "home" if "." not in name or name.endswith(_HOME_ENDINGS) else "anywhere"


def name_in(host: str) -> str:
    """The name in a Host header, or "" if that is none."""
    found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::\d{1,5})?", host.lower())
    return (found[1] or found[2]) if found else ""


class Addresses:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        public = urlsplit(settings.public_url or "")
        self.prefix = public.path.rstrip("/")
        self._public_origin = f"{public.scheme}://{public.netloc}".lower()
        names = (public.hostname or "", settings.host, socket.gethostname())
        self._names = {name.lower() for name in (*names, *settings.allowed_hosts) if name}

    def knows(self, host: str) -> bool:
        """Whether a Host header is ours, and not a stranger's name that points here."""
        name = name_in(host)
        if not name:
            return False
        return name in self._names or bool(_as_address(name)) or reach_of(name) != "anywhere"

    def is_own_page(self, origin: str, host: str) -> bool:
        host = host.lower()
        return origin.lower() in (self._public_origin, f"http://{host}", f"https://{host}")

    def own_page(self) -> str:
        """Where a browser on this computer finds the page."""
        return self._page("127.0.0.1" if self._is_everywhere() else self._settings.host)

    def pages(self, asked: str | None = None) -> list[str]:
        """Where others find the page, best first. `asked` is where the asker has found it."""
        settings = self._settings
        if settings.public_url:
            return [settings.public_url]
        pages = [self._page(name) for name in lan_addresses()] if self._is_everywhere() else []
        if asked and (not pages or reach_of(urlsplit(asked).hostname or "") != "computer"):
            return [asked, *(page for page in pages if page != asked)]
        return pages or [self.own_page()]

    def invitation(self, code: str, asked: str) -> Invitation:
        link, *others = [f"{page}#t={code}" for page in self.pages(asked)]
        return Invitation(link, reach_of(urlsplit(link).hostname or ""), others)

    def _is_everywhere(self) -> bool:
        address = _as_address(self._settings.host)
        return address is not None and address.is_unspecified

    def _page(self, name: str) -> str:
        host = f"[{name}]" if ":" in name else name
        return f"http://{host}:{self._settings.port}/"


def _as_address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
