from django.urls import path

from classroom.languages import views

urlpatterns = [
    path("language/", views.choose, name="language"),
    path("groups/<int:group_id>/languages/", views.group_languages, name="languages"),
]
