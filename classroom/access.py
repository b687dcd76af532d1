"""Fetch and authorise in one step. Outsiders get 404, so that they learn nothing of what exists."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from classroom.models import Assignment, Group, Student, User
from games.visitors.sign_in import current_player


def adult(request: HttpRequest) -> User:
    """The signed-in adult, in a view behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


def taught_group(request: HttpRequest, group_id: int) -> Group:
    return get_object_or_404(Group, pk=group_id, teachers=adult(request))


def taught_student(request: HttpRequest, student_id: int) -> Student:
    return get_object_or_404(_students(), pk=student_id, group__teachers=adult(request))


def taught_assignment(request: HttpRequest, assignment_id: int) -> Assignment:
    assignments = Assignment.objects.select_related("group")
    return get_object_or_404(assignments, pk=assignment_id, group__teachers=adult(request))


def children_of(parent: User) -> QuerySet[Student]:
    """Those linked by a letter home, and those in the parent's own households."""
    linked = Q(household_links__parent=parent) | Q(group__is_family=True, group__teachers=parent)
    return _students().filter(linked).distinct()


def own_child(request: HttpRequest, student_id: int) -> Student:
    return get_object_or_404(children_of(adult(request)), pk=student_id)


def taught_or_own_child(request: HttpRequest, student_id: int) -> Student:
    theirs = Q(group__teachers=adult(request)) | Q(household_links__parent=adult(request))
    return get_object_or_404(_students().filter(theirs).distinct(), pk=student_id)


def signed_in_student(request: HttpRequest) -> Student | None:
    player = current_player(request)
    return _students().filter(player=player).first() if player else None


def _students() -> QuerySet[Student]:
    return Student.objects.select_related("group", "player")
