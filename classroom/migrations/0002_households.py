"""New names in code alone. With the tables' names pinned first, none of this runs any SQL."""

from django.db import migrations, models

from classroom.models.households import new_household_code


def _owner(model: str, related_name: str) -> models.ForeignKey:  # type: ignore[type-arg]
    return models.ForeignKey(model, models.CASCADE, related_name=related_name)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0001_initial")]

    operations = [
        migrations.AlterModelTable("familycode", "classroom_familycode"),
        migrations.AlterModelTable("familylink", "classroom_familylink"),
        migrations.RenameModel("FamilyCode", "HouseholdCode"),
        migrations.RenameModel("FamilyLink", "HouseholdLink"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "householdcode",
                    "code",
                    models.CharField(default=new_household_code, max_length=12, unique=True),
                ),
                migrations.AlterField(
                    "householdcode", "student", _owner("classroom.student", "household_codes")
                ),
                migrations.AlterField(
                    "householdlink", "student", _owner("classroom.student", "household_links")
                ),
                migrations.AlterField("householdlink", "parent", _owner("classroom.user", "household_links")),
            ]
        ),
    ]
