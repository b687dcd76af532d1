from django.urls import path

from classroom.assignments import my_games, views

urlpatterns = [
    path("groups/<int:group_id>/sessions/", views.sessions, name="sessions"),
    path("groups/<int:group_id>/sessions/new/", views.assign, name="assign"),
    path("sessions/<int:assignment_id>/", views.session, name="session"),
    path("my/", my_games.my_games, name="my-games"),
]
