from django.urls import path

from classroom.devices import company, views

urlpatterns = [
    path("devices/", views.devices, name="devices"),
    path("groups/<int:group_id>/devices/", views.devices, name="class-devices"),
    path("devices/<int:device_id>/end/", views.end_device, name="end-device"),
    path("company/", company.company, name="company"),
    path("company/add/", company.add_child, name="add-to-company"),
    path("company/leave/", company.leave, name="leave-company"),
]
