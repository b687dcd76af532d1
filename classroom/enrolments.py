"""Moving children between groups, and marking them as left. The statements do not grow with the children."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from classroom import log, past
from classroom.assignments.services import leave_tasks, lock, sync_tasks
from classroom.models import Enrolment, Event, Group, Handover, SchoolKey, SmallGroup, Student, User
from classroom.students import number_namesakes, sign_out_everywhere, update_players
from games.models import Table


class GroupFullError(Exception):
    def __init__(self, group: Group) -> None:
        self.group = group


@transaction.atomic
def move_students(students: Sequence[Student], group: Group, *, by: User | None = None) -> None:
    """Their tries, stars, pictures, overrides and household links go with them. A leaver comes back so."""
    lock(group)
    now = timezone.now()
    movers = [each for each in _afresh(students) if each.group_id != group.pk or each.left_at]
    if not movers:
        return
    classmates = list(group.students)
    if len(classmates) + len(movers) > Group.MAX_STUDENTS:
        raise GroupFullError(group)
    for source, its_own in _by_group(movers).items():
        _end_enrolments(source, its_own, now)
        log.record(Event.Kind.MOVED, by, source, its_own, to_group=group)
        if source.school_id != group.school_id:
            SchoolKey.objects.filter(student__in=its_own).delete()
    solo = Table.objects.filter(seats__player__student__in=movers, is_shared=False)
    solo.exclude(room=None).update(room=group.room_id)
    Student.objects.filter(pk__in=[each.pk for each in movers]).update(
        group=group, left_at=None, erase_on=None
    )
    Student.objects.bulk_update(number_namesakes(movers, classmates), ["namesake"])
    Enrolment.objects.bulk_create(Enrolment(student=each, group=group, began_at=now) for each in movers)
    update_players(group, movers)
    sync_tasks(group, movers)


@transaction.atomic
def mark_left(students: Sequence[Student], *, by: User | None = None) -> None:
    """They can no longer sign in. Their last group keeps their records, and can take them back."""
    now = timezone.now()
    leavers = [each for each in _afresh(students) if not each.left_at]
    for source, its_own in _by_group(leavers).items():
        _end_enrolments(source, its_own, now)
        log.record(Event.Kind.MARKED_LEFT, by, source, its_own)
    Student.objects.filter(pk__in=[each.pk for each in leavers]).update(left_at=now)


def _afresh(students: Sequence[Student]) -> list[Student]:
    """Locked and read again, so that a form sent twice moves them once."""
    rows = Student.objects.filter(pk__in=[each.pk for each in students]).select_related("group", "player")
    return list(rows.select_for_update(of=["self"], no_key=True).order_by("pk"))


def _by_group(students: Sequence[Student]) -> dict[Group, list[Student]]:
    found = defaultdict(list)
    for student in students:
        found[student.group].append(student)
    return found


def _end_enrolments(group: Group, students: Sequence[Student], now: datetime) -> None:
    sign_out_everywhere(students)
    leave_tasks(group, students, now)
    Handover.students.through.objects.filter(student__in=students).delete()
    kept = past.as_they_leave(students, timezone.localdate(now, group.zone))
    enrolments = {
        each.student_id: each for each in group.enrolments.filter(student__in=students, ended_at=None)
    }
    for student_id, enrolment in enrolments.items():
        enrolment.as_left = kept[student_id]
    Enrolment.objects.bulk_update(enrolments.values(), ["as_left"])
    group.enrolments.filter(student__in=students, ended_at=None).update(ended_at=now)

    members = SmallGroup.students.through.objects.filter(student__in=students)
    remembered = Enrolment.small_groups.through
    remembered.objects.bulk_create(
        remembered(enrolment=enrolments[student_id], smallgroup_id=small_group_id)
        for student_id, small_group_id in members.values_list("student", "smallgroup")
    )
    members.delete()
