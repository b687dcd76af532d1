from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("groups/", page, name="home"),
    path("groups/<int:group_id>/", page, name="group"),
    path("groups/<int:group_id>/students/", page, name="students"),
    path("groups/<int:group_id>/settings/", page, name="group-settings"),
    path("students/<int:student_id>/settings/", page, name="student-settings"),
]
