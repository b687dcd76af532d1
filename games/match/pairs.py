"""Missing-addend sums that are made by playing: the first card asks, and the second is the answer.

Unlike other questions, these never hold up their seat, for the partner may not be on the table at all.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from games.engine.cards import Card, Cards, format_cards
from games.engine.pairing import PAIR
from games.engine.rules import Move, PairTry, Purpose, Score, Tally
from games.match.answering import note_try
from games.match.work import Hints, Kind, Person, Question, Rung, Try
from games.maths import Pattern
from games.maths.learner import Level

CHOOSE = "choose"
PUT_BACK = Move("put-back")
NEAR_MISSES = {-1: Pattern.ONE_UNDER, 1: Pattern.ONE_OVER}


@dataclass(slots=True)
class Pairing:
    """One seat's pairs in one round. An undo takes none of it back."""

    chosen: Card | None = None
    chosen_after: int = 0
    """How many moves the table had had when the card was chosen."""
    unsolved: dict[str, Question] = field(default_factory=dict)
    """By first card, so that putting a card back does not wipe out its misses and hints."""
    earned: list[str] = field(default_factory=list)
    pointed_at: list[Card] = field(default_factory=list)
    """The cards whose partner the game's own hint has shown."""

    @property
    def question(self) -> Question | None:
        return self.unsolved[str(self.chosen)] if self.chosen else None

    def offers(self, pairable: Cards) -> tuple[Move, ...]:
        """Wrong partners are offered just like right ones, so that the page gives nothing away."""
        if self.chosen is None:
            return tuple(Move(CHOOSE, (card,)) for card in pairable)
        return (PUT_BACK, *(Move(PAIR, (self.chosen, card)) for card in pairable if card != self.chosen))

    def follow(self, pairable: Cards, possible: Iterable[PairTry | None]) -> None:
        """Catches up with a move. The chosen card stays chosen while it can still be paired."""
        if self.chosen not in pairable:
            self.chosen = None
        hinted = (card for pair in possible if pair and pair.hinted for card in pair.cards)
        self.pointed_at = list(dict.fromkeys((*self.pointed_at, *hinted)))


def new_question(
    person: Person, seat: int, card: Card, addends: tuple[int, int], *, number: int, round_number: int
) -> Question:
    pictured = person.hints is Hints.ALWAYS or person.learner.guessing
    return Question(
        number=number,
        round=round_number,
        after_move=0,
        kind=Kind.MISSING_ADDEND,
        level=Level.STEPS,
        tally=Tally(Purpose.HAND, seat, (card,), Score(addends)),
        addends=addends,
        rung=Rung.STRATEGY if pictured else Rung.NONE,
    )


def attempt(
    pairing: Pairing, seat: int, person: Person, tried: PairTry, move_count: int, milliseconds: int | None
) -> Try | None:
    """The try that these cards make at the chosen card's sum; None for a pair that was earned before."""
    first, second = tried.cards
    question = pairing.unsolved[str(first)]
    off_by = tried.known + tried.given - tried.target
    name = format_cards(tuple(sorted(tried.cards)))
    if not off_by:
        pairing.chosen = None
        del pairing.unsolved[str(first)]
        if name in pairing.earned:
            return None
        pairing.earned.append(name)
        # Help with 7 + ? = 13 is help with 6 + ? = 13.
        if mirror := pairing.unsolved.get(str(second)):
            question.rung = max(question.rung, mirror.rung)
    if first in pairing.pointed_at:
        question.rung = Rung.WORKED
    question.after_move = move_count
    # A card held while others were turned has had thinking time that the page did not measure.
    timed = milliseconds if pairing.chosen_after == move_count else None
    made = Try(seat, replace(question), tried.given, not off_by, NEAR_MISSES.get(off_by), timed)
    note_try(person, question, made)
    return made
