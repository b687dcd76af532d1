from django.urls import path

from classroom.guides import views

urlpatterns = [path("guides/<slug:name>/", views.guide, name="guide")]
