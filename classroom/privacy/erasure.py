"""Erasing a child, a group or an adult.

It goes in short steps, so that other classes' moves wait only briefly.
An erasure that is cut short can be asked for again.
"""

from collections.abc import Sequence
from contextlib import suppress

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Count, QuerySet

from classroom import labels, log
from classroom.alphabet import BY_NAME
from classroom.groups.services import LastTeacherError, archive, remove_teacher
from classroom.households.links import unlink
from classroom.models import Event, Group, HouseholdCode, School, Student, User
from classroom.privacy import sessions
from games.models import Goal, Room, Table
from games.play.erasure import TABLES_A_STEP, erase_player, untouched_by_people
from games.storage.steps import delete_in_steps, step
from games.storage.transactions import writing

GOALS_A_STEP = 20


def erase_children(students: Sequence[Student]) -> None:
    codes = {code.printed for code in HouseholdCode.objects.filter(student__in=students)}
    for student in students:
        groups = labels.groups_of(student)
        with step():
            for group in labels.forget_name(student, groups):
                _forget_in_the_admin(group)
        erase_player(student.player)
    sessions.forget_children({student.player_id for student in students}, codes)


def erase_group(group: Group) -> None:
    """A child who has moved to another group keeps every sum that they did in this one."""
    with writing():
        archive(group)
    while students := list(group.students_and_leavers.select_related("player")):
        erase_children(students)
    delete_in_steps(Goal.objects.filter(task__assignment__group=group), GOALS_A_STEP)
    delete_in_steps(untouched_by_people(Table.objects.filter(room=group.room_id)), TABLES_A_STEP)
    with writing():
        _forget_in_the_admin(group)
        Group.objects.filter(pk=group.pk).delete()
        Room.objects.filter(pk=group.room_id).delete()


def groups_run_alone(adult: User) -> QuerySet[Group]:
    theirs = Group.objects.filter(pk__in=adult.taught_groups.values("pk"), school=None)
    return theirs.alias(adults=Count("teachers")).filter(adults=1).order_by(*BY_NAME)


def erase_adult(adult: User) -> None:
    """Groups that nobody else runs go too. Shared ones and a school's stay, as do linked children."""
    for group in adult.taught_groups.all():
        with suppress(LastTeacherError):
            remove_teacher(group, adult, by=adult)
    for group in adult.taught_groups.all():
        erase_group(group)
    with writing():
        for link in adult.household_links.select_related("student__player"):
            unlink(link)
        for school in School.objects.filter(memberships__adult=adult):
            log.record(Event.Kind.REMOVED, adult, school, adult=adult.email)
        _forget_in_the_admin(adult)
        User.objects.filter(pk=adult.pk).delete()
    sessions.forget_adult(adult.pk)


def _forget_in_the_admin(record: Group | User) -> None:
    """The admin's history names what an operator changed."""
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(record), object_id=record.pk
    ).delete()
