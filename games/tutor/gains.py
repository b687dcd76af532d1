"""What a child got better at today."""

from typing import NamedTuple

from games.maths import Problem
from games.maths.mastery import LAPSES, Grade
from games.maths.problem import FACTS
from games.tutor.digest import Digest


class Gains(NamedTuple):
    fluent: list[Problem]
    """For the first time."""
    mended: list[Problem]
    """Missed, helped or slow a short while ago, and now good."""
    right: list[Problem]
    """All that were last right today, for a day with nothing else to show."""


def gains_on(digest: Digest, day: int) -> Gains:
    today = {fact: memory for fact, memory in digest.facts.items() if memory.last_day == day}
    fluent = [fact for fact, memory in today.items() if memory.fluent_on == day]
    mended = [
        fact
        for fact, memory in today.items()
        if fact not in fluent and memory.recent.endswith(Grade.GOOD) and set(memory.recent[-3:]) & set(LAPSES)
    ]
    right = [fact for fact, memory in today.items() if memory.recent[-1] not in (Grade.WRONG, Grade.HINTED)]
    return Gains(*([FACTS[fact] for fact in facts] for facts in (fluent, mended, right)))
