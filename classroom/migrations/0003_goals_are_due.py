from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_due_dates(apps: Any, schema_editor: Any) -> None:
    tasks = apps.get_model("classroom", "Task").objects.filter(goal=OuterRef("pk"))
    apps.get_model("games", "Goal").objects.update(due_at=Subquery(tasks.values("assignment__due_at")))


class Migration(migrations.Migration):
    dependencies = [("classroom", "0002_households"), ("games", "0003_pauses_and_due_dates")]

    operations = [migrations.RunPython(copy_due_dates)]
