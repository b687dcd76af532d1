"""How a school's own records and accounts find a child."""

from django.db import models
from django.utils.crypto import salted_hmac

from classroom.models.groups import Student


class SchoolKey(models.Model):
    """A keyed hash, so that the database alone gives away no ID or address."""

    class Kind(models.TextChoices):
        ID = "id"
        ADDRESS = "address"

    student = models.ForeignKey(Student, models.CASCADE, related_name="school_keys")
    kind = models.CharField(max_length=8, choices=Kind)
    key = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"School key {self.pk}"


def key_of(school_id: int, kind: str, value: str) -> str:
    """Case and surrounding space do not count. Two schools' keys for one value differ."""
    salt = f"classroom.schools:{school_id}:{kind}"
    return salted_hmac(salt, value.strip().casefold(), algorithm="sha256").hexdigest()[:32]
