"""Enrols each child in her present group, since she was made. When earlier moves happened was not stored."""

from typing import Any

from django.db import migrations


def enrol(apps: Any, schema_editor: Any) -> None:
    Enrolment, Student = (apps.get_model("classroom", name) for name in ("Enrolment", "Student"))
    database = schema_editor.connection.alias
    students = Student.objects.using(database).order_by("pk").values_list("pk", "group", "created_at")
    Enrolment.objects.using(database).bulk_create(
        Enrolment(student_id=pk, group_id=group, began_at=created_at) for pk, group, created_at in students
    )


class Migration(migrations.Migration):
    dependencies = [("classroom", "0010_schools")]

    operations = [migrations.RunPython(enrol, migrations.RunPython.noop)]
