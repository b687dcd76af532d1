"""Works out what a list would do to a group, and then does it. No child is ever removed."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.models import Group, Student, User
from classroom.rosters.errors import RosterError
from classroom.rosters.fingerprints import Fingerprint, spelling
from classroom.rosters.labels import shortest_start
from classroom.rosters.matching import Known, match
from classroom.rosters.names import Name
from classroom.students import add_student, free_namesake, update_player
from games.catalogue.faces import FACES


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
    family_start: str = ""
    shown_as: str = ""
    lookalike: Student | None = None
    """A child whom the list lacks, and who could be this one under a corrected name."""
    moved_to: Group | None = None
    has_rival: bool = False
    """Whether the matched child could just as well be another in the list."""


def membership(group: Group) -> list[int]:
    return list(group.students.order_by("pk").values_list("pk", flat=True))


def plan(group: Group, names: Sequence[Name], ticked: Collection[int] | None = None) -> list[Entry]:
    """Adds the ticked names, or with no ticks given, those that match nobody in the group."""
    students = list(group.students.select_related("player"))
    matches = match({i: name for i, name in enumerate(names) if i not in (ticked or ())}, students)
    entries = [
        Entry(index, name, is_added=index not in matches if ticked is None else index in ticked)
        for index, name in enumerate(names)
    ]
    for index, found in matches.items():
        entries[index].student, entries[index].is_certain = found.student, found.is_certain
    matched = {found.student.pk for found in matches.values()}
    unlisted = [student for student in students if student.pk not in matched]
    _find_doubts(entries, unlisted)
    _label(entries, unlisted)
    return entries


def untick_moved(entries: list[Entry], group: Group, teacher: User) -> None:
    """A list that is brought again may still name a child who has moved to the teacher's other group."""
    if not any(entry.student for entry in entries):
        return
    newcomers = {Fingerprint.of(e.name).key: e for e in entries if e.is_added and e.name.family}
    elsewhere = Student.objects.filter(group__teachers=teacher, group__archived_at=None).exclude(group=group)
    for student in elsewhere.filter(roster_key__in=newcomers).select_related("group"):
        entry = newcomers[student.roster_key]
        entry.is_added, entry.moved_to = False, student.group


def check_room(group: Group, adding: int) -> None:
    present = group.students.count()
    if adding and present + adding > Group.MAX_STUDENTS:
        raise RosterError(
            _("That would make %(total)d children, and a group holds up to %(limit)d. Untick some of them.")
            % {"total": present + adding, "limit": Group.MAX_STUDENTS}
        )


@transaction.atomic
def add_children(
    group: Group, names: Sequence[Name], ticked: Collection[int], previewed: list[int]
) -> list[Student]:
    """Adds the ticked names, if the group's membership is still as previewed: a second click adds nobody."""
    group = Group.objects.select_for_update().get(pk=group.pk)
    if membership(group) != previewed:
        raise GroupChanged(_("The group has changed since this preview. Check the names again."))
    entries = plan(group, names, ticked)
    check_room(group, sum(entry.is_added for entry in entries))
    for entry in entries:
        if entry.student and entry.is_certain:
            _bring_up_to_date(entry.student, entry)
    return [_add(group, entry) for entry in entries if entry.is_added]


def _find_doubts(entries: list[Entry], unlisted: list[Student]) -> None:
    known = [Known(student) for student in unlisted]
    unmatched = [entry for entry in entries if not entry.student]
    for entry in unmatched:
        theirs = Fingerprint.of(entry.name)
        entry.lookalike = next((child.student for child in known if child.resembles(theirs)), None)
    for entry in entries:
        if entry.student and not Fingerprint.from_key(entry.student.roster_key).family:
            given = spelling(entry.name.given)
            rivals = [e for e in unmatched if spelling(e.name.given) == given and e.name != entry.name]
            entry.has_rival = bool(rivals) and not entry.student.family_start
            if entry.has_rival and not all(rival.is_added for rival in rivals):
                entry.is_certain = False


def _label(entries: list[Entry], unlisted: list[Student]) -> None:
    present = [entry for entry in entries if entry.is_added or entry.student]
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
    if not stored.whole or (listed.family and not stored.family):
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
    # In a large group faces repeat, but two children who share a given name must not share one.
    namesakes = group.students.filter(given_name=student.given_name).exclude(pk=student.pk)
    worn = Counter(namesakes.values_list("player__face", flat=True))
    if worn[student.player.face]:
        student.player.face = min(FACES, key=lambda face: worn[face])
        student.player.save(update_fields=["face"])
    return student
