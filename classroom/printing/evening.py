"""A page about one child, to talk over with their household. It holds nothing of any other child."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from classroom.households.summary import RECENT_DAYS, STRENGTHS_SHOWN, Topic, accuracy_in_words
from classroom.models import Student
from classroom.reports import figures
from games.maths import Family
from games.maths.mastery import FactState

NEEDS_SHOWN = 2


@dataclass(frozen=True)
class Progress:
    student: Student
    scope: figures.Scope
    accuracy: figures.Accuracy
    weeks: Sequence[figures.Period]
    standing: figures.Standing
    facts: Mapping[str, FactState]

    @property
    def sentences(self) -> list[str]:
        return accuracy_in_words(self.accuracy)

    @property
    def going_well(self) -> list[Topic]:
        return [Topic.of(family) for family in self.standing.strong[:STRENGTHS_SHOWN]]

    @property
    def needs(self) -> list[Topic]:
        return [Topic.of(family) for family in self.standing.weak[:NEEDS_SHOWN]]

    @property
    def to_try(self) -> Topic:
        """The same activity as on the parent's own page."""
        return next(iter(self.needs), Topic.of(Family.PAIRS_TO_TEN))


def progress_of(students: Sequence[Student]) -> list[Progress]:
    """The children are of one group, and there is at least one."""
    scope = figures.Scope.last_days(students[0].group, RECENT_DAYS)
    accuracy = figures.by_student(scope, students)
    weeks = figures.weekly_trends(scope, students)
    standings = figures.standings(scope, students)
    facts = figures.fact_states(scope, students)
    return [
        Progress(each, scope, accuracy[each.pk], weeks[each.pk], standings[each.pk], facts[each.pk])
        for each in students
    ]
