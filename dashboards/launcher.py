"""Starts Streamlit so that it listens only where it is told to, and calls nobody."""

import errno
import os
import socket
import threading
import time
import webbrowser
from pathlib import Path

from dashboards.settings import Settings, publish
from parsers.errors import PaifuError

USUAL_PORTS = range(8501, 8551)
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def launch(settings: Settings, port: int | None, open_browser: bool) -> None:
    """Serve the dashboard until it is interrupted."""
    for path in settings.paths:
        if not Path(path).exists():
            raise PaifuError(f"{path}: there is no such file or folder")
    port = choose_port(settings.address, port)
    publish(settings)
    announcing = (settings.address, port, open_browser)
    threading.Thread(target=_announce, args=announcing, daemon=True).start()

    from streamlit import net_util
    from streamlit.web import cli

    # Streamlit asks an outside service for our address when a foreign page tries to connect.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    app = str(Path(__file__).with_name("app.py"))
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
        "--server.headless=true",
        "--server.baseUrlPath=",
        "--server.enableCORS=true",
        "--server.enableXsrfProtection=true",
        "--server.showEmailPrompt=false",
        "--server.fileWatcherType=none",
        "--browser.gatherUsageStats=false",
        "--logger.hideWelcomeMessage=true",
        "--global.developmentMode=false",
    ]


def choose_port(address: str, asked: int | None) -> int:
    for port in USUAL_PORTS if asked is None else (asked,):
        if _is_free(address, port):
            return port
    which = f"ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are" if not asked else f"port {asked} is"
    raise PaifuError(f"{which} in use. Stop the program that has it, or choose another with --port")


def _is_free(address: str, port: int) -> bool:
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        if os.name != "nt":  # there, this would let us share a port that is in use
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address, port))
        except (OSError, TypeError) as error:  # TypeError: a name that cannot be encoded
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                return False
            cause = getattr(error, "strerror", None) or error
            raise PaifuError(f"cannot listen on {address}, port {port}: {cause}") from None
    return True


def _announce(address: str, port: int, open_browser: bool) -> None:
    host = _EVERYWHERE.get(address, address)
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.1)
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    print(f"Paifu is at {url} (Ctrl+C stops it)", flush=True)
    if open_browser:
        webbrowser.open(url)
