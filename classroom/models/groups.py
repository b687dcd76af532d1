"""Groups and the children in them."""

import secrets
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.models.users import User
from games.codes import new_code
from games.models import Player, PracticeSettings, Room

PICTURE_COUNT = 12


def new_class_code() -> str:
    return new_code(6)


def new_pictures() -> list[int]:
    return secrets.SystemRandom().sample(range(PICTURE_COUNT), 3)


def new_card_token() -> str:
    return secrets.token_urlsafe(18)


class Group(PracticeSettings):
    """A class, or a family with no school. Its settings are its children's, but for their overrides."""

    MAX_STUDENTS = 200

    name = models.CharField(_("Name"), max_length=60)
    is_family = models.BooleanField(default=False)
    teachers = models.ManyToManyField(User, related_name="taught_groups")
    room = models.OneToOneField(Room, models.PROTECT, related_name="group")
    code = models.CharField(max_length=12, unique=True, default=new_class_code)
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Student(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="students")
    player = models.OneToOneField(Player, models.CASCADE, related_name="student")
    given_name = models.CharField(_("First name"), max_length=50)
    family_start = models.CharField(_("Start of the family name"), max_length=20, blank=True)
    """As shown, such as "K." or "St.": no more of the family name than tells children apart."""
    namesake = models.PositiveSmallIntegerField(default=1)
    """2 for the second child whose name is otherwise the same, and so on."""
    pictures = models.JSONField(default=new_pictures)
    """Kept readable, because a teacher must be able to print a lost card again."""
    card_token = models.CharField(max_length=32, unique=True, default=new_card_token)
    overrides = models.JSONField(default=dict, blank=True)
    """The practice settings in which this child differs from the group."""
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["given_name", "family_start", "namesake", "pk"]

    def __str__(self) -> str:
        return f"Student {self.pk}"

    @property
    def name(self) -> str:
        number = f"({self.namesake})" if self.namesake > 1 else ""
        return " ".join(filter(None, (self.given_name, self.family_start, number)))


class SmallGroup(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="small_groups")
    name = models.CharField(_("Name"), max_length=60)
    students = models.ManyToManyField(Student, related_name="small_groups", blank=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name
