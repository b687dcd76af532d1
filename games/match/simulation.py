"""Made-up children who play real matches, to measure whether a weakness is found. They never learn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from random import Random

from games.bots import Strength
from games.engine import AnyRules
from games.engine.shuffle import chance
from games.match.autoplay import autoplay
from games.match.match import Chair, Match
from games.match.work import Person
from games.maths import Family, Pattern, Problem, explain, family
from games.maths.diagnosis import arithmetic_mistakes
from games.maths.mastery import weak_families
from games.tutor import Digest, Question, Rung, Try, Tutor
from games.tutor.digest import QUICK_MILLISECONDS

WEAK_MISS_RATE = 0.5
SOUND_MISS_RATE = 0.05
HABIT_SHARE = 0.8
"""How many of a child's misses follow their habit, where the sum allows it."""
SEATS = 3


@dataclass(frozen=True, slots=True)
class SimulatedChild:
    weak: Mapping[Family, float] = field(default_factory=dict)
    """How often they miss each weak family."""
    misses: float = SOUND_MISS_RATE
    """How often they miss any other."""
    habit: Pattern | None = None
    """What their wrong answers in a weak family tend to look like."""
    rule_slips: float = 0.0
    """How often they mistake the rules, where the numbers are not shown."""
    hints: float = 0.0
    """How often they ask for a hint before trying."""
    guesses: bool = False
    seconds: float = 4.0
    """Their usual time for a sum that they know."""

    def answer(self, chance: Random, match: Match, seat: int, question: Question) -> None:
        """One action at the open question."""
        untouched = question.rung is Rung.NONE and not question.misses
        if untouched and match.person(seat).tutor.may_hint(question) and chance.random() < self.hints:
            match.hint(seat)
        elif question.picks_cards:
            slips = untouched and chance.random() < self.rule_slips
            match.pick(seat, question.tally.hand if slips else question.tally.score.cards)
        elif self.guesses and question.rung is not Rung.WORKED:
            match.answer(seat, chance.randint(5, 31), chance.randrange(800, QUICK_MILLISECONDS))
        else:
            seconds = (
                self.seconds * chance.uniform(0.6, 1.5) * (2 if question.problem.family in self.weak else 1)
            )
            match.answer(seat, self._total(chance, match.rules, question), round(1000 * seconds))

    def _total(self, chance: Random, rules: AnyRules, question: Question) -> int:
        problem = question.problem
        if not question.shows_numbers and chance.random() < self.rule_slips:
            for _, mistaken in rules.slips(question.tally.hand):
                return mistaken
        if question.rung is not Rung.WORKED:
            help_seen = 0.5 if question.rung is Rung.STRATEGY else 1.0
            for name in (family(*step.addends) for step in explain(problem.addends)):
                if chance.random() < self.weak.get(name, self.misses) * help_seen:
                    return _wrong_total(chance, problem, self.habit if name in self.weak else None)
        return problem.answer


def _wrong_total(chance: Random, problem: Problem, habit: Pattern | None) -> int:
    total = problem.answer
    habitual = [answer for pattern, answer in arithmetic_mistakes(problem) if pattern is habit]
    near = [total + by for by in (-3, -2, -1, 1, 2, 3)]
    habitual, near = ([each for each in group if 0 <= each != total] for group in (habitual, near))
    return chance.choice(habitual if habitual and chance.random() < HABIT_SHARE else near)


@dataclass(frozen=True, slots=True)
class Findings:
    found: float
    """The share of children whose weak family is named."""
    false_flag: float
    """The share of children for whom any other family is named."""
    share: float
    """The weak family's share of all the sums."""
    rounds_lost: float
    sums_a_round: float


def simulate_learners(
    rules: AnyRules, weak: Family, *, children: int, sums: int, seed: int, steered: bool = True
) -> Findings:
    """Each child starts unknown to the site, and plays at the Steps level against bots of their own skill."""
    child = SimulatedChild({weak: WEAK_MISS_RATE})
    counts: Counter[str] = Counter()
    for number in range(children):
        played = _play(rules, child, Tutor(steered=steered), chance(seed, "child", number), counts)
        first_tries = list(islice(played, sums))
        named = named_families(first_tries)
        counts["found"] += weak in named
        counts["false flags"] += any(name is not weak for name in named)
        counts["weak sums"] += sum(made.question.problem.family is weak for made in first_tries)
    return Findings(
        found=counts["found"] / children,
        false_flag=counts["false flags"] / children,
        share=counts["weak sums"] / (children * sums),
        rounds_lost=counts["rounds lost"] / counts["rounds"],
        sums_a_round=counts["sums"] / counts["rounds"],
    )


def named_families(tries: Iterable[Try]) -> list[Family]:
    """What a report says of these tries, by the rules that it goes by itself."""
    digest = Digest()
    for made in tries:
        digest.note_try(made)
    return weak_families(digest.recent)


def _play(
    rules: AnyRules, child: SimulatedChild, tutor: Tutor, generator: Random, counts: Counter[str]
) -> Iterator[Try]:
    """The first try at each sum, game after game. Rounds are played whole, and added to `counts`."""
    seats = min(rules.seat_counts, key=lambda count: abs(count - SEATS))
    while True:
        chairs = [Chair(Strength.MEDIUM) for _ in range(seats)]
        chairs[0].person = Person(tutor)
        match = Match.start(rules, chairs, generator.getrandbits(48))
        journal = match.journal
        for _ in autoplay(match, 0, generator, partial(child.answer, generator)):
            if journal.rounds:
                first_tries = [made for _, made in journal.tries if not made.question.misses]
                counts["rounds"] += 1
                counts["rounds lost"] += 0 in match.state.result.losers
                counts["sums"] += len(first_tries)
                journal.rounds.clear()
                journal.tries.clear()
                yield from first_tries
