"""Links that give another adult a place in a school, or children and classes to carry on with."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from classroom.models.groups import Group, Student, new_invitation_token
from classroom.models.schools import Role, School
from classroom.models.users import User

HOLIDAY = timedelta(days=90)
"""These links are often made at the end of one year and opened at the start of the next."""


def after_the_holiday() -> datetime:
    return timezone.now() + HOLIDAY


class SchoolInvitation(models.Model):
    """It works once, and only for the account with its address."""

    school = models.ForeignKey(School, models.CASCADE, related_name="invitations", db_index=False)
    email = models.EmailField()
    role = models.CharField(max_length=16, choices=Role, default=Role.TEACHER)
    groups = models.ManyToManyField(Group, related_name="school_invitations", blank=True)
    """The classes that are waiting for this teacher."""
    token = models.CharField(max_length=32, unique=True, default=new_invitation_token)
    expires_at = models.DateTimeField(default=after_the_holiday)

    class Meta:
        ordering = ["email"]
        constraints = [models.UniqueConstraint(fields=["school", "email"], name="one_invitation_an_address")]

    def __str__(self) -> str:
        return f"School invitation {self.pk}"


class Handover(models.Model):
    """It works once. Nothing changes hands until a colleague accepts it."""

    giver = models.ForeignKey(User, models.CASCADE, related_name="handovers")
    students = models.ManyToManyField(Student, related_name="handovers", blank=True)
    """They move to a class of the colleague's."""
    groups = models.ManyToManyField(Group, related_name="handovers", blank=True)
    """The colleague takes the giver's place in these."""
    token = models.CharField(max_length=32, unique=True, default=new_invitation_token)
    expires_at = models.DateTimeField(default=after_the_holiday)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Handover {self.pk}"
