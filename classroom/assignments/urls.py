from django.urls import path

from classroom import copying
from classroom.assignments import my_games, views

urlpatterns = [
    path("groups/<int:group_id>/sessions/", views.assignments, name="sessions"),
    path("groups/<int:group_id>/sessions/new/", views.assign, name="assign"),
    path("sessions/<int:assignment_id>/", views.detail, name="session"),
    path("sessions/<int:assignment_id>/edit/", views.edit, name="edit-session"),
    path("sessions/<int:assignment_id>/copy/", views.copy, name="copy-session"),
    path("sessions/<int:assignment_id>/copy-to/", copying.copy_assignment, name="copy-session-to"),
    path("sessions/<int:assignment_id>/close/", views.close, name="close-session"),
    path("sessions/<int:assignment_id>/reopen/", views.reopen, name="reopen-session"),
    path("sessions/<int:assignment_id>/delete/", views.delete, name="delete-session"),
    path("my/", my_games.my_games, name="my-games"),
    path("my/sessions/<int:task_id>/play/", my_games.play, name="play-session"),
]
