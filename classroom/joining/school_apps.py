"""Which schools have a provider. Each is an app of allauth's, whose `provider_id` is the school's number."""

from allauth.socialaccount.models import SocialApp
from django.db.models import QuerySet

from classroom.models import Group

PROVIDER = "openid_connect"


def app_of(school_id: int) -> QuerySet[SocialApp]:
    return _apps().filter(provider_id=str(school_id))


def school_to_offer(group: Group | None) -> int | None:
    """The group's, if it has a provider. Before any group is known, the site's only such school."""
    if group and not group.school_id:
        return None
    apps = app_of(group.school_id) if group and group.school_id else _apps()
    found = list(apps.values_list("provider_id", flat=True)[:2])
    return int(found[0]) if len(found) == 1 else None


def _apps() -> QuerySet[SocialApp]:
    apps: QuerySet[SocialApp] = SocialApp.objects.filter(provider=PROVIDER)
    return apps
