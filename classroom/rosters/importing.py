"""Works out what a list would do to a group, and then does it. No child is ever removed."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.models import Group, Student
from classroom.rosters.errors import RosterError
from classroom.rosters.fingerprints import Fingerprint, spelling
from classroom.rosters.labels import shortest_start
from classroom.rosters.matching import Known, match
from classroom.rosters.names import Name
from classroom.students import add_student, free_namesake, update_player


class GroupChanged(RosterError):
    """Children have come or gone since the preview, so it no longer says what would happen."""


@dataclass
class Entry:
    """One listed name, and what will become of it."""

    index: int
    name: Name
    is_added: bool
    student: Student | None = None
    is_certain: bool = False
    candidates: list[Student] = field(default_factory=list)
    """Children who could be this one, where the list cannot tell. The teacher is asked."""
    family_start: str = ""
    shown_as: str = ""


def membership(group: Group) -> list[int]:
    return list(group.students.order_by("pk").values_list("pk", flat=True))


def plan(
    group: Group, names: Sequence[Name], ticked: Collection[int] | None = None, same: Mapping[int, int] = {}
) -> list[Entry]:
    """Adds the ticked names, and ties those in `same` to a child. With no ticks given, suggests both."""
    students = list(group.students.select_related("player"))
    entries = _suggest(group, names, students)
    if ticked is not None:
        for entry in entries:
            entry.is_added = entry.index in ticked
            if entry.candidates or entry.is_added:
                said = [child for child in entry.candidates if child.pk == same.get(entry.index)]
                entry.student = said[0] if said and not entry.is_added else None
                entry.is_certain = entry.student in students
    tied = [entry.student for entry in entries if entry.student]
    _label(group, entries, [student for student in students if student not in tied])
    return entries


def _suggest(group: Group, names: Sequence[Name], students: list[Student]) -> list[Entry]:
    matches = match(names, students)
    taken = {found.student for found in matches.values()}
    # A list that names most of the group is the group's list, and its Sam is probably the group's Sam.
    is_group_list = len(taken) > max(1, len(students) / 2)
    entries = [Entry(index, name, is_added=index not in matches) for index, name in enumerate(names)]
    for index, (student, by_given_name_alone, rivals) in matches.items():
        entry = entries[index]
        says_more = spelling(str(entry.name)) != spelling(student.given_name)
        if (by_given_name_alone and (says_more or not is_group_list)) or not taken.issuperset(rivals):
            entry.candidates = rivals
        entry.is_certain = len(rivals) == 1 and not entry.candidates
        entry.student = student if not entry.candidates or (is_group_list and len(rivals) == 1) else None
    asked = {student for entry in entries for student in entry.candidates}
    here = [Known(student) for student in students if student in asked or student not in taken]
    # A list that is brought again may still name a child whom one of the group's teachers has moved.
    groups = Group.objects.filter(teachers__in=group.teachers.all(), is_family=False, archived_at=None)
    elsewhere = Student.objects.filter(group__in=groups.exclude(pk=group.pk)).select_related("group")
    moved = [Known(student) for student in elsewhere] if taken and not group.is_family else []
    for entry in [entry for entry in entries if entry.is_added]:
        theirs = Fingerprint.of(entry.name)
        fitting = [child.student for child in here + moved if child.fit(entry.name, theirs)]
        entry.candidates = fitting or [child.student for child in here if child.resembles(entry.name, theirs)]
        entry.is_added = not fitting
        for rival in entries:
            if rival.candidates and rival.student in fitting:
                rival.student = None
    return entries


def check_room(group: Group, adding: int) -> None:
    present = group.students.count()
    if adding and present + adding > Group.MAX_STUDENTS:
        raise RosterError(
            _("That would make %(total)d children, and a group holds up to %(limit)d. Untick some of them.")
            % {"total": present + adding, "limit": Group.MAX_STUDENTS}
        )


@transaction.atomic
def add_children(
    group: Group,
    names: Sequence[Name],
    ticked: Collection[int],
    same: Mapping[int, int],
    previewed: list[int],
) -> list[Student]:
    """Adds the ticked names, if the group's membership is still as previewed: a second click adds nobody."""
    group = Group.objects.select_for_update().get(pk=group.pk)
    if membership(group) != previewed:
        raise GroupChanged(_("The group has changed since this preview. Check the names again."))
    entries = plan(group, names, ticked, same)
    check_room(group, sum(entry.is_added for entry in entries))
    tied = [entry.student for entry in entries if entry.student]
    if len(set(tied)) < len(tied):
        raise RosterError(_("You chose the same child for two names. Choose “Another child” for one."))
    for entry in entries:
        if entry.student and entry.is_certain:
            _bring_up_to_date(entry.student, entry)
    return [_add(group, entry) for entry in entries if entry.is_added]


def _label(group: Group, entries: list[Entry], unlisted: list[Student]) -> None:
    present = [
        entry for entry in entries if entry.is_added or (entry.student and entry.student.group_id == group.pk)
    ]
    families: dict[str, list[str]] = {}
    for student in unlisted:
        families.setdefault(spelling(student.given_name), []).append(student.family_start)
    for entry in present:
        families.setdefault(spelling(_given(entry)), []).append(entry.name.family)
    newcomers = {spelling(entry.name.given) for entry in present if entry.is_added}
    labels = Counter((student.given_name, student.family_start) for student in unlisted)
    for entry in sorted(present, key=lambda entry: entry.is_added):
        others = families[spelling(_given(entry))].copy()
        others.remove(entry.name.family)
        entry.family_start = shortest_start(entry.name.family, others)
        # A child's name stays as it is, unless a newcomer calls for more of the family name.
        if entry.student and not (
            entry.is_certain
            and spelling(_given(entry)) in newcomers
            and _lengthens(entry.family_start, entry.student.family_start)
        ):
            entry.family_start = entry.student.family_start
        label = (_given(entry), entry.family_start)
        labels[label] += 1
        shown = Student(given_name=label[0], family_start=label[1], namesake=labels[label])
        is_unchanged = entry.student and entry.student.family_start == entry.family_start
        entry.shown_as = entry.student.name if entry.student and is_unchanged else shown.name


def _given(entry: Entry) -> str:
    return entry.student.given_name if entry.student else entry.name.given


def _lengthens(new: str, old: str) -> bool:
    return spelling(new) != spelling(old) and spelling(new).startswith(spelling(old))


def _bring_up_to_date(student: Student, entry: Entry) -> None:
    stored, listed = Fingerprint.from_key(student.roster_key), Fingerprint.of(entry.name)
    if not stored.whole or (listed.family and (entry.candidates or not stored.family)):
        student.roster_key = listed.key
        student.save(update_fields=["roster_key"])
    if entry.family_start != student.family_start:
        student.family_start = entry.family_start
        student.namesake = free_namesake(student)
        student.save(update_fields=["family_start", "namesake"])
        update_player(student)


def _add(group: Group, entry: Entry) -> Student:
    student = add_student(group, entry.name.given, entry.family_start)
    student.roster_key = Fingerprint.of(entry.name).key
    student.save(update_fields=["roster_key"])
    return student
