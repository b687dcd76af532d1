"""Writing a school's log of who exported, erased, moved or changed access."""

from collections.abc import Sequence
from datetime import timedelta

from classroom.models import Event, Group, School, Student, User

LOG_LIFE = timedelta(days=730)


def record(
    kind: Event.Kind,
    by: User | None,
    where: School | Group,
    students: Sequence[Student] = (),
    *,
    adult: str = "",
    role: str = "",
    to_group: Group | None = None,
) -> None:
    """Nothing is kept of a group that is in no school."""
    group = where if isinstance(where, Group) else None
    school_id = (group.school_id or (to_group and to_group.school_id)) if group else where.pk
    if not school_id:
        return
    event = Event.objects.create(
        school_id=school_id,
        kind=kind,
        by=by.email if by else "",
        adult=adult,
        role=role,
        group=group if group and group.school_id else None,
        to_group=to_group,
        children=len(students),
    )
    event.students.add(*students)
