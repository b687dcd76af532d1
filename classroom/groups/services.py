"""Making, changing and archiving groups, their small groups and their teachers."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone

from classroom.assignments.services import sync_tasks
from classroom.models import Group, Invitation, SmallGroup, Student, User
from classroom.models.groups import new_class_code
from classroom.students import sign_out_everywhere, update_player
from games.models import Room
from games.play.rooms import disperse
from games.visitors.sign_in import end_sign_ins


class LastTeacherError(Exception):
    """A group with no adult could never be opened again."""


@transaction.atomic
def create_group(teacher: User, name: str, *, is_family: bool = False, time_zone: str = "UTC") -> Group:
    group = Group.objects.create(
        name=name, is_family=is_family, time_zone=time_zone, room=Room.objects.create(), code=_unused_code()
    )
    group.teachers.add(teacher)
    return group


@transaction.atomic
def update_group(group: Group, fields: Mapping[str, Any], *, shared_tables: bool) -> None:
    for name, value in fields.items():
        setattr(group, name, value)
    group.save(update_fields=list(fields))
    Room.objects.filter(pk=group.room_id).update(shared_tables=shared_tables)
    for student in group.students.select_related("player"):
        update_player(student)


def change_code(group: Group) -> None:
    group.code = _unused_code()
    group.save(update_fields=["code"])


@transaction.atomic
def archive(group: Group) -> None:
    group.archived_at = group.archived_at or timezone.now()
    group.save(update_fields=["archived_at"])
    disperse(group.room_id)
    for student in group.students.select_related("player"):
        sign_out_everywhere(student)


def unarchive(group: Group) -> None:
    group.archived_at = None
    group.save(update_fields=["archived_at"])


@transaction.atomic
def create_small_group(group: Group, name: str, students: Iterable[Student]) -> SmallGroup:
    small_group = group.small_groups.create(name=name)
    update_small_group(small_group, name, students)
    return small_group


@transaction.atomic
def update_small_group(small_group: SmallGroup, name: str, students: Iterable[Student]) -> None:
    before, after = set(small_group.students.all()), set(students)
    if any(student.group_id != small_group.group_id for student in after):
        raise ValueError("A small group holds only children of its own group.")
    small_group.name = name
    small_group.save(update_fields=["name"])
    small_group.students.set(after)
    for student in before ^ after:
        sync_tasks(student)


def invite(group: Group, teacher: User) -> Invitation:
    Invitation.objects.filter(expires_at__lte=timezone.now()).delete()
    return group.invitations.create(invited_by=teacher)


@transaction.atomic
def accept(invitation: Invitation, teacher: User) -> bool:
    """False when somebody else used the link first."""
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if deleted:
        invitation.group.teachers.add(teacher)
    return bool(deleted)


@transaction.atomic
def remove_teacher(group: Group, teacher: User) -> None:
    # The lock stops the last two from leaving at the same moment.
    Group.objects.select_for_update().get(pk=group.pk)
    if not group.teachers.exclude(pk=teacher.pk).exists():
        raise LastTeacherError
    group.teachers.remove(teacher)
    # They could read every open link on the settings page, and so come back by one.
    group.invitations.all().delete()
    if group.is_family:
        # They could have signed a child in on their own device.
        for student in group.students.select_related("player"):
            end_sign_ins(student.player)


def _unused_code() -> str:
    while Group.objects.filter(code=(code := new_class_code())).exists():
        pass
    return code
