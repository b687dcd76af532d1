"""Where each child stands now, by `games.maths.mastery`, from their latest tries within the scope."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Q
from django.db.models.expressions import RawSQL

from classroom.models import Student
from classroom.reports.figures.accuracy import ENOUGH
from classroom.reports.figures.scope import Scope
from games.maths import Family, Operation, Pattern, Problem, mastery
from games.maths.mastery import FactState
from games.maths.problem import FACTS_OF
from games.models import Player, Try
from games.models.tries import EVIDENCE, TryQuerySet, stored_problem

LOOKED_BACK = 120
"""How many of a family's latest tries are searched for a window that no one sum fills."""
STRONG_SHARE = Fraction(9, 10)
CLASS_NEEDS_WORK_SHARE = Fraction(1, 4)


class Miss(NamedTuple):
    problem: Problem
    pattern: Pattern | None


@dataclass(frozen=True)
class Standing:
    recent: Mapping[Family, Sequence[bool]]
    """Whether each family's latest unaided first tries were right, oldest first."""
    weak: Sequence[Family]
    """Weakest first."""
    misses: Mapping[Family, Sequence[Miss]]
    """The wrong tries behind each weak family."""

    @property
    def strong(self) -> list[Family]:
        """Families with enough recent tries, nine in ten of them right; the best first."""
        shares = {
            name: Fraction(sum(results), len(results))
            for name, results in self.recent.items()
            if len(results) >= ENOUGH
        }
        strong = [name for name, share in shares.items() if share >= STRONG_SHARE]
        return sorted(strong, key=lambda name: (-shares[name], name))


def standings(scope: Scope, students: Sequence[Student]) -> dict[int, Standing]:
    """By student id."""
    windows = _family_windows(scope, students)
    recent = {
        player: {
            name: mastery.family_results([(key, right) for key, (_, right) in window])
            for name, window in by_family.items()
        }
        for player, by_family in windows.items()
    }
    weak = {player: mastery.weak_families(families) for player, families in recent.items()}
    misses = _misses(
        [
            pk
            for player in weak
            for name in weak[player]
            for _, (pk, right) in windows[player][name]
            if not right
        ]
    )
    return {
        student.pk: Standing(recent[student.player_id], weak[student.player_id], misses[student.player_id])
        for student in students
    }


def _family_windows(
    scope: Scope, students: Sequence[Student]
) -> dict[int, dict[Family, list[tuple[str, tuple[int, bool]]]]]:
    """By player id, `mastery.family_window` of each family: a try's sum, its id, and whether it was right."""
    tries = scope.everyones_tries().sums().filter(EVIDENCE)
    columns, names = ["fact", "addends", "is_right"], [str(name) for name in Family]
    latest = _latest(tries, students, "family", names, LOOKED_BACK, columns)
    return {
        player: {
            Family(name): mastery.family_window(
                [(fact or str(addends), (pk, bool(right))) for pk, fact, addends, right in rows]
            )
            for name, rows in families.items()
        }
        for player, families in latest.items()
    }


def fact_states(
    scope: Scope, students: Sequence[Student], operation: Operation = Operation.ADDITION
) -> dict[int, dict[str, FactState]]:
    """By student id, the state of every fact. Fetch the students with their players."""
    tries, facts = scope.everyones_tries(), FACTS_OF[operation]
    columns = ["is_right", "hint_rung", "milliseconds"]
    recent = _latest(
        tries.sums().filter(is_rule_slip=False), students, "fact", facts, mastery.FACT_WINDOW, columns
    )
    openers = _latest(tries.filter(opens_day=True), students, "fact", facts, mastery.OPENERS_WINDOW, columns)

    def state(player: Player, fact: str) -> FactState:
        latest = (each[player.pk].get(fact, ()) for each in (recent, openers))
        return mastery.fact_state(
            *(
                "".join(
                    mastery.grade(right, rung > 0, time, player.fluency_seconds)
                    for _, right, rung, time in rows
                )
                for rows in latest
            )
        )

    return {student.pk: {fact: state(student.player, fact) for fact in facts} for student in students}


def class_fact_states(children: Iterable[Mapping[str, FactState]]) -> dict[str, FactState]:
    """Of the children who have met a fact: needs work if a quarter do, else fluent if half are.

    One child among several never makes it the class's need.
    """
    everyone = list(children)
    return {
        fact: _class_state(Counter(child[fact] for child in everyone))
        for fact in FACTS_OF[Operation.ADDITION]
    }


def _class_state(states: Counter[FactState]) -> FactState:
    seen = states.total() - states[FactState.NOT_SEEN]
    if not seen:
        return FactState.NOT_SEEN
    needy = states[FactState.NEEDS_WORK]
    if needy >= min(2, seen) and needy >= CLASS_NEEDS_WORK_SHARE * seen:
        return FactState.NEEDS_WORK
    return FactState.FLUENT if 2 * states[FactState.FLUENT] >= seen else FactState.RIGHT


def _misses(ids: Sequence[int]) -> defaultdict[int, dict[Family, list[Miss]]]:
    misses: defaultdict[int, dict[Family, list[Miss]]] = defaultdict(dict)
    tries = Try.objects.filter(pk__in=ids).order_by("pk")
    for player, name, addends, kind, pattern in tries.values_list(
        "player", "family", "addends", "kind", "pattern"
    ):
        miss = Miss(stored_problem(addends, kind).usual, Pattern(pattern) if pattern else None)
        misses[player].setdefault(Family(name), []).append(miss)
    return misses


def _latest(
    tries: TryQuerySet,
    students: Sequence[Student],
    key: str,
    values: Sequence[str],
    limit: int,
    columns: Sequence[str],
) -> dict[int, dict[str, list[Sequence[Any]]]]:
    """For each player and each value of `key`, the id and columns of the last tries, oldest first.

    One short index walk for each pair, so the cost does not grow with a child's history as a window
    function's would. The ORM cannot express that join; it does supply the conditions.
    """
    found: dict[int, dict[str, list[Sequence[Any]]]] = {student.player_id: {} for student in students}
    if not found:
        return found
    pair = Q(player=RawSQL("players.column1", ()), **{key: RawSQL("keys.column1", ())})
    newest, conditions = (
        tries.filter(pair).order_by("-created_at", "-pk").values("pk")[:limit].query.sql_with_params()
    )
    # PostgreSQL would run a correlated IN once for every try in the table.
    among = f"= ANY(ARRAY({newest}))" if connection.vendor == "postgresql" else f"IN ({newest})"
    sql = f"""
        SELECT players.column1, keys.column1, latest.id, {", ".join(f"latest.{name}" for name in columns)}
        FROM (VALUES {", ".join(["(%s)"] * len(found))}) AS players
        CROSS JOIN (VALUES {", ".join(["(%s)"] * len(values))}) AS keys
        CROSS JOIN {Try._meta.db_table} AS latest
        WHERE latest.id {among}
        ORDER BY latest.created_at, latest.id
    """
    with connection.cursor() as cursor:
        cursor.execute(sql, [*found, *values, *conditions])
        for row in cursor.fetchall():
            found[row[0]].setdefault(row[1], []).append(row[2:])
    return found
