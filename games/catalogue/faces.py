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
    bot_first_name: StrOrPromise
    """Enough beside the face itself."""


FACES = {
    "bear": Face(_("Bear"), _("Bruno Bear"), _("Brave Bear"), _("Bruno")),
    "mouse": Face(_("Mouse"), _("Mimi Mouse"), _("Merry Mouse"), _("Mimi")),
    "fox": Face(_("Fox"), _("Felix Fox"), _("Friendly Fox"), _("Felix")),
    "frog": Face(_("Frog"), _("Freda Frog"), _("Funny Frog"), _("Freda")),
    "owl": Face(_("Owl"), _("Olive Owl"), _("Wise Owl"), _("Olive")),
    "cat": Face(_("Cat"), _("Cleo Cat"), _("Clever Cat"), _("Cleo")),
    "panda": Face(_("Panda"), _("Pablo Panda"), _("Playful Panda"), _("Pablo")),
    "rabbit": Face(_("Rabbit"), _("Rosa Rabbit"), _("Rapid Rabbit"), _("Rosa")),
    "lion": Face(_("Lion"), _("Leo Lion"), _("Lucky Lion"), _("Leo")),
    "pig": Face(_("Pig"), _("Pippa Pig"), _("Perky Pig"), _("Pippa")),
    "koala": Face(_("Koala"), _("Kit Koala"), _("Kind Koala"), _("Kit")),
    "dog": Face(_("Dog"), _("Dexter Dog"), _("Dancing Dog"), _("Dexter")),
    "penguin": Face(_("Penguin"), _("Pia Penguin"), _("Proud Penguin"), _("Pia")),
    "monkey": Face(_("Monkey"), _("Milo Monkey"), _("Magic Monkey"), _("Milo")),
}
