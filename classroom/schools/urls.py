from django.urls import include, path

from classroom.schools.lists.views import school_list
from classroom.schools.views import joining, overview, people, settings

of_a_school = [
    path("", overview.overview, name="school"),
    path("classes.<slug:kind>", overview.export, name="school-export"),
    path("classes/new/", overview.new_class, name="new-school-class"),
    path("list/", school_list, name="school-list"),
    path("people/", people.people, name="school-people"),
    path("people/<int:membership_id>/", people.member, name="school-member"),
    path("people/<int:membership_id>/remove/", people.remove, name="remove-member"),
    path("invitations/<int:invitation_id>/cancel/", people.cancel, name="cancel-school-invitation"),
    path("bring/<int:group_id>/", joining.bring, name="bring-class"),
    path("settings/", settings.school_settings, name="school-settings"),
    path("log/", settings.school_log, name="school-log"),
]

urlpatterns = [
    path("schools/<int:school_id>/", include(of_a_school)),
    path("schools/invitations/<slug:token>/", joining.invitation, name="school-invitation"),
]
