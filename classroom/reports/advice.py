"""What the figures suggest: a lesson for a few children, and a next step for each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.models import Student
from classroom.reports.figures import Accuracy, Miss, Standing
from classroom.reports.words import family_name, listed
from games.hints.words import FAMILY_ACTIVITIES, PATTERN_NAMES
from games.maths import Family, Pattern, mastery
from games.models import PracticeSettings

FACTS_NAMED = 3
NAMES_PRINTED = 8
READY_PERCENT = 90
READY_COUNT = 30


@dataclass(frozen=True)
class Lesson:
    family: Family
    students: Sequence[Student]
    misses_by_student: Mapping[int, Sequence[Miss]]

    @property
    def misses(self) -> list[Miss]:
        return [miss for misses in self.misses_by_student.values() for miss in misses]

    @property
    def names(self) -> str:
        return listed([student.name for student in self.students], most=NAMES_PRINTED)

    @property
    def facts(self) -> str:
        """The sums missed most often."""
        missed = Counter(miss.problem for miss in self.misses).most_common(FACTS_NAMED)
        return listed([str(problem).replace(" ", "\N{NO-BREAK SPACE}") for problem, _times in missed])

    @property
    def cause(self) -> tuple[Pattern, int] | None:
        """The commonest pattern that repeats, and how many of the misses it fits."""
        return next(iter(mastery.repeated_patterns(miss.pattern for miss in self.misses)), None)

    @property
    def cause_holds_for(self) -> str:
        """The children in whom that pattern repeats, where that is only some of them."""
        pattern = self.cause[0] if self.cause else None
        names = [
            student.name
            for student in self.students
            if pattern
            in dict(mastery.repeated_patterns(m.pattern for m in self.misses_by_student[student.pk]))
        ]
        return listed(names, most=3) if len(names) < len(self.students) else ""

    @property
    def activity(self) -> str:
        return str(FAMILY_ACTIVITIES[self.family])


def lessons(students: Sequence[Student], standings: Mapping[int, Standing]) -> list[Lesson]:
    """One for each family that anybody is weak in; the one that most children need comes first."""
    found = []
    for family in Family:
        if needy := [student for student in students if family in standings[student.pk].weak]:
            misses = {student.pk: standings[student.pk].misses[family] for student in needy}
            found.append(Lesson(family, needy, misses))
    return sorted(found, key=lambda lesson: (-len(lesson.students), -len(lesson.misses)))


def next_step(
    student: Student, accuracy: Accuracy, standing: Standing, slips: Sequence[tuple[Pattern, int]]
) -> str:
    if student.player.needs_help:
        return _("Play a round together")
    if standing.weak:
        return family_name(standing.weak[0])
    if slips:
        return _("Rules: %(slip)s") % {"slip": PATTERN_NAMES[slips[0][0]]}
    if accuracy.hinted > accuracy.count:
        return _("Try without hints")
    if not accuracy.sums:
        return ""
    if accuracy.count >= READY_COUNT and (accuracy.percent or 0) >= READY_PERCENT:
        if student.player.small_cards:
            return _("Ready for bigger cards")
        if student.player.level == PracticeSettings.Level.STEPS:
            return _("Ready for whole hands")
    return _("Keep playing")


def weakest_first(accuracy: Accuracy) -> tuple[bool, float]:
    """A sort key. Too few sums say nothing, so they come last, the most played first."""
    return (False, accuracy.right / accuracy.count) if accuracy.has_percent else (True, -accuracy.sums)
