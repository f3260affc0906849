"""The mlp-playground command."""

import argparse
import ipaddress
import os
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

import psutil

CLASSROOM_HOST = "MLP_CLASSROOM_HOST"  # tells the pages which address to put in shared links


def main(arguments: Sequence[str] | None = None) -> None:
    options = parse(arguments)
    if options.classroom:
        hosts = network_addresses()
        if not hosts:
            sys.exit("This machine is on no network, so a class could not reach it.")
        os.environ[CLASSROOM_HOST] = hosts[0]
        for host in hosts:
            print(f"Students open http://{host}:{options.port}", flush=True)
    print(f"MLP Playground is at http://localhost:{options.port} (Ctrl+C stops it)", flush=True)

    from streamlit.web.cli import main as streamlit  # slow to import, so --help does not wait

    streamlit(streamlit_arguments(options), prog_name="streamlit")


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="mlp-playground", description="Run MLP Playground.")
    parser.add_argument("--port", type=int, default=8501, metavar="N", help="default: 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--classroom", action="store_true", help="let the local network in")
    options = parser.parse_args(arguments)
    if not 0 < options.port < 2**16:
        parser.error("the port must be between 1 and 65535")
    return options


def streamlit_arguments(options: argparse.Namespace) -> list[str]:
    return [
        *("run", str(app_script())),
        f"--server.port={options.port}",
        f"--server.address={'0.0.0.0' if options.classroom else '127.0.0.1'}",
        f"--server.headless={str(options.no_browser).lower()}",
        "--browser.serverAddress=localhost",
        # To print its welcome, Streamlit would ask an outside host for this machine's address.
        "--logger.hideWelcomeMessage=true",
    ]


def app_script() -> Path:
    """A wheel carries the app inside the package; a checkout has it beside the package."""
    package = Path(__file__).parent
    packaged = package / "_app" / "app.py"
    return packaged if packaged.exists() else package.parent / "app.py"


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses on networks that are up, with the likeliest first."""
    is_up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in is_up and entry.family == socket.AF_INET
    ]
    usable = [str(host) for host in found if not (host.is_loopback or host.is_link_local)]
    return sorted(usable, key=lambda host: host.startswith("172."))  # often a container bridge


if __name__ == "__main__":
    main()
