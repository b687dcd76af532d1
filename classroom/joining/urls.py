from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("join/", page, name="join"),
    path("join/not-me/", page, name="not-me"),
    path("groups/<int:group_id>/cards/", page, name="cards"),
]
