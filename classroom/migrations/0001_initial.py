import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import classroom.models.families
import classroom.models.groups


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                ("email", models.EmailField(max_length=254, unique=True, verbose_name="Email")),
                ("is_active", models.BooleanField(default=True)),
                ("is_staff", models.BooleanField(default=False)),
                ("is_invited_teacher", models.BooleanField(default=False)),
                ("language", models.CharField(blank=True, max_length=12)),
                ("weekly_mail", models.BooleanField(default=False)),
                ("weekly_mail_language", models.CharField(blank=True, max_length=12)),
                ("weekly_mail_sent_at", models.DateTimeField(blank=True, null=True)),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CodeTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(max_length=40)),
                ("code", models.CharField(max_length=40)),
                ("is_right", models.BooleanField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("address", "code"), name="one_try_a_code")],
            },
        ),
        migrations.CreateModel(
            name="Group",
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
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("is_family", models.BooleanField(default=False)),
                (
                    "code",
                    models.CharField(
                        default=classroom.models.groups.new_class_code, max_length=12, unique=True
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64, verbose_name="Time zone")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("archived_at", models.DateTimeField(blank=True, null=True)),
                (
                    "room",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="group", to="games.room"
                    ),
                ),
                (
                    "teachers",
                    models.ManyToManyField(related_name="taught_groups", to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=classroom.models.groups.new_invitation_token, max_length=32, unique=True
                    ),
                ),
                ("expires_at", models.DateTimeField(default=classroom.models.groups.invitation_expiry)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="classroom.group",
                    ),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Student",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("given_name", models.CharField(max_length=50, verbose_name="First name")),
                (
                    "family_start",
                    models.CharField(blank=True, max_length=20, verbose_name="Start of the family name"),
                ),
                ("namesake", models.PositiveSmallIntegerField(default=1)),
                ("roster_key", models.CharField(blank=True, max_length=40)),
                ("pictures", models.JSONField(default=classroom.models.groups.new_pictures)),
                (
                    "card_token",
                    models.CharField(
                        default=classroom.models.groups.new_card_token, max_length=32, unique=True
                    ),
                ),
                ("overrides", models.JSONField(blank=True, default=dict)),
                ("family_language", models.CharField(blank=True, max_length=12)),
                ("wrong_guesses", models.PositiveSmallIntegerField(default=0)),
                ("locked_at", models.DateTimeField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="students",
                        to="classroom.group",
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="student", to="games.player"
                    ),
                ),
            ],
            options={
                "ordering": ["given_name", "family_start", "namesake", "pk"],
            },
        ),
        migrations.CreateModel(
            name="SmallGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="small_groups",
                        to="classroom.group",
                    ),
                ),
                (
                    "students",
                    models.ManyToManyField(blank=True, related_name="small_groups", to="classroom.student"),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="FamilyCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=classroom.models.families.new_family_code, max_length=12, unique=True
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="family_codes",
                        to="classroom.student",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("whole_group", models.BooleanField(default=True)),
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
                ("target", models.PositiveSmallIntegerField(default=20)),
                ("opens_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("is_released", models.BooleanField(default=True)),
                ("weekly", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "follows",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="repeat",
                        to="classroom.assignment",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="classroom.group",
                    ),
                ),
                (
                    "small_group",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="assignments",
                        to="classroom.smallgroup",
                    ),
                ),
                ("excused", models.ManyToManyField(blank=True, related_name="+", to="classroom.student")),
            ],
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_withdrawn", models.BooleanField(default=False)),
                ("was_late", models.BooleanField(blank=True, null=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="classroom.assignment",
                    ),
                ),
                (
                    "goal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="task", to="games.goal"
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="classroom.student",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FamilyLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("has_signed_child_in", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "parent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="family_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="family_links",
                        to="classroom.student",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("parent", "student"), name="one_link_a_parent")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(("target__gt", 0)), name="assignment_has_a_target"
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(("weekly", False), ("due_at__isnull", False), _connector="OR"),
                name="weekly_is_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(fields=("assignment", "student"), name="one_task_a_student"),
        ),
    ]
