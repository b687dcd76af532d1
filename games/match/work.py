"""A person at a table, and what they have in hand."""

from dataclasses import dataclass, field

from games.match.pairs import Pairing
from games.maths import Problem
from games.tutor import Adding, Tutor


@dataclass(slots=True)
class Work:
    round: int = 0
    adding: Adding = field(default_factory=Adding)
    pairing: Pairing = field(default_factory=Pairing)
    took_part: bool = False
    finished: bool = False
    ready: bool = False
    heard: int = 0
    """How many events the table had had before this person last acted."""
    just_added: Problem | None = None
    was_stood_in_for: bool = False
    """Since this person last acted."""
    goal_round: int | None = None
    """The round in which a goal was met."""
    stamp: int = 0
    requests: list[str] = field(default_factory=list)
    """These two belong to `games.play.staleness`."""

    def begin_round(self, number: int) -> None:
        self.round, self.adding, self.pairing = number, Adding(), Pairing()
        self.took_part = self.finished = self.ready = False


@dataclass(slots=True)
class Person:
    tutor: Tutor = field(default_factory=Tutor)
    work: Work = field(default_factory=Work)
    is_visitor: bool = False
    """One who plays the cards, and is asked no sums."""
