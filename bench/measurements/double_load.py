"""Twice the load, which has no target: 2,000 children making 100 moves and answers a second."""

from typing import Any

from bench.crowd import measure_crowd


def measure() -> dict[str, Any]:
    return measure_crowd(children=2000, actions_per_second=100, seconds=30)
