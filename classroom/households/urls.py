from django.urls import path

from classroom.households import letters, views

urlpatterns = [
    path("groups/<int:group_id>/letters/", letters.letters, name="letters"),
    path("groups/<int:group_id>/letters/print/", letters.print_letters, name="print-letters"),
    path("students/<int:student_id>/family-code/cancel/", letters.cancel_code, name="cancel-family-code"),
    path("family-links/<int:link_id>/remove/", letters.revoke_link, name="revoke-link"),
    path("family/", views.household, name="family"),
    path("family/link/", views.link_child, name="family-link"),
    path("family/children/<int:student_id>/", views.child, name="child"),
    path("family/children/<int:student_id>/play/", views.play_here, name="play-here"),
    path("family/children/<int:student_id>/unlink/", views.unlink_child, name="unlink-child"),
    path("family/mail/", views.choose_weekly_mail, name="weekly-mail"),
    path("family/mail/stop/<str:token>/", views.stop_weekly_mail, name="stop-weekly-mail"),
]
