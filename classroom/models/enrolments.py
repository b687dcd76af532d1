"""Each child's time in each group."""

from django.db import models
from django.utils import timezone

from classroom.models.groups import Group, SmallGroup, Student


class Enrolment(models.Model):
    """A group sees all that a child did up to the end of her last enrolment in it."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="enrolments")
    group = models.ForeignKey(Group, models.CASCADE, related_name="enrolments")
    began_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    small_groups = models.ManyToManyField(SmallGroup, related_name="enrolments", blank=True)
    """Those that she was in at its end."""
    as_left = models.JSONField(default=dict, blank=True)
    """What the group's reports read of her besides her tries, as it was at the end. See `classroom.past`."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["student"], condition=models.Q(ended_at=None), name="one_group_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Enrolment {self.pk}"
