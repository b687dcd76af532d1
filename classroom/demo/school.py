"""Making the demo school, and making it again when its dates have gone stale."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from classroom.assignments import dates
from classroom.assignments.services import assign
from classroom.demo import plan
from classroom.demo.history import History
from classroom.groups.services import create_group, create_small_group
from classroom.models import Assignment, Group, HouseholdLink, Student, User
from classroom.students import add_student, update_player
from games.engine.shuffle import chance
from games.models import Goal, Player, Room, Table
from games.storage.transactions import writing

DAYS_INTO_THIS_WEEK = 4
"""The newest assignment is under way, whatever the day of the week."""
SITTINGS = ((range(0, 2), 0.35), (range(2, DAYS_INTO_THIS_WEEK + 1), 1.0))
"""A week's two visits: the days on which each may fall, and the share of the goal that it reaches."""
VISITS = {"done": 2, "begun": 1, "not-started": 0}
DAILY_DAYS = (0, 2, DAYS_INTO_THIS_WEEK)
ATTENDANCE = 0.9
LESSON_MINUTES = range(9 * 60, 15 * 60)
LONGEST_SITTING = timedelta(minutes=30)


class NotForDemo(Exception):
    """The database may hold real people's data, and has been left as it was."""


def load(school: plan.School) -> Student:
    """Brings the demo up to today, and returns the child whose sign-in is to be shown."""
    now, zone = timezone.now(), ZoneInfo(school.time_zone)
    weeks = max(len(each.weeks) for each in school.classes)
    first_day = dates.local_day(now, zone) - timedelta(weeks=weeks - 1, days=DAYS_INTO_THIS_WEEK)
    began = dates.opening(first_day, zone)
    with writing():
        _check_database(school)
        teacher, parent = (_adult(email, school.password) for email in (school.teacher, school.parent))
        # The classes are as old as their teacher's account, which tells them from any that a visitor made.
        groups = Group.objects.filter(teachers=teacher, created_at=teacher.date_joined)
        students = Student.objects.filter(group__in=groups)
        shown = students.filter(given_name=school.child)
        if teacher.date_joined == began and shown.exists():
            return shown.earliest("pk")

        _remove(Group.objects.filter(pk__in=[group.pk for group in groups]))
        _remove(Group.objects.filter(code__in=[each.code for each in school.classes]))
        User.objects.filter(pk=teacher.pk).update(date_joined=began)
        students = Student.objects.filter(
            group__in=[_make_class(school, each, teacher, first_day, now) for each in school.classes]
        )
        for student in students.filter(given_name__in=school.parents_children):
            HouseholdLink.objects.create(parent=parent, student=student, created_at=began)
        students.filter(given_name=school.child).update(pictures=school.pictures)
        return students.get(given_name=school.child)


def _check_database(school: plan.School) -> None:
    if not settings.DEMO:
        raise NotForDemo("The demo school is kept out of the real database. Start it with `serve --demo`.")
    is_demo = User.objects.filter(email__in=[school.teacher, school.parent]).exists()
    if not is_demo and (User.objects.exists() or Group.objects.exists()):
        raise NotForDemo(
            f"{settings.DATABASES['default']['NAME']} holds accounts that are not the demo's, so it has been "
            "left alone. Move it away to start a new demo."
        )


def _adult(email: str, password: str) -> User:
    user = User.objects.filter(email=email).first()
    if user is None:
        user = User.objects.create_user(email, password)
        EmailAddress.objects.create(user=user, email=email, primary=True, verified=True)
    elif not user.check_password(password):
        user.set_password(password)
        user.save(update_fields=["password"])
    return user


def _remove(groups: QuerySet[Group]) -> None:
    rooms = list(groups.values_list("room", flat=True))
    Table.objects.filter(room__in=rooms).delete()
    Player.objects.filter(room__in=rooms).delete()
    groups.delete()
    Room.objects.filter(pk__in=rooms).delete()


def _make_class(
    school: plan.School, described: plan.Class, teacher: User, first_day: date, now: datetime
) -> Group:
    group = create_group(teacher, described.name, time_zone=school.time_zone)
    group.code, group.small_cards = described.code, described.small_cards
    group.created_at = dates.opening(first_day, group.zone)
    group.save()
    group.room.daily_minutes = described.daily_minutes
    group.room.daily_weekdays = sorted((first_day.weekday() + day) % 7 for day in DAILY_DAYS)
    group.room.save()
    students = [_add_child(group, child) for child in described.children]
    for name, members in described.small_groups.items():
        create_small_group(group, name, [student for student in students if student.given_name in members])
    assignments = [
        _set_assignment(group, week, first_day + timedelta(weeks=number))
        for number, week in enumerate(described.weeks)
    ]
    for student, child in zip(students, described.children, strict=True):
        _play_weeks(student, child, assignments, chance(school.seed, child.name, child.initial), now)
    return group


def _add_child(group: Group, child: plan.Child) -> Student:
    student = add_student(group, child.name, child.initial)
    student.created_at = student.player.created_at = group.created_at
    student.overrides = {"level": child.level} if child.level else {}
    student.save()
    update_player(student)
    return student


def _set_assignment(group: Group, week: plan.Week, day: date) -> Assignment:
    assignment = assign(
        group,
        game=week.game,
        options=week.options,
        focus=week.focus,
        target=week.target,
        opens_at=dates.opening(day, group.zone),
        due_at=dates.deadline(day + timedelta(days=6), dates.END_OF_DAY, group.zone),
    )
    assignment.created_at = assignment.opens_at
    assignment.save(update_fields=["created_at"])
    return assignment


def _play_weeks(
    student: Student, child: plan.Child, assignments: Sequence[Assignment], generator: Random, now: datetime
) -> None:
    history, minutes = History(student.player, generator), student.group.room.daily_minutes
    for week, assignment in enumerate(assignments, start=1):
        state = child.this_week if week == len(assignments) else "done"
        goal = Goal.objects.get(task__assignment=assignment, task__student=student)
        visits = {generator.choice(days): share for days, share in SITTINGS[: VISITS[state]]}
        for day in range(0 if week in child.absent or state == "not-started" else 7):
            moment = assignment.opens_at + timedelta(days=day, minutes=generator.choice(LESSON_MINUTES))
            # Today's practice is left for the visitor to play.
            is_past = assignment.opens_at + timedelta(days=day + 1) < now
            if minutes and day in DAILY_DAYS and is_past and generator.random() < ATTENDANCE:
                history.practise(child.in_week(week), moment)
            moment = min(moment + LONGEST_SITTING, now - LONGEST_SITTING)
            while goal.sums < visits.get(day, 0) * goal.target:
                moment = history.play_game(child.in_week(week), goal.game, goal.options, moment, goal)
        goal.save()
    history.save()
