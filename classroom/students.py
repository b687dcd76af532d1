"""Adding children to a group, and keeping their players in step with it."""

from collections import Counter

from django.db import transaction

from classroom.models import Group, Student
from games.faces import FACES
from games.models import Player, PracticeSettings

SETTINGS = tuple(field.name for field in PracticeSettings._meta.fields)


@transaction.atomic
def add_student(group: Group, given_name: str, family_start: str = "") -> Student:
    worn = Counter(group.students.values_list("player__face", flat=True))
    student = Student(
        group=group,
        player=Player.objects.create(face=min(FACES, key=lambda face: worn[face])),
        given_name=given_name,
        family_start=family_start,
    )
    student.namesake = free_namesake(student)
    student.save()
    update_player(student)
    return student


def free_namesake(student: Student) -> int:
    """The lowest number that no other child of this name has in the group."""
    same = student.group.students.filter(given_name=student.given_name, family_start=student.family_start)
    taken = set(same.exclude(pk=student.pk).values_list("namesake", flat=True))
    return min(set(range(1, len(taken) + 2)) - taken)


def update_player(student: Student) -> None:
    """Hands the child's name, room and settings to the games, which know nothing of groups."""
    fields = {name: getattr(student.group, name) for name in SETTINGS} | student.overrides
    fields |= {"name": student.name, "room_id": student.group.room_id}
    for name, value in fields.items():
        setattr(student.player, name, value)
    student.player.save(update_fields=list(fields))
