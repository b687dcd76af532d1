"""A list between its preview and its confirmation. It travels in the page, so the server keeps nothing."""

from dataclasses import dataclass
from datetime import timedelta

import msgspec
from django.core import signing
from django.utils.translation import gettext as _

from classroom.models import Group
from classroom.rosters.choices import Choices
from classroom.rosters.errors import RosterError

LIFETIME = timedelta(hours=12)


@dataclass(frozen=True)
class Draft:
    data: bytes
    chosen: Choices
    members: list[int]


def seal(draft: Draft, group: Group) -> str:
    return signing.dumps(msgspec.to_builtins(draft), salt=_salt(group), compress=True)


def unseal(token: str, group: Group) -> Draft:
    try:
        return msgspec.convert(
            signing.loads(token, salt=_salt(group), max_age=LIFETIME), Draft, str_keys=True
        )
    except (signing.BadSignature, msgspec.ValidationError):
        raise RosterError(
            _("That preview is out of date, so nobody was added. Please start again.")
        ) from None


def _salt(group: Group) -> str:
    return f"classroom.rosters.{group.pk}"
