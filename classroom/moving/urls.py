from django.urls import path

from classroom.moving import handover_views, views

urlpatterns = [
    path("students/<int:student_id>/move/", views.move_one, name="move-student"),
    path("groups/<int:group_id>/move/", views.move_several, name="move-students"),
    path("groups/<int:group_id>/new-year/", views.class_year, name="new-year"),
    path("schools/<int:school_id>/new-year/", views.school_year, name="school-new-year"),
    path("handovers/", handover_views.hand_over, name="hand-over"),
    path("handovers/<int:handover_id>/cancel/", handover_views.cancel, name="cancel-handover"),
    path("handovers/<slug:token>/", handover_views.handover, name="handover"),
]
