"""A child's figures in plain words, for the parent's page and the weekly mail alike."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.assignments.status import Status, open_tasks, status_of
from classroom.models import Student, Task
from classroom.reports import figures
from classroom.reports.figures import Accuracy, Scope
from games.catalogue import CATALOGUE
from games.hints.words import FAMILY_ACTIVITIES, FAMILY_EXAMPLES, FAMILY_NAMES
from games.maths import Family
from games.models import Goal

WEEK_DAYS = 7
STRENGTHS_SHOWN = 3


class Topic(NamedTuple):
    name: str
    example: str
    activity: str

    @classmethod
    def of(cls, family: Family) -> "Topic":
        return cls(str(FAMILY_NAMES[family]), FAMILY_EXAMPLES[family], str(FAMILY_ACTIVITIES[family]))


class Due(NamedTuple):
    task: Task
    status: Status
    game: str
    progress: str
    due_at: datetime | None
    """The group's own clock time, with no zone left for a template to convert."""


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
        clock_time = timezone.make_naive(due_at, self.student.group.zone) if due_at else None
        return Due(task, status_of(task, now), str(CATALOGUE[goal.game].title), _progress(goal), clock_time)

    @cached_property
    def standing(self) -> figures.Standing:
        return figures.standings(Scope(self.student.group), [self.student])[self.student.pk]

    @property
    def going_well(self) -> list[Topic]:
        return [Topic.of(family) for family in self.standing.strong[:STRENGTHS_SHOWN]]

    @property
    def to_try(self) -> Topic:
        """The weakest family; with none, pairs to ten, which the harder strategies rest on."""
        return Topic.of(self.standing.weak[0] if self.standing.weak else Family.PAIRS_TO_TEN)


def accuracy_in_words(accuracy: Accuracy) -> list[str]:
    if not accuracy.sums:
        return []
    if accuracy.hinted == accuracy.sums:
        return [_("All with help from a hint. Trying a few without one is a good next step.")]
    if accuracy.has_percent:
        words = _("Right first time, with no hint: %(tally)s, which is %(percent)s.")
        sentences = [words % {"tally": accuracy.tally, "percent": accuracy.wording}]
    elif accuracy.count:
        words = _("Right first time, with no hint: %(tally)s. That is too few to say how it is going.")
        sentences = [words % {"tally": accuracy.tally}]
    else:
        sentences = [_("That is too few to say how it is going.")]
    if hinted := accuracy.hinted:
        words = ngettext(
            "%(sums)d more was done with a hint.", "%(sums)d more were done with a hint.", hinted
        )
        sentences.append(words % {"sums": hinted})
    if slips := accuracy.slips:
        words = ngettext(
            "In %(sums)d sum the adding was right, but a rule of the game was mixed up.",
            "In %(sums)d sums the adding was right, but a rule of the game was mixed up.",
            slips,
        )
        sentences.append(words % {"sums": slips})
    return sentences


def _progress(goal: Goal) -> str:
    words = {
        "sums": ngettext("%(done)d of %(target)d sum", "%(done)d of %(target)d sums", goal.target),
        "rounds": ngettext("%(done)d of %(target)d round", "%(done)d of %(target)d rounds", goal.target),
        "minutes": ngettext("%(done)d of %(target)d minute", "%(done)d of %(target)d minutes", goal.target),
    }
    return words[goal.unit] % {"done": min(goal.done, goal.target), "target": goal.target}
