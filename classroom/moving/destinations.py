"""Where children can be sent, and sending them."""

from collections.abc import Sequence
from enum import StrEnum

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom.access import visible_groups
from classroom.enrolments import GroupFullError, mark_left, move_students
from classroom.models import Group, Student, User
from classroom.moving import handovers


class Elsewhere(StrEnum):
    COLLEAGUE = "colleague"
    LEFT = "left"


Destination = Group | Elsewhere


def groups_to_move_to(group: Group, adult: User) -> QuerySet[Group]:
    """A school's children stay in the school, where a teacher may send them to any class."""
    groups = group.school.groups.all() if group.school else visible_groups(adult, to_run=True)
    return groups.filter(is_family=group.is_family, archived_at=None).exclude(pk=group.pk)


def send(students: Sequence[Student], destination: Destination, *, by: User) -> None:
    if isinstance(destination, Group):
        move_students(students, destination, by=by)
    elif destination is Elsewhere.LEFT:
        mark_left(students, by=by)
    else:
        handovers.offer(by, students=students)


def too_many(error: GroupFullError) -> str:
    words = _("Nobody was moved: %(group)s would have more than %(count)d children.")
    return words % {"group": error.group.name, "count": Group.MAX_STUDENTS}
