"""The arithmetic: problems, fact families, worked steps, hints, diagnosis and mastery. Pure."""

from games.engine.rules import Kind
from games.maths.diagnosis import Pattern, diagnose
from games.maths.families import Family, Operation, family
from games.maths.problem import Problem
from games.maths.steps import Step, explain, helpful_order

__all__ = [
    "Family",
    "Kind",
    "Operation",
    "Pattern",
    "Problem",
    "Step",
    "diagnose",
    "explain",
    "family",
    "helpful_order",
]
