from django.urls import path
from django.views.generic import TemplateView

app_name = "games"

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("play/", TemplateView.as_view(template_name="base.html"), name="play"),
]
