"""Making groups."""

from collections.abc import Iterable

from django.db import transaction

from classroom.models import Group, SmallGroup, Student, User
from classroom.models.groups import new_class_code
from games.models import Room


@transaction.atomic
def create_group(teacher: User, name: str, *, is_family: bool = False, time_zone: str = "UTC") -> Group:
    group = Group.objects.create(
        name=name, is_family=is_family, time_zone=time_zone, room=Room.objects.create(), code=_unused_code()
    )
    group.teachers.add(teacher)
    return group


@transaction.atomic
def create_small_group(group: Group, name: str, students: Iterable[Student]) -> SmallGroup:
    small_group = group.small_groups.create(name=name)
    small_group.students.set(students)
    return small_group


def _unused_code() -> str:
    while Group.objects.filter(code=(code := new_class_code())).exists():
        pass
    return code
