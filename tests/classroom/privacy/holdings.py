"""What the database holds, read without help from the code under test."""

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection

from classroom.models import Student
from games.models import Player


def all_models():
    return apps.get_models(include_auto_created=True)


def pointers_to(*targets):
    """Every foreign key to one of these models."""
    fields = (field for model in all_models() for field in model._meta.concrete_fields)
    return [field for field in fields if field.related_model in targets]


def rows_that_name(student):
    """By foreign key: the ids of the rows that point at the child."""
    ids, found = {Student: student.pk, Player: student.player_id}, {}
    for key in pointers_to(Student, Player):
        rows = key.model._base_manager.filter(**{key.attname: ids[key.related_model]})
        found[key] = set(rows.values_list("pk", flat=True))
    return found


def everything_stored():
    """Every table as text, the cache's too, with the sessions decoded."""
    rows = []
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return repr([rows, [session.get_decoded() for session in Session.objects.all()]])
