"""1,000 children connected to one process, making 50 moves and answers a second; then its peak."""

from typing import Any

from django.db import connection

from bench.crowd import measure_crowd

TARGET_RATIO = {"sqlite": 0.22, "postgresql": 0.15}


def measure() -> dict[str, Any]:
    found = measure_crowd(children=1000, rates=[50], seconds=60)
    is_quick = found["action_ratio"] >= TARGET_RATIO[connection.vendor] and found["p95_ms"] < 150
    is_sound = found["errors"] == found["lost_answers"] == 0
    return found | {"targets_met": is_quick and is_sound and found["rss_mb"] < 400}
