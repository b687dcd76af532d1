"""Putting a question to one child, helping with it, and marking it."""

from dataclasses import dataclass, field, replace

from games.engine import AnyRules, Cards
from games.maths import Family, Pattern, Problem, diagnose
from games.tutor.digest import QUICK_MILLISECONDS, Digest
from games.tutor.question import CountsAs, Hints, Level, Question, Rung, Try


@dataclass(slots=True)
class Tutor:
    level: Level | None = Level.STEPS
    """None rises and falls with the child."""
    hints: Hints = Hints.ON_REQUEST
    steered: bool = True
    focus: Family | None = None
    digest: Digest = field(default_factory=Digest)

    def ask(self, problem: Problem, rung: Rung = Rung.NONE) -> Question:
        pictured = self.hints is Hints.ALWAYS or self.digest.guessing
        return Question(problem, rung=Rung.STRATEGY if pictured else rung)

    def may_hint(self, question: Question) -> bool:
        top = Rung.NUMBERS if question.picks_cards else Rung.WORKED
        return self.hints is not Hints.OFF and question.rung < top

    def hint(self, question: Question) -> None:
        """Shows the next rung that has something new on it."""
        if not question.shows_numbers:
            question.rung = Rung.NUMBERS
        else:
            question.rung = Rung.STRATEGY if question.rung < Rung.STRATEGY else Rung.WORKED

    def mark(
        self, question: Question, given: int, milliseconds: int | None = None, rules: AnyRules | None = None
    ) -> Try:
        """`rules` lets it tell a slip at the game's rules, where the numbers were not shown."""
        problem = question.problem
        pattern = diagnose(problem, given, None if question.shows_numbers else question.tally.hand, rules)
        timed = milliseconds if problem.family else None
        made = Try(replace(question), given, given == problem.answer, pattern, timed)
        self._learn_from(made)
        if not made.right:
            question.quick_misses += milliseconds is not None and milliseconds < QUICK_MILLISECONDS
            _miss(question, pattern, Rung.WORKED)
        return made

    def mark_cards(self, question: Question, cards: Cards, rules: AnyRules) -> Try:
        right = sorted(cards) == sorted(question.tally.score.cards)
        mixed = len({card.suit for card in cards}) > 1
        pattern = Pattern.OTHER_SUIT if mixed and not right else None
        made = Try(replace(question), sum(map(rules.points, cards)), right, pattern)
        if not right:
            _miss(question, pattern, Rung.NUMBERS)
        return made

    def _learn_from(self, made: Try) -> None:
        question, digest = made.question, self.digest
        digest.note_try(made)
        if question.misses == 0 and self.level is None and question.level is digest.level:
            digest.note_level(made.right and made.counts_as is CountsAs.EVIDENCE)
        if made.right:
            digest.note_sum(question.misses, question.quick_misses)


def _miss(question: Question, pattern: Pattern | None, rung_after_two: Rung) -> None:
    question.misses, question.pattern = question.misses + 1, pattern
    if question.misses > 1:
        question.rung = rung_after_two
