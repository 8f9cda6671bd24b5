import argparse
import os
import shutil
import signal
import sys
import tempfile

from rushlight.cli import open_site
lazy from rushlight.server.running import serve

HELP = "Run the server."
DEFAULT_PORT = 8000


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number up to 65535, not {text!r}")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=port, default=DEFAULT_PORT, help="default %(default)s; 0 takes any free port"
    )
    parser.add_argument(
        "--lan", action="store_true", help="let in other devices on the network, for this run"
    )
    parser.add_argument(
        "--demo", action="store_true", help="serve example campaigns from a throw-away folder"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a stop during start-up tidies too.
    demo_folder = _use_demo_folder() if args.demo else None

    def tidy() -> None:
        if demo_folder:
            shutil.rmtree(demo_folder, ignore_errors=True)

    try:
        open_site(migrate=False)
        serve(
            port=args.port,
            lan=args.lan,
            demo=args.demo,
            browser=not args.no_browser and _at_a_screen(),
            tidy=tidy,
        )
    finally:
        tidy()
    return 0


def _use_demo_folder() -> str:
    """Anyone may sign in to a demo, so it must share neither data nor secret with a real server."""
    for name in ("DATABASE_URL", "RUSHLIGHT_SECRET_KEY"):
        os.environ.pop(name, None)
    os.environ["RUSHLIGHT_DATA"] = tempfile.mkdtemp(prefix="rushlight-demo-")
    return os.environ["RUSHLIGHT_DATA"]


def _at_a_screen() -> bool:
    # With no display, Python would start a text browser in this very terminal.
    display = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return display and sys.stdout.isatty()
