from django.urls import path

from classroom.rosters import views

urlpatterns = [path("groups/<int:group_id>/add/", views.roster, name="roster")]
