from django.db.models import Count, F, Q, QuerySet

from classroom.alphabet import BY_NAME
from classroom.models import Group


def with_sizes(groups: QuerySet[Group]) -> QuerySet[Group]:
    """By name, each with its `size`: for one that is archived, how many it had then."""
    stayed = Q(enrolments__ended_at=None) | Q(enrolments__ended_at__gte=F("archived_at"))
    return groups.annotate(size=Count("enrolments", filter=stayed)).order_by(*BY_NAME)
