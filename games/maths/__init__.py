"""The adding: fact families, worked steps, hints, diagnosis and mastery. Pure: no Django or clock."""

from games.maths.diagnosis import Pattern, diagnose
from games.maths.families import Family, family
from games.maths.steps import Step, explain, helpful_order

__all__ = ["Family", "Pattern", "Step", "diagnose", "explain", "family", "helpful_order"]
