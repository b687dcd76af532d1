from django.urls import path

from classroom.printing import views

urlpatterns = [
    path("print/", views.kit, name="print"),
    path("print/worksheets/", views.worksheets, name="print-worksheets"),
    path("print/<slug:slug>/", views.material, name="print-sheet"),
    path("groups/<int:group_id>/print/", views.group_kit, name="group-print"),
    path("groups/<int:group_id>/print/worksheets/", views.group_worksheets, name="group-worksheets"),
    path("groups/<int:group_id>/print/progress/", views.group_evening, name="group-evening"),
    path("family/children/<int:student_id>/print/", views.child_kit, name="child-print"),
    path(
        "family/children/<int:student_id>/print/worksheets/", views.child_worksheets, name="child-worksheets"
    ),
    path("family/children/<int:student_id>/print/progress/", views.child_evening, name="child-evening"),
]
