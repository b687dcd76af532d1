"""The digest of a child's recent tries that play leans on, so that a move never reads their history."""

from dataclasses import dataclass, field

from games.maths.families import Family
from games.maths.mastery import WINDOW, weak_families
from games.tutor.question import CountsAs, Level, Try

RISE_WINDOW, RISE_MISSES = 20, 1
FALL_WINDOW, FALL_MISSES = 10, 4
QUICK_MILLISECONDS = 3000
GUESSED_RUN = 3


@dataclass(slots=True)
class Digest:
    recent: dict[Family, list[bool]] = field(default_factory=dict)
    """Whether each family's unaided first tries were right, oldest first."""
    level: Level = Level.STEPS
    """Where the child stands when their level is left to rise and fall."""
    at_level: list[bool] = field(default_factory=list)
    guessing: bool = False
    run: int = 0
    """Sums running that speak for changing `guessing`."""
    rounds_played: dict[str, int] = field(default_factory=dict)

    def note_try(self, made: Try) -> None:
        if made.counts_as is CountsAs.EVIDENCE and (family := made.question.problem.family):
            self.recent[family] = [*self.recent.get(family, ()), made.right][-WINDOW:]

    def note_level(self, right_unaided: bool) -> None:
        """A child with a weak family does not rise, because steps are what find and mend it."""
        self.at_level = [*self.at_level, right_unaided][-RISE_WINDOW:]
        if self.at_level[-FALL_WINDOW:].count(False) >= FALL_MISSES:
            self._change_level(-1)
        elif self.at_level.count(True) >= RISE_WINDOW - RISE_MISSES and not weak_families(self.recent):
            self._change_level(+1)

    def note_sum(self, misses: int, quick_misses: int) -> None:
        """Three guessed sums running put the guard up; three with no miss take it down."""
        speaks_for_change = misses == 0 if self.guessing else quick_misses >= 2
        self.run = self.run + 1 if speaks_for_change else 0
        if self.run == GUESSED_RUN:
            self.guessing, self.run = not self.guessing, 0

    def _change_level(self, by: int) -> None:
        levels = list(Level)
        if (place := levels.index(self.level) + by) in range(len(levels)):
            self.level, self.at_level = levels[place], []
