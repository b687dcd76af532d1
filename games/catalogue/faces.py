"""The animal faces that bots and children wear. Each is a symbol in `static/img/faces.svg`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Face(NamedTuple):
    animal: StrOrPromise
    bot_name: StrOrPromise
    guest_name: StrOrPromise


FACES = {
    "bear": Face(_("Bear"), _("Bruno Bear"), _("Brave Bear")),
    "mouse": Face(_("Mouse"), _("Mimi Mouse"), _("Merry Mouse")),
    "fox": Face(_("Fox"), _("Felix Fox"), _("Friendly Fox")),
    "frog": Face(_("Frog"), _("Freda Frog"), _("Funny Frog")),
    "owl": Face(_("Owl"), _("Olive Owl"), _("Wise Owl")),
    "cat": Face(_("Cat"), _("Cleo Cat"), _("Clever Cat")),
    "panda": Face(_("Panda"), _("Pablo Panda"), _("Playful Panda")),
    "rabbit": Face(_("Rabbit"), _("Rosa Rabbit"), _("Rapid Rabbit")),
    "lion": Face(_("Lion"), _("Leo Lion"), _("Lucky Lion")),
    "pig": Face(_("Pig"), _("Pippa Pig"), _("Perky Pig")),
    "koala": Face(_("Koala"), _("Kit Koala"), _("Kind Koala")),
    "dog": Face(_("Dog"), _("Dexter Dog"), _("Dancing Dog")),
    "penguin": Face(_("Penguin"), _("Pia Penguin"), _("Proud Penguin")),
    "monkey": Face(_("Monkey"), _("Milo Monkey"), _("Magic Monkey")),
}
