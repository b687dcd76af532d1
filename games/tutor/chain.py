from dataclasses import dataclass

from games.engine.rules import Tally
from games.maths import Problem
from games.tutor.question import Level, Rung


@dataclass(slots=True)
class Chain:
    """One tally to add up, in the order chosen for it."""

    tally: Tally
    order: tuple[int, ...]
    level: Level
    added: int = 1
    """How many of the ordered addends are already in the running total."""
    picked: bool = False
    parent: int | None = None
    """The missed whole-hand question that sent this chain back to steps."""
    rung: Rung = Rung.NONE
    """A picture seen for that whole hand helps with its steps too."""

    @property
    def whole(self) -> Problem:
        return Problem(tuple(self.tally.score.addends[index] for index in self.order), self.tally.kind)

    @property
    def steps_left(self) -> list[Problem]:
        addends = self.whole.addends
        places = range(self.added, len(addends))
        return [Problem((sum(addends[:place]), addends[place]), self.tally.kind) for place in places]
