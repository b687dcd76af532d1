"""A signed-in child's start page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom.access import signed_in_student


def my_games(request: HttpRequest) -> HttpResponse:
    if signed_in_student(request) is None:
        return redirect("classroom:join")
    return render(request, "base.html")
