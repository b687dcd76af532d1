import pytest

from bench.history import add_tries, make_class
from classroom.reports import figures
from games.maths import Family, Operation
from games.models import Try


@pytest.mark.django_db
def test_the_benchmarks_tries_all_fall_within_the_usual_report():
    _, group = make_class(1)
    add_tries(group, 300)
    add_tries(group, 300)
    scope, (student,) = figures.Scope.last_days(group, 42), group.students.all()
    assert scope.tries([student]).count() == Try.objects.count() == 600
    assert Family.MAKING_TEN in figures.standings(scope, [student])[student.pk].weak
    assert len(figures.growths(scope, [student])[student.pk][Operation.ADDITION].checks) > 66
    assert Try.objects.filter(opens_day=True).exists()
