from django.urls import path

from classroom.privacy import views

urlpatterns = [
    path("students/<int:student_id>/data/", views.export_child, name="export-child"),
    path("students/<int:student_id>/erase/", views.erase_child, name="erase-child"),
    path("groups/<int:group_id>/erase/", views.erase_group, name="erase-group"),
]
