"""What a try or a hint does to the open question, and what the child's digest learns from it."""

from dataclasses import replace

from games.engine.cards import Cards
from games.engine.rules import AnyRules
from games.match.asking import make_room, room_left
from games.match.work import Kind, Person, Question, Rung, Try
from games.maths import Pattern, diagnose, helpful_order
from games.maths.learner import QUICK_MILLISECONDS, Level


def answer(rules: AnyRules, seat: int, person: Person, given: int, milliseconds: int | None) -> Try:
    sums = person.work.sums
    question = sums.question
    assert question
    unshown = None if question.shows_numbers else question.tally.hand
    pattern = diagnose(question.addends, given, unshown, rules)
    made = Try(seat, replace(question), given, given == sum(question.addends), pattern, milliseconds)
    note_try(person, question, made)
    if made.right:
        sums.learn(question.addends)
        sums.question = None
    elif len(question.addends) > 2 and question.misses == 1 and not is_slip(pattern):
        _fall_back_to_steps(person, question)
    return made


def pick(rules: AnyRules, seat: int, person: Person, cards: Cards) -> Try:
    sums = person.work.sums
    question = sums.question
    assert question
    right = sorted(cards) == sorted(question.tally.score.cards)
    mixed = len({card.suit for card in cards}) > 1
    pattern = Pattern.OTHER_SUIT if mixed and not right else None
    made = Try(seat, replace(question), sum(map(rules.points, cards)), right, pattern, None)
    if right:
        sums.tasks[0].picked = True
        sums.tasks[0].rung = question.rung
        sums.question = None
    else:
        question.misses += 1
        question.pattern = pattern
        if question.misses > 1:
            question.rung = Rung.NUMBERS
    return made


def climb(question: Question) -> None:
    """Shows the next rung that has something new on it."""
    if question.kind is Kind.PICK_CARDS or not question.shows_numbers:
        question.rung = Rung.NUMBERS
    else:
        question.rung = Rung.STRATEGY if question.rung < Rung.STRATEGY else Rung.WORKED


def note_try(person: Person, question: Question, made: Try) -> None:
    learner = person.learner
    if made.is_evidence and question.family:
        learner.note_fact(question.family, made.right)
    if question.misses == 0 and person.level is None and question.level is learner.level:
        learner.note_level(made.right and made.is_evidence)
    if made.right:
        learner.note_sum(question.misses, question.quick_misses)
        person.work.just_added = question.addends
        return
    question.misses += 1
    question.quick_misses += made.milliseconds is not None and made.milliseconds < QUICK_MILLISECONDS
    question.pattern = made.pattern
    if question.misses > 1:
        question.rung = Rung.WORKED


def is_slip(pattern: Pattern | None) -> bool:
    return pattern is not None and pattern.is_rule_slip


def _fall_back_to_steps(person: Person, question: Question) -> None:
    """The question stays open instead where no step is new, or the showdown has no room for one."""
    sums = person.work.sums
    whole = sums.tasks[0]
    steps = replace(
        whole,
        level=Level.STEPS,
        order=helpful_order(whole.tally.score.addends),
        parent=question.number,
        rung=question.rung if question.rung >= Rung.STRATEGY else Rung.NONE,
    )
    if all(map(sums.knows, steps.steps_left)):
        return
    make_room(sums, len(steps.steps_left))
    if room_left(sums) > 0:
        sums.tasks[0], sums.question = steps, None
