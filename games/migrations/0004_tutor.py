from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_pauses_and_due_dates"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="operations",
            field=models.CharField(
                choices=[
                    ("when-ready", "Addition, then subtraction when ready"),
                    ("addition", "Addition"),
                    ("subtraction", "Subtraction"),
                    ("both", "Both"),
                ],
                default="when-ready",
                max_length=12,
                verbose_name="Facts to practise",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="time_zone",
            field=models.CharField(default="UTC", max_length=64),
        ),
        migrations.AddField(
            model_name="try",
            name="is_check",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="try",
            name="opens_day",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="question",
            name="kind",
            field=models.CharField(
                choices=[
                    ("total", "Total"),
                    ("missing-addend", "Missing Addend"),
                    ("difference", "Difference"),
                    ("pick-cards", "Pick Cards"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="try",
            name="kind",
            field=models.CharField(
                choices=[
                    ("total", "Total"),
                    ("missing-addend", "Missing Addend"),
                    ("difference", "Difference"),
                    ("pick-cards", "Pick Cards"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="try",
            index=models.Index(
                condition=models.Q(("opens_day", True)),
                fields=["player", "fact", "created_at", "id", "game", "goal"],
                name="tries_that_open_a_day",
            ),
        ),
    ]
