"""Twice the children, at up to twice the rate. It has no target, and runs only when it is named."""

from typing import Any

from bench.crowd import measure_crowd


def measure() -> dict[str, Any]:
    return measure_crowd(children=2000, rates=[50, 75, 100], seconds=20)
