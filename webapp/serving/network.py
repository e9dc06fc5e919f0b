"""The site's socket, and the names by which the school's network reaches this machine."""

import errno
import socket

import ifaddr
from django.core.management import CommandError
from django.utils.translation import gettext as _

from kbqa.command import COMMAND


def listen(port: int, on_network: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if on_network else "127.0.0.1", port))
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = _(
                "Port %(port)d is in use: Svod may be running already. Stop that program, or choose another port: "
                "%(command)s serve --port %(next)d"
            ) % {"port": port, "next": port + 1, "command": COMMAND}
        else:
            message = _("Cannot listen on port %(port)d: %(reason)s") % {"port": port, "reason": error}
        raise CommandError(message, returncode=2) from error


def own_addresses() -> list[str]:
    addresses = (address.ip for adapter in ifaddr.get_adapters() for address in adapter.ips)
    return [ip for ip in addresses if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, name.removesuffix(".local") + ".local"]
