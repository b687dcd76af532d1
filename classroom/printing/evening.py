"""A page about one child, to talk over with their household. It holds nothing of any other child."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from classroom.households.summary import Topics
from classroom.models import Student
from classroom.reports import figures, operations
from classroom.reports.figures import Accuracy, Period, Scope
from games.maths import Operation
from games.maths.mastery import FactState

MOST_PERIODS = 6


@dataclass(frozen=True)
class Part:
    operation: Operation
    accuracy: Accuracy
    periods: Sequence[Period]
    facts: Mapping[str, FactState]


@dataclass(frozen=True)
class Progress:
    student: Student
    parts: Sequence[Part]
    topics: Topics

    @property
    def sums(self) -> int:
        return sum(part.accuracy.sums for part in self.parts)


def progress_of(scope: Scope, students: Sequence[Student]) -> list[Progress]:
    accuracies = figures.by_operation(scope, students)
    standings = figures.standings(scope, students)
    facts = {each: figures.fact_states(scope.of(each), students) for each in Operation}
    return [
        Progress(
            student,
            [
                Part(each, accuracy, _periods(scope.of(each), student), facts[each][student.pk])
                for each, accuracy, _ in operations.parts(accuracies[student.pk])
            ],
            Topics.of(standings[student.pk]),
        )
        for student in students
    ]


def _periods(scope: Scope, student: Student) -> list[Period]:
    """Week by week, or several weeks at a time where that would not fit."""
    weeks = figures.by_week(scope, student)
    size = ceil(len(weeks) / MOST_PERIODS) or 1
    runs = (weeks[max(end - size, 0) : end] for end in reversed(range(len(weeks), 0, -size)))
    return [
        Period(run[0].first_day, run[-1].last_day, Accuracy.pooled(week.accuracy for week in run))
        for run in runs
    ]
