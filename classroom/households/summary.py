"""A child's figures in plain words, for the parent's page and the weekly mail alike."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.assignments.status import Status, open_tasks, status_of
from classroom.assignments.words import moment_words
from classroom.models import Student, Task
from classroom.reports import figures
from classroom.reports.figures import Accuracy, Scope
from games.catalogue import CATALOGUE
from games.hints.words import FAMILY_ACTIVITIES, FAMILY_EXAMPLES, FAMILY_NAMES
from games.maths import Family
from games.models import Goal

WEEK_DAYS = 7
RECENT_DAYS = 42
"""The span of the teacher's report, so that both name the same strengths and needs."""
STRENGTHS_SHOWN = 3


class Topic(NamedTuple):
    name: str
    example: str
    activity: str

    @classmethod
    def of(cls, family: Family) -> "Topic":
        return cls(str(FAMILY_NAMES[family]), str(FAMILY_EXAMPLES[family]), str(FAMILY_ACTIVITIES[family]))


class Due(NamedTuple):
    task: Task
    status: Status
    game: str
    progress: str
    when: str


@dataclass
class Summary:
    """Each part is fetched when a template first asks for it."""

    student: Student

    @cached_property
    def scope(self) -> Scope:
        return Scope.last_days(self.student.group, WEEK_DAYS)

    @cached_property
    def accuracy(self) -> Accuracy:
        return figures.accuracy(self.scope, self.student)

    @cached_property
    def days(self) -> list[tuple[date, int]]:
        """Each day of the week, oldest first, with its number of sums."""
        played = figures.by_day(self.scope, self.student)
        days = [self.scope.final_day - timedelta(ago) for ago in reversed(range(WEEK_DAYS))]
        return [(day, played.get(day, Accuracy()).sums) for day in days]

    @property
    def practice(self) -> str:
        if not (sums := self.accuracy.sums):
            return _("No sums in the last seven days.")
        words = ngettext(
            "%(sums)d sum in the last seven days.", "%(sums)d sums in the last seven days.", sums
        )
        return words % {"sums": sums}

    @cached_property
    def minutes(self) -> int:
        return figures.seconds_played(self.scope, self.student) // 60

    @property
    def sentences(self) -> list[str]:
        return accuracy_in_words(self.accuracy)

    @cached_property
    def due(self) -> list[Due]:
        now = timezone.now()
        return [self._due(task, now) for task in open_tasks(self.student, now)]

    def _due(self, task: Task, now: datetime) -> Due:
        goal, due_at = task.goal, task.assignment.due_at
        when = _("Due %(day)s") % {"day": moment_words(due_at, self.student.group)} if due_at else ""
        title = str(CATALOGUE[goal.game].under(goal.options).title)
        return Due(task, status_of(task, now), title, _progress(goal), when)

    @cached_property
    def standing(self) -> figures.Standing:
        recently = Scope.last_days(self.student.group, RECENT_DAYS)
        return figures.standings(recently, [self.student])[self.student.pk]

    @property
    def going_well(self) -> list[Topic]:
        return [Topic.of(family) for family in self.standing.strong[:STRENGTHS_SHOWN]]

    @property
    def to_try(self) -> Topic:
        """The weakest family; with none, pairs to ten, which the harder strategies rest on."""
        return Topic.of(self.standing.weak[0] if self.standing.weak else Family.PAIRS_TO_TEN)


def accuracy_in_words(accuracy: Accuracy) -> list[str]:
    """What the figure means, to stand beside it."""
    sentences = []
    if accuracy.percent is not None:
        sentences.append(_how_often(accuracy.percent))
    elif accuracy.hinted and accuracy.hinted == accuracy.sums:
        sentences.append(_("Every sum was done with a hint. Trying a few without one is a good next step."))
    elif accuracy.sums:
        sentences.append(_("A game or two more will show how it is going."))
    if slips := accuracy.slips:
        words = ngettext(
            "In %(sums)d sum the adding was right, but a rule of the game was mixed up.",
            "In %(sums)d sums the adding was right, but a rule of the game was mixed up.",
            slips,
        )
        sentences.append(words % {"sums": slips})
    return sentences


def _how_often(percent: int) -> str:
    if percent == 100:
        return _("Every one of those was right.")
    if percent >= 90:
        return _("Nearly all of those were right.")
    if percent > 50:
        return _("Most of those were right. A miss costs nothing in the game, and gets a second try.")
    return _("These sums are still hard. Hints are there to be used, and an easier level may help.")


def _progress(goal: Goal) -> str:
    words = {
        "sums": ngettext("%(done)d of %(target)d sum", "%(done)d of %(target)d sums", goal.target),
        "rounds": ngettext("%(done)d of %(target)d round", "%(done)d of %(target)d rounds", goal.target),
        "minutes": ngettext("%(done)d of %(target)d minute", "%(done)d of %(target)d minutes", goal.target),
    }
    return words[goal.unit] % {"done": min(goal.done, goal.target), "target": goal.target}
