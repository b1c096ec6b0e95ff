"""Starts Streamlit so that it listens only where it is told to, and calls nobody."""

import errno
import gc
import ipaddress
import os
import shlex
import signal
import socket
import subprocess
import sys
import threading
import time
import webbrowser
from functools import partial
from importlib import import_module
from pathlib import Path

from dashboards.server.settings import Settings, publish
from parsers.errors import PaifuError
from parsers.messages import in_this_language, listed, msg, speaking
from parsers.sources import is_link

USUAL_PORTS = range(8501, 8551)
_PORT_RESERVED = 10013  # Windows keeps whole ranges for Hyper-V, WSL and Docker
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# In megabytes: any message on a page's connection, either way, and all that its inputs hold.
_FOR_VISITORS = ("--server.maxMessageSize=20", "--server.maxWidgetStateSize=10")
_SLOW_TO_LOAD = (
    "pandas",
    "analyzer.club.store",
    "analyzer.review.riichi.judging",
    "analyzer.club.charts",
)


def launch(settings: Settings, port: int | None, open_browser: bool) -> None:
    """Serve the dashboard until it is interrupted."""
    for path in settings.paths:
        if not (Path(path).exists() or is_link(path)):
            raise PaifuError(msg("{path}: there is no such file or folder", path=path))
    port = choose_port(settings.address, port)
    publish(settings)
    if settings.watch:
        from dashboards.server import clubs, watching

        watching.watch(settings.watch, clubs.own(read_only=False))
    advice = sharing_advice(settings, port) if settings.has_visitors else []
    announcing = (settings.address, port, open_browser, advice)
    threading.Thread(target=in_this_language(partial(_announce, *announcing)), daemon=True).start()

    from streamlit import net_util
    from streamlit.web import cli

    # No page then waits for these, and no two threads import them at once.
    for module in _SLOW_TO_LOAD:
        import_module(module)
    gc.freeze()  # Streamlit collects after every run of a page, and would go through all of them
    # Streamlit asks an outside service for our address when a foreign page tries to connect.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    app = str(Path(__file__).parents[1] / ("shared_app.py" if settings.has_visitors else "app.py"))
    # Once a shared server has stopped it passes Ctrl+C on, which would be reported as a failure.
    signal.signal(signal.SIGINT, lambda *_: sys.exit())
    with speaking(None):  # each visitor has their own, and the server's tasks would inherit ours
        cli.main(["run", app, *server_options(settings, port)], prog_name="paifu")


def server_options(settings: Settings, port: int) -> list[str]:
    """Given as flags, which no Streamlit settings of the user's own can override."""
    # A page elsewhere could reach a loopback server through a name that it points here.
    own_names = dict.fromkeys((settings.address, "127.0.0.1", "localhost"))
    hosts = ("*",) if settings.has_visitors else own_names
    return [
        f"--server.address={settings.address}",
        f"--server.port={port}",
        *(f"--server.allowedHosts={host}" for host in hosts),
        *(_FOR_VISITORS if settings.has_visitors else ()),
        "--server.headless=true",
        "--server.baseUrlPath=",
        "--server.enableCORS=true",
        "--server.enableXsrfProtection=true",
        "--server.showEmailPrompt=false",
        "--server.fileWatcherType=none",
        "--browser.gatherUsageStats=false",
        "--logger.hideWelcomeMessage=true",
        f"--client.showErrorDetails={'none' if settings.has_visitors else 'full'}",
        "--global.developmentMode=false",
    ]


def sharing_advice(settings: Settings, port: int) -> list[str]:
    """Which address to give out, and who can change the club there."""
    from analyzer.club.store import Club

    advice = []
    if not settings.on_loopback:
        hosts = own_addresses(settings.address)
        urls = hosts and listed((url_of(host, port) for host in hosts), either=True)
        advice.append(
            msg("Give members {urls}", urls=urls)
            if urls
            else msg("This computer is on no network yet.")
        )
    if Club(settings.club, create=True).settings.has_password:
        return [
            *advice,
            msg("Visitors can read. Changing the club takes the organiser's password."),
        ]
    option = f" --club {_as_typed(settings.club)}" if settings.club else ""
    return [
        *advice,
        msg(
            "Visitors can read. There is no organiser's password, so nobody can change the club "
            "here."
        ),
        msg(
            "To set one, run `paifu club password{option}`. It takes effect at once.", option=option
        ),
    ]


def _as_typed(argument: str) -> str:
    """To cmd.exe, single quotes would be part of the name."""
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)


def own_addresses(address: str) -> list[str]:
    """From the computer's own network adapters: no service outside is asked."""
    if address not in _EVERYWHERE:
        return [address]
    import ifaddr

    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    parsed = (ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found)
    version = ipaddress.ip_address(address).version
    return [
        str(ip)
        for ip in parsed
        if ip.version == version and not ip.is_loopback and not ip.is_link_local
    ]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def choose_port(address: str, asked: int | None) -> int:
    for port in USUAL_PORTS if asked is None else (asked,):
        if _is_free(address, port):
            return port
    busy = msg(
        "ports {first} to {last} are in use",
        first=USUAL_PORTS[0],
        last=USUAL_PORTS[-1],
    )
    busy = msg("port {asked} is in use", asked=asked) if asked else busy
    raise PaifuError(
        msg("{busy}. Stop the program that has it, or choose another with --port", busy=busy)
    )


def _is_free(address: str, port: int) -> bool:
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        if os.name != "nt":  # there, this would let us share a port that is in use
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address, port))
        except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                return False
            if getattr(error, "winerror", None) == _PORT_RESERVED:
                return False
            cause = getattr(error, "strerror", None) or error
            raise PaifuError(
                msg(
                    "cannot listen on {address}, port {port}: {cause}",
                    address=address,
                    port=port,
                    cause=cause,
                )
            ) from None
    return True


def _announce(address: str, port: int, open_browser: bool, advice: list[str]) -> None:
    host = _EVERYWHERE.get(address, address)
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.1)
    url = url_of(host, port)
    print(msg("Paifu is at {url} (Ctrl+C stops it)", url=url), *advice, sep="\n", flush=True)
    if open_browser:
        webbrowser.open(url)
