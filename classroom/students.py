"""Adding, changing and moving children, and keeping their players in step with it."""

from collections import Counter
from typing import Any

from django.db import transaction

from classroom import labels
from classroom.assignments.services import sync_tasks
from classroom.models import Group, Student
from classroom.models.groups import new_card_token, new_pictures
from games.catalogue.faces import FACES
from games.models import Player, PracticeSettings, Table
from games.play.seating import leave_shared_tables
from games.visitors.sign_in import end_sign_ins

SETTINGS = tuple(field.name for field in PracticeSettings._meta.fields)


@transaction.atomic
def add_student(group: Group, given_name: str, family_start: str = "") -> Student:
    student = Student(
        group=group,
        player=Player.objects.create(face=_free_face(group, given_name)),
        given_name=given_name,
        family_start=family_start,
    )
    student.namesake = free_namesake(student)
    student.save()
    update_player(student)
    sync_tasks(student)
    return student


@transaction.atomic
def rename_student(student: Student, given_name: str, family_start: str) -> None:
    if (given_name, family_start) == (student.given_name, student.family_start):
        return
    if given_name != student.given_name:
        labels.rename_in_small_groups(student, given_name)
    student.given_name, student.family_start = given_name, family_start
    student.namesake = free_namesake(student)
    student.save(update_fields=["given_name", "family_start", "namesake"])
    update_player(student)


@transaction.atomic
def set_overrides(student: Student, overrides: dict[str, Any]) -> None:
    student.overrides = overrides
    student.save(update_fields=["overrides"])
    update_player(student)


@transaction.atomic
def move_student(student: Student, group: Group) -> None:
    """The child's tries, stars, pictures, overrides and household links go with them."""
    sign_out_everywhere(student)
    Table.objects.filter(seats__player=student.player, is_shared=False).exclude(room=None).update(
        room=group.room
    )
    labels.leave_small_groups(student)
    student.group = group
    student.namesake = free_namesake(student)
    student.save(update_fields=["group", "namesake"])
    update_player(student)
    sync_tasks(student)


@transaction.atomic
def renew_sign_in(student: Student) -> None:
    """The old pictures, card and cookies all stop working."""
    old = student.pictures
    while student.pictures == old:
        student.pictures = new_pictures()
    student.card_token = new_card_token()
    student.save(update_fields=["pictures", "card_token"])
    unlock(student)
    end_sign_ins(student.player)


def unlock(student: Student) -> None:
    student.wrong_guesses, student.locked_at = 0, None
    student.save(update_fields=["wrong_guesses", "locked_at"])


def sign_out_everywhere(student: Student) -> None:
    """Ends the child's sign-ins, and hands their seats at shared tables to the bots."""
    leave_shared_tables(student.player)
    end_sign_ins(student.player)


def _free_face(group: Group, given_name: str) -> str:
    """The least worn face, and not a namesake's: a child who cannot read yet goes by the face."""
    classmates = list(group.students.values_list("given_name", "player__face"))
    worn = Counter(face for _name, face in classmates)
    return min(FACES, key=lambda face: ((given_name, face) in classmates, worn[face]))


def free_namesake(student: Student) -> int:
    """The lowest number that no other child of this name has in the group."""
    same = student.group.students.filter(given_name=student.given_name, family_start=student.family_start)
    taken = set(same.exclude(pk=student.pk).values_list("namesake", flat=True))
    return min(set(range(1, len(taken) + 2)) - taken)


def update_player(student: Student) -> None:
    """Hands the child's name, room and settings to the games, which know nothing of groups."""
    fields = {name: getattr(student.group, name) for name in SETTINGS} | student.overrides
    fields |= {"name": student.name, "room_id": student.group.room_id, "time_zone": student.group.time_zone}
    for name, value in fields.items():
        setattr(student.player, name, value)
    student.player.save(update_fields=list(fields))
