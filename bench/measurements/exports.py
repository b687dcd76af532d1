"""Exporting 100,000 tries: how long it takes, and how little it holds in memory."""

import time
import tracemalloc
from collections.abc import Iterable
from typing import Any

from django.test import Client
from django.urls import reverse

from bench.history import add_tries, make_class
from bench.measurements.reports import CHILDREN, TRIES


def measure() -> dict[str, Any]:
    teacher, group = make_class(CHILDREN)
    add_tries(group, TRIES)
    client = Client(headers={"host": "localhost"})
    client.force_login(teacher)
    pages = {kind: reverse("classroom:export", args=[group.pk, "tries", kind]) for kind in ("csv", "xlsx")}
    return {"tries": TRIES, **{kind: _export(client, page) for kind, page in pages.items()}}


def _export(client: Client, page: str) -> dict[str, float]:
    def download() -> int:
        chunks: Iterable[bytes] = client.get(page).streaming_content  # type: ignore[attr-defined]
        return sum(map(len, chunks))

    start, cpu_start = time.perf_counter(), time.process_time()
    size = download()
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    # Apart from the timing, because tracing slows Python several times over.
    tracemalloc.start()
    download()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return {
        "seconds": round(seconds, 1),
        "cpu_seconds": round(cpu_seconds, 1),
        "file_mb": round(size / 1e6, 1),
        "peak_mb": round(peak / 1e6, 1),
    }
