"""What 1,000 open streams cost the server, and how promptly it stops with them open."""

import asyncio
from typing import Any

from bench.children import Child, open_streams, seat_a_class
from bench.server import Server, running_server

CLASSES = 40
CLASS_SIZE = 25
HELD_SECONDS = 10
LIMITS = {"threads": 30, "database_connections": 20, "rss_mb": 300, "stop_seconds": 5}


def measure(classes: int = CLASSES, seconds: int = HELD_SECONDS) -> dict[str, Any]:
    with running_server() as server:
        children = [child for _ in range(classes) for child in seat_a_class(server.port, CLASS_SIZE, 5)]
        found = asyncio.run(_hold(server, children, seconds))
    within_limits = all(found[name] < limit for name, limit in LIMITS.items())
    return found | {"targets_met": within_limits and found["open_streams"] == len(children)}


async def _hold(server: Server, children: list[Child], seconds: int) -> dict[str, Any]:
    await open_streams(children)
    samples = []
    for _ in range(seconds):
        await asyncio.sleep(1)
        samples.append(await asyncio.to_thread(_sample, server))
    still_open = sum(child.is_listening for child in children)
    peaks = {name: max(sample[name] for sample in samples) for name in samples[0]}
    return {
        "open_streams": still_open,
        **peaks,
        "stop_seconds": round(await asyncio.to_thread(server.stop), 1),
    }


def _sample(server: Server) -> dict[str, int]:
    return {
        "threads": server.threads,
        "database_connections": server.database_connections,
        "rss_mb": server.rss_mb,
    }
