from django import template

from classroom.access import visible_groups
from classroom.models import Group, User

register = template.Library()


@register.filter
def archived_with_children(adult: User) -> list[Group]:
    """Her archived classes whose children have gone nowhere yet, and whom a pasted list would double."""
    archived = visible_groups(adult, to_run=True).filter(is_family=False).exclude(archived_at=None)
    return list(archived.filter(enrolments__isnull=False, enrolments__ended_at=None).distinct())
