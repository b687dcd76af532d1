from django.urls import path

from classroom import copying
from classroom.daily import views

urlpatterns = [
    path("groups/<int:group_id>/daily/", views.daily, name="daily"),
    path("groups/<int:group_id>/daily/stop/", views.stop, name="stop-daily"),
    path("groups/<int:group_id>/daily/copy-to/", copying.copy_routine, name="copy-daily-to"),
    path("groups/<int:group_id>/daily/live/", views.start_live, name="daily-live"),
    path("my/journey/", views.journey, name="my-journey"),
    path("students/<int:student_id>/certificates/<slug:family>/", views.certificate, name="certificate"),
]
