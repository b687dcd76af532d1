import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_tutor"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="daily_games",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="room",
            name="daily_minutes",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="room",
            name="daily_weekdays",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="daily_on",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="daily_part",
            field=models.CharField(
                blank=True,
                choices=[("assigned", "Assigned"), ("facts", "Facts"), ("choice", "Choice")],
                max_length=8,
            ),
        ),
        migrations.CreateModel(
            name="Day",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                ("sums", models.PositiveIntegerField(default=0)),
                ("seconds", models.FloatField(default=0)),
                ("target_seconds", models.PositiveSmallIntegerField(default=0)),
                ("is_closed", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="days",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("player", "date"), name="one_row_a_day")],
            },
        ),
    ]
