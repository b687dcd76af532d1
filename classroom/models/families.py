"""Parents' links to their children."""

from django.db import models
from django.utils import timezone

from classroom.models.groups import Student
from classroom.models.users import User


class FamilyLink(models.Model):
    parent = models.ForeignKey(User, models.CASCADE, related_name="family_links")
    student = models.ForeignKey(Student, models.CASCADE, related_name="family_links")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["parent", "student"], name="one_link_a_parent")]

    def __str__(self) -> str:
        return f"Family link {self.pk}"
