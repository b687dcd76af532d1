"""Sessions that an adult sets, and each child's part in one."""

from django.db import models
from django.utils import timezone

from classroom.models.groups import Group, SmallGroup, Student
from games.models import Goal, PracticeSettings


class Assignment(models.Model):
    """Called a session on the pages."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="assignments")
    whole_group = models.BooleanField(default=True)
    small_group = models.ForeignKey(
        SmallGroup, models.SET_NULL, null=True, blank=True, related_name="assignments"
    )
    game = models.CharField(max_length=20)
    options = models.JSONField(default=dict, blank=True)
    hints = models.CharField(max_length=12, choices=PracticeSettings.Hints, blank=True)
    focus = models.CharField(max_length=20, blank=True)
    unit = models.CharField(max_length=8, choices=Goal.Unit, default=Goal.Unit.SUMS)
    target = models.PositiveSmallIntegerField(default=20)
    opens_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.target} {self.unit} of {self.game}"


class Task(models.Model):
    """One child's part in an assignment. Its goal holds their progress."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tasks")
    student = models.ForeignKey(Student, models.CASCADE, related_name="tasks")
    goal = models.OneToOneField(Goal, models.CASCADE, related_name="task")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["assignment", "student"], name="one_task_a_student")]

    def __str__(self) -> str:
        return f"Task {self.pk}"
