"""The programs that some tests need, or `None` where one is missing."""

import os
import shutil
from glob import glob
from pathlib import Path

MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
QUIET_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def chromium() -> str | None:
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", MAC_CHROME)
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def nginx():
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def postgres_folder():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent
