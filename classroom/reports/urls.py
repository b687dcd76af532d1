from django.urls import path

from classroom.reports.views import group, progress, replay, student

urlpatterns = [
    path("groups/<int:group_id>/report/", group.report, name="report"),
    path("groups/<int:group_id>/report/assign/", group.assign_lesson, name="assign-lesson"),
    path("groups/<int:group_id>/report/<slug:table>.<slug:kind>", group.export, name="export"),
    path("sessions/<int:assignment_id>/report/", group.assignment_report, name="session-report"),
    path("students/<int:student_id>/report/", student.student_report, name="student-report"),
    path(
        "students/<int:student_id>/tables/<int:table_id>/rounds/<int:round_number>/",
        replay.replay,
        name="replay",
    ),
    path(
        "students/<int:student_id>/progress/<slug:operation>/",
        progress.progress_report,
        name="progress-report",
    ),
    path("students/<int:student_id>/progress/<slug:operation>/goal/", progress.set_goal, name="fluency-goal"),
    path("my/facts/", student.my_facts, name="my-facts"),
]
