"""Deciding what a person is asked next."""

from collections.abc import Callable, Sequence
from random import Random

from games.engine.rules import Purpose, Tally
from games.engine.shuffle import shuffled
from games.match import steering
from games.match.work import Addends, Hints, Kind, Person, Rung, Sums, Task
from games.maths.learner import Level

MOST_AT_A_SHOWDOWN = 6
ENOUGH_AT_A_SHOWDOWN = 3
"""After the first other hand, the child scores more only while the showdown has fewer sums than this."""


def set_tasks(person: Person, tallies: Sequence[Tally], showdown: bool, chance: Callable[[], Random]) -> None:
    """Brings the person's tasks in line with what is on the table."""
    sums = person.work.sums
    sums.tasks = [task for task in sums.tasks if task.tally in tallies]
    if sums.question and sums.question.tally not in tallies:
        sums.question = None
    if sums.showdown_sums is not None:
        return
    in_hand = [task.tally for task in sums.tasks]
    fresh = [tally for tally in tallies if tally not in in_hand and not sums.knows(tally.score.addends)]
    if showdown:
        sums.showdown_sums = int(sums.question is not None)
        sums.totals_given = [tally.seat for tally in tallies if _is_given_hand(tally, sums)]
    if fresh:
        _add_tasks(person, fresh, chance())


def _is_given_hand(tally: Tally, sums: Sums) -> bool:
    return tally.purpose is Purpose.HAND and sums.knows(tally.score.addends)


def _add_tasks(person: Person, tallies: Sequence[Tally], chance: Random) -> None:
    sums = person.work.sums
    needs = steering.draw_needs(person, chance)
    tasks = [steering.plan(tally, person.level or person.learner.level, sums, needs) for tally in tallies]
    sums.tasks += (task for task in tasks if not task.tally.optional)
    others = shuffled((task for task in tasks if task.tally.optional), chance)
    for task in sorted(others, key=lambda task: steering.appeal(task, sums, needs), reverse=True):
        coming = _new_sums(sums.tasks, sums)
        if len(coming) >= ENOUGH_AT_A_SHOWDOWN and any(each.tally.optional for each in sums.tasks):
            return
        if _new_sums([task], sums) - coming:
            sums.tasks.append(task)


def _new_sums(tasks: Sequence[Task], sums: Sums) -> set[Addends]:
    asked = (
        addends
        for task in tasks
        for addends in (task.steps_left if task.level is Level.STEPS else [task.addends])
    )
    return {tuple(sorted(addends)) for addends in asked if not sums.knows(addends)}


def next_question(sums: Sums) -> tuple[Kind, Addends] | None:
    """What to ask of the first task that still has something to ask. Finished tasks are put away."""
    while sums.tasks:
        task = sums.tasks[0]
        if not sums.knows(task.addends) and (asked := _ask(task, sums)):
            return asked
        sums.learn(task.addends)
        if sums.showdown_sums is not None and task.tally.purpose is Purpose.HAND:
            sums.totals_given.append(task.tally.seat)
        sums.tasks.pop(0)
    return None


def _ask(task: Task, sums: Sums) -> tuple[Kind, Addends] | None:
    if task.level is Level.FIND_IT and not task.picked and len(task.tally.hand) > len(task.addends):
        return Kind.PICK_CARDS, task.addends
    if task.level is not Level.STEPS:
        return Kind.TOTAL, task.addends
    while steps := task.steps_left:
        # Where there is no room for every step, the early ones are shown and the child gives the total.
        if not sums.knows(steps[0]) and sum(not sums.knows(step) for step in steps) <= room_left(sums):
            return Kind.TOTAL, steps[0]
        task.added += 1
    return None


def room_left(sums: Sums) -> int:
    """How many more sums the first task may ask, leaving one for each task behind it."""
    return MOST_AT_A_SHOWDOWN - (sums.showdown_sums or 0) - (len(sums.tasks) - 1)


def make_room(sums: Sums, wanted: int) -> None:
    """Gives up second and third hands to score, since working through a miss matters more."""
    while room_left(sums) < wanted and sum(task.tally.optional for task in sums.tasks) > 1:
        sums.tasks.pop()


def opening_rung(person: Person, task: Task, kind: Kind) -> Rung:
    if kind is Kind.PICK_CARDS:
        return Rung.NONE
    pictured = person.hints is Hints.ALWAYS or person.learner.guessing
    return Rung.STRATEGY if pictured else task.rung
