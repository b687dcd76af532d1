import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Gathering",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("options", models.JSONField(blank=True, default=dict)),
                ("table_size", models.PositiveSmallIntegerField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("steps", "Steps: two numbers at a time"),
                            ("whole-hand", "Whole hand: all the numbers at once"),
                            ("find-it", "Find it: pick the cards, then add"),
                            ("auto", "Rises and falls with the child"),
                        ],
                        default="steps",
                        max_length=12,
                        verbose_name="Level",
                    ),
                ),
                (
                    "hints",
                    models.CharField(
                        choices=[("on-request", "On request"), ("always", "Always"), ("off", "Off")],
                        default="on-request",
                        max_length=12,
                        verbose_name="“Show my sum” hints",
                    ),
                ),
                (
                    "small_cards",
                    models.BooleanField(default=False, verbose_name="Small cards: every sum within 20"),
                ),
                (
                    "bot_strength",
                    models.CharField(
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("strong", "Strong")],
                        default="easy",
                        max_length=8,
                        verbose_name="Bot strength",
                    ),
                ),
                (
                    "fluency_seconds",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=6,
                        null=True,
                        verbose_name="Seconds within which a fact counts as fluent",
                    ),
                ),
                ("practice_deals", models.BooleanField(default=True, verbose_name="Practice deals")),
                ("is_guest", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, max_length=80)),
                ("face", models.CharField(max_length=12)),
                ("language", models.CharField(blank=True, max_length=12)),
                ("sign_in_version", models.PositiveIntegerField(default=1)),
                ("stars", models.PositiveIntegerField(default=0)),
                ("needs_help", models.BooleanField(default=False)),
                ("learning", models.TextField(blank=True)),
                ("preferences", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("last_seen_at", models.DateTimeField(blank=True, null=True)),
                ("connected_at", models.DateTimeField(blank=True, null=True)),
                (
                    "gathering",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.gathering",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Goal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "hints",
                    models.CharField(
                        blank=True,
                        choices=[("on-request", "On request"), ("always", "Always"), ("off", "Off")],
                        max_length=12,
                    ),
                ),
                ("focus", models.CharField(blank=True, max_length=20)),
                (
                    "unit",
                    models.CharField(
                        choices=[("sums", "sums"), ("rounds", "rounds"), ("minutes", "minutes")],
                        default="sums",
                        max_length=8,
                    ),
                ),
                ("target", models.PositiveSmallIntegerField()),
                ("is_open", models.BooleanField(default=True)),
                ("sums", models.PositiveIntegerField(default=0)),
                ("rounds", models.PositiveIntegerField(default=0)),
                ("active_seconds", models.FloatField(default=0)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("met_at", models.DateTimeField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="goals", to="games.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("round", models.PositiveSmallIntegerField()),
                ("after_move", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("total", "Total"),
                            ("missing-addend", "Missing Addend"),
                            ("pick-cards", "Pick Cards"),
                        ],
                        max_length=16,
                    ),
                ),
                ("purpose", models.CharField(max_length=16)),
                ("whose_seat", models.PositiveSmallIntegerField()),
                ("cards", models.TextField(blank=True)),
                ("addends", models.JSONField()),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="games.question",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="games.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("steps", "Steps: two numbers at a time"),
                            ("whole-hand", "Whole hand: all the numbers at once"),
                            ("find-it", "Find it: pick the cards, then add"),
                            ("auto", "Rises and falls with the child"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("total", "Total"),
                            ("missing-addend", "Missing Addend"),
                            ("pick-cards", "Pick Cards"),
                        ],
                        max_length=16,
                    ),
                ),
                ("addends", models.JSONField()),
                ("family", models.CharField(blank=True, max_length=20)),
                ("fact", models.CharField(blank=True, max_length=5)),
                ("answer", models.PositiveSmallIntegerField()),
                ("is_right", models.BooleanField()),
                ("pattern", models.CharField(blank=True, max_length=24)),
                ("is_rule_slip", models.BooleanField(default=False)),
                ("try_number", models.PositiveSmallIntegerField()),
                ("hint_rung", models.PositiveSmallIntegerField()),
                ("milliseconds", models.PositiveIntegerField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "goal",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="attempts",
                        to="games.goal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="games.player",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="games.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("paused", models.BooleanField(default=False)),
                ("paused_at", models.DateTimeField(blank=True, null=True)),
                (
                    "shared_tables",
                    models.BooleanField(
                        default=True, verbose_name="Children may open tables for their classmates"
                    ),
                ),
                (
                    "gathering",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.gathering",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="room",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="players",
                to="games.room",
            ),
        ),
        migrations.AddField(
            model_name="gathering",
            name="room",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="gatherings", to="games.room"
            ),
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("rules_version", models.PositiveSmallIntegerField()),
                ("options", models.JSONField(default=dict)),
                ("seed", models.BigIntegerField()),
                ("opening_pack", models.TextField(blank=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("closed", "Closed"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("is_shared", models.BooleanField(default=False)),
                ("code", models.CharField(blank=True, db_index=True, max_length=8)),
                ("state", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "follows",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch",
                        to="games.table",
                    ),
                ),
                (
                    "gathering",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tables",
                        to="games.gathering",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_tables",
                        to="games.player",
                    ),
                ),
                ("removed", models.ManyToManyField(blank=True, related_name="+", to="games.player")),
                (
                    "room",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tables",
                        to="games.room",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot_face", models.CharField(max_length=12)),
                (
                    "bot_strength",
                    models.CharField(
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("strong", "Strong")], max_length=8
                    ),
                ),
                ("standing_in", models.BooleanField(default=False)),
                ("work", models.TextField(blank=True)),
                ("active_seconds", models.FloatField(default=0)),
                ("acted_at", models.DateTimeField(blank=True, null=True)),
                ("stirred_at", models.DateTimeField(blank=True, null=True)),
                ("connected_at", models.DateTimeField(blank=True, null=True)),
                ("awaited_since", models.DateTimeField(blank=True, null=True)),
                (
                    "goal",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="games.goal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="games.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.table"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="question",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="questions",
                to="games.table",
            ),
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("round", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("text", models.TextField()),
                ("request_id", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="moves",
                        to="games.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddConstraint(
            model_name="goal",
            constraint=models.CheckConstraint(
                condition=models.Q(("target__gt", 0)), name="goal_has_a_target"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "created_at"], name="attempts_by_player"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=[
                    "player",
                    "try_number",
                    "created_at",
                    "is_right",
                    "kind",
                    "hint_rung",
                    "is_rule_slip",
                    "game",
                    "goal",
                ],
                name="attempts_for_totals",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=[
                    "player",
                    "try_number",
                    "family",
                    "created_at",
                    "id",
                    "kind",
                    "hint_rung",
                    "is_rule_slip",
                    "game",
                    "goal",
                ],
                name="attempts_by_family",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                fields=[
                    "player",
                    "try_number",
                    "fact",
                    "created_at",
                    "id",
                    "kind",
                    "hint_rung",
                    "is_rule_slip",
                    "game",
                    "goal",
                ],
                name="attempts_by_fact",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("question", "try_number"), name="one_row_a_try"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("is_shared", True), ("status__in", ["waiting", "playing"])),
                fields=["updated_at"],
                name="open_shared_tables",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_seat_a_number"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="question",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_question_a_number"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_ordered_log"),
        ),
    ]
