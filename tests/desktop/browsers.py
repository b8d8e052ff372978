"""Opens a page of the built site in a real browser window, with its accessibility on."""

import functools
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from player import running

CHECKOUT = Path(__file__).resolve().parents[2]
TARGET = CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target")
# No welcome page, and nothing asked of any other host.
FIREFOX_PREFERENCES = {
    "app.normandy.enabled": "false",
    "browser.aboutwelcome.enabled": "false",
    "browser.preonboarding.enabled": "false",
    "browser.shell.checkDefaultBrowser": "false",
    "browser.startup.homepage_override.mstone": '"ignore"',
    "datareporting.policy.dataSubmissionEnabled": "false",
    "network.captive-portal-service.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "network.dns.disabled": "true",
    "termsofuse.bypassNotification": "true",
    "toolkit.telemetry.reportingpolicy.firstRun": "false",
}
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--force-renderer-accessibility",
    "--no-default-browser-check",
    "--no-first-run",
    "--test-type",
]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def command(browser: str, profile: str, address: str) -> list[str]:
    if browser == "firefox":
        lines = [f'user_pref("{name}", {value});\n' for name, value in FIREFOX_PREFERENCES.items()]
        (Path(profile) / "user.js").write_text("".join(lines))
        return ["env", "GNOME_ACCESSIBILITY=1", "firefox-esr", "--no-remote", "--profile", profile, address]
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    flags = [*CHROMIUM_FLAGS, *as_root, f"--user-data-dir={profile}"]
    return ["env", "ACCESSIBILITY_ENABLED=1", "chromium", *flags, address]


@contextmanager
def page(browser: str, path: str, site: str = "web") -> Iterator[None]:
    handler = functools.partial(QuietHandler, directory=str(TARGET / site))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with running(*command(browser, profile, f"http://127.0.0.1:{server.server_port}/{path}")):
            yield
        server.shutdown()
