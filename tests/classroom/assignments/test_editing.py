import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from classroom.assignments import editing
from classroom.assignments.services import catch_up, sync_tasks, terms_of
from classroom.assignments.status import Status, open_tasks
from games.models import Seat
from tests.classroom.assignments.helpers import add_sums, holders, local, status, task_of
from tests.factories import BareTableFactory, StudentFactory, TryFactory


def edit(session, **changes):
    same = {"students": None, "small_group": None, "opens_at": session.opens_at, "due_at": session.due_at}
    return editing.edit(session, editing.Plan(**terms_of(session) | same | {"weekly": False} | changes))


def test_a_raised_goal_leaves_a_met_one_met(ava, ben, session):
    add_sums(ava, session, 20)
    add_sums(ben, session, 5)
    edit(session, target=30, hints="off")
    assert (status(ava, session), task_of(ava, session).goal.target) == (Status.DONE, 20)
    goal = task_of(ben, session).goal
    assert (goal.sums, goal.target, goal.hints) == (5, 30, "off")


def test_a_lowered_goal_was_met_when_the_work_was_done(ava, ben, session, clock):
    add_sums(ava, session, 12)
    clock("2027-03-10 10:00")
    TryFactory(player=ava.player, goal=task_of(ava, session).goal)
    clock("2027-03-15 10:00")
    edit(session, target=10)
    assert task_of(ava, session).goal.met_at == local("2027-03-10 10:00")
    assert (status(ava, session), status(ben, session)) == (Status.DONE, Status.MISSED)


def test_an_earlier_due_date_does_not_make_finished_work_late(ava, session, clock):
    clock("2027-03-11 10:00")
    add_sums(ava, session, 20)
    edit(session, due_at=local("2027-03-10"))
    edit(session, due_at=local("2027-03-09"))
    assert status(ava, session) is Status.DONE


def test_a_later_due_date_gives_more_time_and_rewrites_nothing(ava, ben, session, clock):
    clock("2027-03-13 10:00")
    add_sums(ava, session, 20)
    edit(session, due_at=local("2027-03-20"))
    assert (status(ava, session), status(ben, session)) == (Status.DONE_LATE, Status.NOT_STARTED)


def test_an_unplayed_session_simply_changes_its_game(ava, session):
    assert edit(session, game="golf") == session
    assert task_of(ava, session).goal.game == "golf"


def test_a_changed_game_leaves_played_work_under_its_own_name(group, ava, ben, session):
    add_sums(ava, session, 5)
    later = edit(session, game="golf")
    newcomer = StudentFactory(group=group)
    for child in (ava, ben, newcomer):
        sync_tasks(child)
    session.refresh_from_db()
    assert (session.game, holders(session)) == ("thirty-one", {ava})
    assert (later.game, holders(later)) == ("golf", {ben, newcomer})
    assert [(task.goal.game, task.goal.sums) for task in open_tasks(ava, timezone.now())] == [
        ("thirty-one", 5)
    ]


def test_a_dealt_table_keeps_its_game_before_its_first_sum(ava, session):
    Seat.objects.create(
        table=BareTableFactory(), number=0, player=ava.player, goal=task_of(ava, session).goal
    )
    edit(session, game="golf")
    assert task_of(ava, session).goal.game == "thirty-one"


@pytest.mark.parametrize("chosen", [False, True])
def test_next_week_everyone_has_the_changed_game(group, ava, ben, session, chosen):
    add_sums(ava, session, 5)
    later = edit(session, game="golf", weekly=True, students=[ava, ben] if chosen else None)
    catch_up(group, local("2027-03-15 09:00"))
    assert holders(group.assignments.get(follows=later)) == {ava, ben}
    assert group.assignments.count() == 3


def test_changing_the_game_for_nobody_is_refused(group, ava, ben, session):
    add_sums(ava, session, 5)
    add_sums(ben, session, 5)
    with pytest.raises(ValidationError, match="Everyone has begun"):
        edit(session, game="golf")
    assert group.assignments.get() == session


def test_a_child_taken_off_keeps_their_work_and_can_be_put_back(ava, ben, session):
    add_sums(ava, session, 5)
    edit(session, students=[ben])
    assert open_tasks(ava, timezone.now()) == []
    edit(session, students=[ava])
    assert [task.goal.sums for task in open_tasks(ava, timezone.now())] == [5]
    assert not ben.tasks.exists()


def test_editing_a_past_session_does_not_make_a_newcomer_miss_it(group, session, clock):
    clock("2027-03-15 10:00")
    newcomer = StudentFactory(group=group)
    edit(session, target=10)
    assert not newcomer.tasks.exists()


def test_a_session_in_play_cannot_open_later(ava, session):
    add_sums(ava, session, 1)
    with pytest.raises(ValidationError, match="cannot open later"):
        edit(session, opens_at=local("2027-03-10"))


def test_a_session_that_has_repeated_cannot_start_a_second_series(group, session):
    edit(session, weekly=True)
    catch_up(group, local("2027-03-15 09:00"))
    assert not edit(session, weekly=True).weekly


def test_a_change_of_game_sent_twice_makes_one_new_session(group, ava, ben, session):
    add_sums(ava, session, 5)
    assert edit(session, game="golf") == edit(session, game="golf")
    assert [holders(each) for each in group.assignments.order_by("pk")] == [{ava}, {ben}]


def test_a_played_session_that_is_over_keeps_its_game(ava, ben, session, clock):
    add_sums(ava, session, 5)
    clock("2027-03-15 10:00")
    with pytest.raises(ValidationError, match="its game cannot change"):
        edit(session, game="golf")
    assert status(ben, session) is Status.MISSED
