from django.urls import include, path

app_name = "classroom"

urlpatterns = [
    path("", include("classroom.groups.urls")),
    path("", include("classroom.schools.urls")),
    path("", include("classroom.moving.urls")),
    path("", include("classroom.joining.urls")),
    path("", include("classroom.devices.urls")),
    path("", include("classroom.assignments.urls")),
    path("", include("classroom.daily.urls")),
    path("", include("classroom.lessons.urls")),
    path("", include("classroom.languages.urls")),
    path("", include("classroom.households.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.privacy.urls")),
    path("", include("classroom.printing.urls")),
    path("", include("classroom.guides.urls")),
]
