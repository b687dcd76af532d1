from django.urls import include, path

urlpatterns = [
    path("", include("games.urls")),
    path("", include("classroom.urls")),
    path("accounts/", include("classroom.accounts.urls")),
]
