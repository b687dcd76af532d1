"""A made-up class with as many tries as a measurement wants, written straight into the database."""

import json
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice
from random import Random
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from classroom.assignments.services import assign
from classroom.groups.services import create_group
from classroom.models import Group, Student, User
from classroom.students import add_student
from games import tutor
from games.maths import Family, Problem, diagnose
from games.models import Question, Table, Try

SPAN = timedelta(days=41)
"""Every try falls inside the report's usual dates and its trend, which is the most work for both."""
GAMES = ("thirty-one", "golf")
WEAKNESSES = (Family.MAKING_TEN, Family.NEAR_DOUBLES, Family.CROSSING_A_TEN, None)
SUMS_A_ROUND = 6
BATCH = 20_000

Row = dict[str, Any]


def make_class(children: int) -> tuple[User, Group]:
    teacher = User.objects.create_user(f"teacher{User.objects.count()}@example.org")
    group = create_group(teacher, "Room 12", time_zone="America/Chicago")
    for number in range(children):
        add_student(group, f"Child {number + 1}")
    assign(group, game=GAMES[0])
    return teacher, group


@transaction.atomic
def add_tries(group: Group, count: int) -> None:
    """The children take turns, as in a lesson, so that each child's rows are spread through the table."""
    first_id = (Question.objects.order_by("pk").values_list("pk", flat=True).last() or 0) + 1
    pairs = islice(_history(list(group.students.all()), count, first_id), count)
    while batch := list(islice(pairs, BATCH)):
        _insert(Question, [question for question, each in batch if each["try_number"] == 1])
        _insert(Try, [each for _, each in batch])


def _history(students: Sequence[Student], count: int, first_id: int) -> Iterator[tuple[Row, Row]]:
    chance, start, made = Random(first_id), timezone.now() - SPAN, 0
    tables = [Table.objects.create(game=GAMES[0], rules_version=1, seed=1).pk for _ in students]
    goals = [student.tasks.get().goal_id for student in students]
    for number in range(count):
        turn, seat = divmod(number, len(students))
        addends = (chance.randint(0, chance.choice((10, 10, 21))), chance.randint(0, 10))
        problem = Problem(addends)
        name, total = problem.family, problem.total
        missed = chance.random() < (0.5 if name == WEAKNESSES[seat % len(WEAKNESSES)] else 0.05)
        shared = {"player_id": students[seat].player_id, "kind": "total", "addends": json.dumps(addends)}
        question = shared | {
            "id": first_id + number,
            "table_id": tables[seat],
            "number": turn,
            "round": turn // SUMS_A_ROUND + 1,
            "after_move": 0,
            "purpose": "hand",
            "whose_seat": 0,
            "cards": "",
        }
        rung = 2 if chance.random() < 0.1 else 0
        answers = [abs(total + chance.choice((-1, -1, 1, 3))), total] if missed else [total]
        for try_number, answer in enumerate(answers, 1):
            made += 1
            asked = tutor.Question(problem, rung=tutor.Rung(rung), misses=try_number - 1)
            yield (
                question,
                shared
                | {
                    "question_id": first_id + number,
                    "goal_id": None if turn % 2 else goals[seat],
                    "game": GAMES[turn % 2],
                    "level": "steps",
                    "family": str(name),
                    "fact": problem.fact,
                    "answer": answer,
                    "is_right": answer == total,
                    "pattern": str(diagnose(addends, answer) or ""),
                    "is_rule_slip": False,
                    "counts_as": str(tutor.Try(asked, answer, answer == total).counts_as),
                    "try_number": try_number,
                    "hint_rung": rung,
                    "milliseconds": chance.randint(1500, 8000),
                    "created_at": connection.ops.adapt_datetimefield_value(start + SPAN * made / count),
                },
            )


def _insert(model: type[Model], rows: Sequence[Row]) -> None:
    if not rows:
        return
    columns = ", ".join(map(connection.ops.quote_name, rows[0]))
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(rows[0]))})"
    with connection.cursor() as cursor:
        cursor.executemany(sql, [tuple(row.values()) for row in rows])
