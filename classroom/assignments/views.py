"""An adult's pages for sessions."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.access import taught_assignment, taught_group


@login_required
def sessions(request: HttpRequest, group_id: int) -> HttpResponse:
    return render(request, "classroom/group_base.html", {"group": taught_group(request, group_id)})


@login_required
def assign(request: HttpRequest, group_id: int) -> HttpResponse:
    return render(request, "classroom/group_base.html", {"group": taught_group(request, group_id)})


@login_required
def session(request: HttpRequest, assignment_id: int) -> HttpResponse:
    group = taught_assignment(request, assignment_id).group
    return render(request, "classroom/group_base.html", {"group": group})
