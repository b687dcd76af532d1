"""The real server on loopback, on the measurement's scratch database."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from django.db import connection

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"


@dataclass
class Server:
    process: "subprocess.Popen[str]"
    port: int

    @property
    def threads(self) -> int:
        return psutil.Process(self.process.pid).num_threads()

    @property
    def rss_mb(self) -> int:
        return round(psutil.Process(self.process.pid).memory_info().rss / 1024**2)

    @property
    def peak_rss_mb(self) -> int:
        """Linux keeps the high-water mark. Elsewhere the present figure has to do."""
        if sys.platform != "linux":
            return self.rss_mb
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return round(int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1024)

    @property
    def cpu_seconds(self) -> float:
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    @property
    def database_connections(self) -> int:
        if connection.vendor == "sqlite":
            files = psutil.Process(self.process.pid).open_files()
            return sum(Path(each.path) == Path(connection.settings_dict["NAME"]).resolve() for each in files)
        with connection.cursor() as cursor:
            # This process holds some too, so the count errs on the high side.
            cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
            return int(cursor.fetchone()[0])

    def stop(self) -> float:
        """Returns the seconds that it took."""
        began = time.perf_counter()
        self.process.terminate()
        self.process.wait(60)
        return time.perf_counter() - began


@contextmanager
def running_server() -> Iterator[Server]:
    command = [sys.executable, str(MANAGE), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            lines = process.stdout or ()
            ports = (
                found[1] for line in lines if (found := re.search(r"ready at http://[\d.]+:(\d+)", line))
            )
            if (port := next(ports, None)) is None:
                raise RuntimeError("The server stopped before it was ready.")
            _allow_many_sockets()
            yield Server(process, int(port))
        finally:
            process.kill()


def _allow_many_sockets() -> None:
    """Only now, so that the server starts with the limit that it would usually have."""
    if sys.platform == "linux":
        _, hard = psutil.Process().rlimit(psutil.RLIMIT_NOFILE)
        psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (hard, hard))
