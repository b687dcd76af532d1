from django.urls import include, path

from classroom.groups import student_views, teacher_views, views
from classroom.rosters.views import roster

of_a_group = [
    path("", views.overview, name="group"),
    path("students/", student_views.student_list, name="students"),
    path("add/", roster, name="roster"),
    path("settings/", views.group_settings, name="group-settings"),
    path("change-code/", views.change_code, name="change-code"),
    path("archive/", views.archive, name="archive"),
    path("unarchive/", views.unarchive, name="unarchive"),
    path("small-groups/new/", views.small_group, name="new-small-group"),
    path("small-groups/<int:small_group_id>/", views.small_group, name="small-group"),
    path("small-groups/<int:small_group_id>/delete/", views.delete_small_group, name="delete-small-group"),
    path("invite/", teacher_views.invite, name="invite"),
    path("invite/<int:invitation_id>/cancel/", teacher_views.cancel_invitation, name="cancel-invitation"),
    path("adults/<int:user_id>/remove/", teacher_views.remove_teacher, name="remove-teacher"),
]

of_a_student = [
    path("settings/", student_views.student_settings, name="student-settings"),
    path("renew/", student_views.renew, name="renew-sign-in"),
    path("unlock/", student_views.unlock, name="unlock"),
]

urlpatterns = [
    path("groups/", views.home, name="home"),
    path("groups/<int:group_id>/", include(of_a_group)),
    path("students/<int:student_id>/", include(of_a_student)),
    path("invitations/<slug:token>/", teacher_views.invitation, name="invitation"),
]
