from django.urls import path

from classroom.groups.archived import unless_archived
from classroom.rosters import views

urlpatterns = [path("groups/<int:group_id>/add/", unless_archived(views.roster), name="roster")]
