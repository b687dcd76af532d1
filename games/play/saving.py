"""Writing down what a match has done: its log, its tries, and the progress that they earn."""

from datetime import datetime

from games import rows
from games.engine.cards import format_cards
from games.match import Kind, Person
from games.match.answering import is_slip
from games.match.match import LoggedMove
from games.match.work import Sums, Try
from games.models import Attempt, Goal, Move, Question, Seat, Table
from games.play import absence
from games.play.changes import ring
from games.play.sitting import Sitting, as_json, due_at

AWAY_SECONDS = 90
"""A longer gap between two actions is not counted as play."""


def go_on(sitting: Sitting, now: datetime, actor: Seat | None = None, request_id: str = "") -> None:
    """Lets the table do all that needs no person, and saves it."""
    match = sitting.match
    adding = {seat: person.work.sums.question for seat, person in match.people.items()}
    match.advance(now.timestamp())
    for seat, person in match.people.items():
        # Others' moves took the question away, so an answer already on its way must not meet the next one.
        if adding[seat] and adding[seat] is not person.work.sums.question:
            person.work.step += 1
    save(sitting, now, actor, request_id)


def save(sitting: Sitting, now: datetime, actor: Seat | None = None, request_id: str = "") -> None:
    """Call it inside the transaction that locked the table, so that a try and its effect land together."""
    table, match = sitting.table, sitting.match
    for move in match.journal.moves:
        rows.insert(move_row(sitting, move, now, request_id))
    for made in match.journal.tries:
        seat = sitting.seats[made.seat]
        rows.insert(attempt_row(table, seat, made, _stored_question(table, seat, made), now))
    is_private = table.is_shared and actor is not None and not match.journal.moves
    if match.is_over and not any(map(match.question, match.people)):
        table.status = Table.Status.FINISHED
        is_private = not _show_the_end_to_the_absent(sitting) and is_private
    for seat, chair in zip(sitting.seats, match.chairs, strict=True):
        if chair.person:
            _save_person(sitting, seat, chair.person, now, acted=seat is actor)
    table.state, table.due_at, table.updated_at = as_json(match.progress), next_due(sitting), now
    table.version += not is_private
    rows.update(table, "state", "status", "due_at", "updated_at", "version")
    if not is_private and (table.is_shared or match.rules.is_race):
        ring(table.pk)


def next_due(sitting: Sitting) -> datetime | None:
    return min(filter(None, (due_at(sitting.match), absence.next_deadline(sitting))), default=None)


def _show_the_end_to_the_absent(sitting: Sitting) -> bool:
    """Says whether anyone was."""
    absent = [seat for seat in sitting.seats if seat.standing_in]
    for seat in absent:
        absence.set_away(sitting, seat, False)
        if person := sitting.match.chairs[seat.number].person:
            person.work.sums = Sums(sitting.match.state.round)
    return bool(absent)


def move_row(sitting: Sitting, logged: LoggedMove, now: datetime, request_id: str = "") -> Move:
    return Move(
        table=sitting.table,
        number=logged.number,
        round=logged.round,
        seat=logged.seat,
        player_id=sitting.seats[logged.seat].player_id if logged.by_person else None,
        text=str(logged.move),
        request_id=request_id if logged.by_person else "",
        created_at=now,
    )


def question_row(table: Table, seat: Seat, made: Try) -> Question:
    question = made.question
    return Question(
        table=table,
        player=seat.player,
        number=question.number,
        round=question.round,
        after_move=question.after_move,
        kind=question.kind,
        purpose=question.tally.purpose,
        whose_seat=question.tally.seat,
        cards=format_cards(question.tally.hand),
        addends=question.addends,
    )


def attempt_row(table: Table, seat: Seat, made: Try, stored: Question, now: datetime) -> Attempt:
    question = made.question
    is_fact = question.family and max(question.addends) <= 10
    return Attempt(
        question=stored,
        player=seat.player,
        goal=_open_goal(seat),
        game=table.game,
        level=question.level,
        kind=question.kind,
        addends=question.addends,
        family=question.family or "",
        fact="+".join(map(str, sorted(question.addends))) if is_fact else "",
        answer=made.answer,
        is_right=made.right,
        pattern=made.pattern or "",
        is_rule_slip=is_slip(made.pattern),
        try_number=question.misses + 1,
        hint_rung=question.rung,
        milliseconds=made.milliseconds if question.family else None,
        created_at=now,
    )


def finishes_a_sum(made: Try) -> bool:
    return made.right and made.question.kind is not Kind.PICK_CARDS


def _stored_question(table: Table, seat: Seat, made: Try) -> Question:
    if made.question.misses:
        return table.questions.get(number=made.question.number)
    question = question_row(table, seat, made)
    if made.question.parent:
        question.parent = table.questions.get(number=made.question.parent)
    rows.insert(question)
    return question


def _open_goal(seat: Seat) -> Goal | None:
    return seat.goal if seat.goal and seat.goal.is_open else None


def _save_person(sitting: Sitting, seat: Seat, person: Person, now: datetime, *, acted: bool) -> None:
    journal, player = sitting.match.journal, seat.player
    assert player
    sums = sum(finishes_a_sum(made) for made in journal.tries if made.seat == seat.number)
    rounds = journal.rounds.count(seat.number)
    gap = (now - seat.acted_at).total_seconds() if acted and seat.acted_at else 0.0
    seconds = gap if 0 < gap <= AWAY_SECONDS else 0.0
    if (goal := _open_goal(seat)) and (acted or rounds) and _credit(goal, sums, rounds, seconds, now):
        person.work.goal_round = sitting.match.state.round
    if sums or rounds or (acted and journal.tries):
        player.stars, player.learning = player.stars + sums, as_json(person.learner)
        player.needs_help = person.learner.guessing
        rows.update(player, "learning", "needs_help", stars=sums)
    has_got_on = sums > 0 or any(move.seat == seat.number for move in journal.moves)
    awaited_since = None
    if absence.is_awaited(sitting.match, seat.number):
        awaited_since = now if has_got_on else seat.awaited_since or now
    if (work := as_json(person.work)) != seat.work or acted or awaited_since != seat.awaited_since:
        seat.work, seat.active_seconds = work, seat.active_seconds + seconds
        seat.acted_at, seat.awaited_since = now if acted else seat.acted_at, awaited_since
        rows.update(seat, "work", "active_seconds", "acted_at", "awaited_since")


def _credit(goal: Goal, sums: int, rounds: int, seconds: float, now: datetime) -> bool:
    """Adds to a goal's progress, and says whether that has just met it."""
    goal.sums += sums
    goal.rounds += rounds
    goal.active_seconds += seconds
    just_met = goal.met_at is None and goal.done >= goal.target
    dates = [name for name, is_now in (("started_at", not goal.started_at), ("met_at", just_met)) if is_now]
    for name in dates:
        setattr(goal, name, now)
    # Added in the database, because the child may be at two tables under two locks.
    rows.update(goal, *dates, sums=sums, rounds=rounds, active_seconds=seconds)
    return just_met
