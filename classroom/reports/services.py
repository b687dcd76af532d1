"""Acting on "Teach next"."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format

from classroom.assignments import dates
from classroom.assignments.services import assign, lock
from classroom.groups.services import create_small_group
from classroom.models import Assignment, Group, Student
from classroom.reports.figures import today
from classroom.reports.words import family_name
from games.maths import Family

DAYS_ALLOWED = 7


@transaction.atomic
def assign_lesson(group: Group, family: Family, game: str, students: Sequence[Student]) -> Assignment:
    """Makes a small group and sets it a focused assignment. Asked again while that runs, it adds nothing."""
    lock(group)
    running = group.assignments.filter(focus=family, closed_at=None, due_at__gt=timezone.now())
    for assignment in running.prefetch_related("small_group__students"):
        if assignment.small_group and set(assignment.small_group.students.all()) == set(students):
            return assignment
    day = today(group)
    name = _unused_name(group, f"{family_name(family)}, {date_format(day, 'j M')}")
    return assign(
        group,
        game=game,
        small_group=create_small_group(group, name, students),
        focus=family,
        due_at=dates.deadline(day + timedelta(DAYS_ALLOWED), dates.END_OF_DAY, group.zone),
    )


def _unused_name(group: Group, name: str) -> str:
    taken = set(group.small_groups.values_list("name", flat=True))
    names = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(each for each in names if each not in taken)
