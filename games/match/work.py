"""A person at a table, and the adding that they have in hand."""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from games.engine.rules import Tally
from games.maths import Family, Pattern, family
from games.maths.learner import Learner, Level

Addends = tuple[int, ...]


class Hints(StrEnum):
    ON_REQUEST = "on-request"
    ALWAYS = "always"
    OFF = "off"


class Kind(StrEnum):
    TOTAL = "total"
    MISSING_ADDEND = "missing-addend"
    PICK_CARDS = "pick-cards"


class Rung(IntEnum):
    NONE = 0
    NUMBERS = 1
    STRATEGY = 2
    WORKED = 3


@dataclass(slots=True)
class Task:
    """One tally to add up, in the order chosen for it."""

    tally: Tally
    order: tuple[int, ...]
    level: Level
    added: int = 1
    """How many of the ordered addends are already in the running total."""
    picked: bool = False
    parent: int | None = None
    """The missed whole-hand question that sent this task back to steps."""
    rung: Rung = Rung.NONE
    """A picture seen for that whole hand helps with its steps too."""

    @property
    def addends(self) -> Addends:
        return tuple(self.tally.score.addends[index] for index in self.order)

    @property
    def steps_left(self) -> list[Addends]:
        addends = self.addends
        return [(sum(addends[:place]), addends[place]) for place in range(self.added, len(addends))]


@dataclass(slots=True)
class Question:
    number: int
    round: int
    after_move: int
    kind: Kind
    level: Level
    tally: Tally
    addends: Addends
    parent: int | None = None
    rung: Rung = Rung.NONE
    way: int = 0
    misses: int = 0
    quick_misses: int = 0
    pattern: Pattern | None = None
    """What the last miss looked like."""

    @property
    def family(self) -> Family | None:
        return family(*self.addends) if len(self.addends) == 2 and self.kind != Kind.PICK_CARDS else None

    @property
    def shows_numbers(self) -> bool:
        if self.kind is Kind.PICK_CARDS:
            return False
        return self.level is not Level.FIND_IT or self.rung > Rung.NONE or self.misses > 0


@dataclass(frozen=True, slots=True)
class Try:
    seat: int
    question: Question
    """As it stood before this try."""
    answer: int
    right: bool
    pattern: Pattern | None
    milliseconds: int | None

    @property
    def is_evidence(self) -> bool:
        """Whether it says something of the child's own adding: a first try at a sum, unaided, and no slip."""
        asked = self.question
        slipped = self.pattern is not None and self.pattern.is_rule_slip
        return asked.kind is not Kind.PICK_CARDS and not (asked.misses or asked.rung or slipped)


@dataclass(slots=True)
class Sums:
    """One round's adding. Nothing in it outlives the round."""

    round: int = 0
    tasks: list[Task] = field(default_factory=list)
    question: Question | None = None
    answered: list[Addends] = field(default_factory=list)
    """Each sorted, so that a sum is known whichever way round it comes."""
    totals_given: list[int] = field(default_factory=list)
    """The seats whose hands have been added at this showdown."""
    showdown_sums: int | None = None
    """None until the showdown."""
    took_part: bool = False
    finished: bool = False
    ready: bool = False

    def knows(self, addends: Addends) -> bool:
        return tuple(sorted(addends)) in self.answered

    def learn(self, addends: Addends) -> None:
        if not self.knows(addends):
            self.answered.append(tuple(sorted(addends)))


@dataclass(slots=True)
class Work:
    sums: Sums = field(default_factory=Sums)
    step: int = 0
    """Counts this seat's moves, tries and hints. A form made at an earlier step is stale."""
    requests: list[str] = field(default_factory=list)
    heard: int = 0
    """How many events the table had had before this person last acted."""
    just_added: Addends = ()
    goal_round: int | None = None
    """The round in which the seat's goal was met."""


@dataclass(slots=True)
class Person:
    level: Level | None = Level.STEPS
    """None rises and falls with the child."""
    hints: Hints = Hints.ON_REQUEST
    steered: bool = True
    focus: Family | None = None
    learner: Learner = field(default_factory=Learner)
    work: Work = field(default_factory=Work)
