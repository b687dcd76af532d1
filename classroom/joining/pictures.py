"""The pictures that a child taps in place of a password. Each is a symbol in `static/img/pictures.svg`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from classroom.models import Student


class Picture(NamedTuple):
    symbol: str
    name: StrOrPromise


# A student stores places in this list, so its order is fixed. None is an animal, as the faces are.
PICTURES = (
    Picture("apple", _("Apple")),
    Picture("sun", _("Sun")),
    Picture("boat", _("Boat")),
    Picture("tree", _("Tree")),
    Picture("house", _("House")),
    Picture("key", _("Key")),
    Picture("car", _("Car")),
    Picture("umbrella", _("Umbrella")),
    Picture("ice-cream", _("Ice cream")),
    Picture("rocket", _("Rocket")),
    Picture("drum", _("Drum")),
    Picture("moon", _("Moon")),
)


def pictures_of(student: Student) -> list[Picture]:
    return [PICTURES[place] for place in student.pictures]
