"""Takes the invisible controls of writing direction out of names, as the forms now do."""

import re
from typing import Any

from django.db import migrations

CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
NAMES = [
    ("classroom.Student", "given_name"),
    ("classroom.Student", "family_start"),
    ("classroom.Group", "name"),
    ("classroom.SmallGroup", "name"),
    ("classroom.Device", "name"),
    ("games.Player", "name"),
]


def take_out(apps: Any, schema_editor: Any) -> None:
    for model, field in NAMES:
        rows = apps.get_model(model).objects.using(schema_editor.connection.alias).order_by()
        for pk, name in list(rows.values_list("pk", field)):
            if CONTROLS.search(name):
                rows.filter(pk=pk).update(**{field: CONTROLS.sub("", name).strip() or "…"})


class Migration(migrations.Migration):
    dependencies = [("classroom", "0011_first_enrolments")]

    operations = [migrations.RunPython(take_out, migrations.RunPython.noop)]
