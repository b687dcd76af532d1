from django.urls import path

from classroom.lessons import views

urlpatterns = [
    path("groups/<int:group_id>/live/", views.live, name="live"),
    path("groups/<int:group_id>/live/start/", views.start, name="start-class"),
    path("groups/<int:group_id>/live/seats/", views.seats, name="lesson-seats"),
    path("groups/<int:group_id>/live/pause/", views.pause, name="pause-class"),
    path("groups/<int:group_id>/live/end/", views.end, name="end-lesson"),
    path("groups/<int:group_id>/live/projector/", views.projector, name="projector"),
]
