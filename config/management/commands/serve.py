import asyncio
import errno
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from django.conf import settings
from django.core.cache import cache
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils.crypto import salted_hmac

from config import data_folder
from config import lan as network
from config.backups.locks import serving
from config.backups.upgrading import upgrade
from config.lanes.answering import warm_up
from config.lanes.supervising import Worker
from games.fragments import compile_shared_fragments
from games.live.stream import end_streams

SHUTDOWN_SECONDS = 2
"""How long open requests may take to finish."""
OPEN_FILES = 10_240
"""The most that macOS allows."""


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, workers: Sequence[Worker]) -> None:
        super().__init__(config)
        self.workers = workers

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        for worker in self.workers:
            worker.start()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        end_streams()
        await super().shutdown(sockets)
        await asyncio.gather(*(worker.stop() for worker in self.workers))


class Command(BaseCommand):
    help = "Brings the database up to date and serves the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless given; 0 takes any free port")
        parser.add_argument("--lan", action="store_true", help="serve the local network too")
        parser.add_argument("--demo", action="store_true", help="serve a made-up school, kept apart")

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, **options: Any) -> None:
        _prepare_data_folder()
        if connection.vendor == "postgresql" and not settings.SHARED_SECRET_KEY:
            raise CommandError(
                "With PostgreSQL, set SUMDECK_SECRET_KEY: 50 random characters, the same on every node."
            )
        with (
            _bind("0.0.0.0" if lan else "127.0.0.1", port) as listener,
            serving(connections[DEFAULT_DB_ALIAS]),
        ):
            if safety_copy := upgrade():
                self.stdout.write(f"The database was upgraded. Its earlier state is in {safety_copy}")
            self._compare_secret_keys()
            if demo:
                call_command("load_demo", stdout=self.stdout)
            connection.close()
            self._serve(listener, lan=lan)

    def _compare_secret_keys(self) -> None:
        fingerprint = salted_hmac("config.serve", "", algorithm="sha256").hexdigest()
        if cache.get("secret-key-fingerprint", fingerprint) != fingerprint:
            self.stderr.write(
                "The secret key differs from that of the last node to start. "
                "Unless every node has this one, people will be signed out at random."
            )
        cache.set("secret-key-fingerprint", fingerprint, timeout=None)

    def _serve(self, listener: socket.socket, *, lan: bool) -> None:
        from config.asgi import WORKERS, application

        port = listener.getsockname()[1]
        config = uvicorn.Config(
            application,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.TRUSTED_PROXIES),
            forwarded_allow_ips=settings.TRUSTED_PROXIES,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        config.load()
        compile_shared_fragments()
        warm_up()
        _allow_many_connections()
        listener.listen(config.backlog)
        self.stdout.write(f"Sumdeck is ready at http://127.0.0.1:{port}/ (Ctrl+C stops it)")
        self._answer_to(addresses := network.addresses() if lan else [], port=port)
        if lan:
            network.follow(addresses, partial(self._answer_to, port=port))
        with suppress(KeyboardInterrupt):
            Server(config, WORKERS).run([listener])

    def _answer_to(self, addresses: list[str], port: int) -> None:
        """The first address is the one that printed cards will hold."""
        name = socket.gethostname().removesuffix(".local")
        if addresses:
            settings.ALLOWED_HOSTS.extend({*addresses, name, f"{name}.local"} - set(settings.ALLOWED_HOSTS))
        settings.SITE_URL = settings.GIVEN_SITE_URL or f"http://{[*addresses, '127.0.0.1'][0]}:{port}"
        for address in addresses:
            self.stdout.write(f"Other devices on this network can open http://{address}:{port}/")
        self.stdout.flush()


def _prepare_data_folder() -> None:
    try:
        data_folder.prepare(settings.DATA_DIR)
    except OSError as error:
        raise CommandError(
            f"The data folder {settings.DATA_DIR} cannot be written ({error.strerror}). "
            "Set SUMDECK_DATA_DIR to one that can."
        ) from error
    # Each process would otherwise make up a key of its own, and accept none of the others' cookies.
    if (
        not settings.SHARED_SECRET_KEY
        and data_folder.stored_secret_key(settings.DATA_DIR) != settings.SECRET_KEY
    ):
        raise CommandError(
            f"{settings.DATA_DIR / data_folder.KEY_FILE} is empty or cannot be read. "
            "Check its owner and its permissions."
        )


def _allow_many_connections() -> None:
    """Each child holds two or more, and a shell often starts with a limit of 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if 0 <= soft < most:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _bind(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1 to 65535.")
    # asyncio turns off Nagle's delay only on sockets that name their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        cause = "is busy" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error
    return listener
