"""What one seat is shown. A table's templates get this and nothing else, so they cannot leak a card."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.engine import Card, Cards, Score
from games.hints.words import nudge
from games.match import Hints, Kind, Person, Question, Refusal
from games.match.work import Rung
from games.maths.strategies import missing_addend_strategies, strategies
from games.models import Seat, Table
from games.play.sitting import Sitting
from games.play.story import Beat, seat_name, tell

BEATS_AT_MOST = 24
ROUNDS_WITH_TIPS = 2

NOTICES = {
    Refusal.STALE: _("The game has moved on. Here is the table now."),
    Refusal.ILLEGAL: _("You can’t do that just now."),
    Refusal.ADD_FIRST: _("Add up your cards first."),
    Refusal.NOT_A_NUMBER: _("Type a number, then press OK."),
    Refusal.NO_CARDS_PICKED: _("Tap the cards that count, then press OK."),
    Refusal.TOO_LATE: _("Just too late for that one!"),
    Refusal.PAUSED: _("The game is paused."),
}


@dataclass(frozen=True, slots=True)
class SeatShown:
    number: int
    name: str
    face: str
    is_me: bool
    line: str
    """The last thing that it did this round."""
    shown: Cards
    """Its cards at the showdown."""
    score: Score | None
    """None until the viewer may know it."""
    won: bool
    lost: bool


@dataclass(frozen=True, slots=True)
class SumShown:
    """The open question. It holds the addends, but never what they come to."""

    question: Question
    owner: SeatShown
    lit: Cards
    """The cards that this step adds."""
    counted: Cards
    """Those of them that are already in its first number."""
    to_come: Cards
    so_far: Score | None
    """The addends already in this step's first number."""
    nudge: str
    may_ask_hint: bool
    has_another_way: bool

    @property
    def spotlit(self) -> list[tuple[Card, bool]]:
        """Each card on show, and whether it is lit. Twins from two packs light one at a time."""
        left, cards = Counter(self.lit), []
        for card in self.question.tally.hand:
            cards.append((card, left[card] > 0))
            left[card] -= 1
        return cards

    @property
    def newly_lit(self) -> Cards:
        return self.lit[len(self.counted) :]


@dataclass(frozen=True, slots=True)
class PairShown:
    """The sum that a chosen card asks in a game of pairs."""

    question: Question
    card: Card
    total: int
    nudge: str
    may_ask_hint: bool
    has_another_way: bool


def screen(sitting: Sitting, seat: Seat, refusal: Refusal | None = None) -> dict[str, Any]:
    match, number = sitting.match, seat.number
    person = match.chairs[number].person
    assert person
    assert seat.player
    view, has_added = match.view(number), match.has_added(number)
    beats = _beats(sitting, number)
    seats = _seats(sitting, view, person, beats)
    playing = sitting.table.status == Table.Status.PLAYING and not sitting.is_paused
    moves = match.offers(number) if playing else ()
    over = has_added and match.is_over
    outcome = match.rules.outcome(match.state) if over else None
    return {
        "table_id": sitting.table.pk,
        "version": sitting.table.version,
        "step": person.work.step,
        "event_count": match.progress.event_count,
        "game": sitting.game,
        "rules": match.rules,
        "view": view,
        "seats": seats,
        "faces": tuple(each.face for each in seats),
        "me": seats[number],
        "others": seats[number + 1 :] + seats[:number],
        "moves": {str(move) for move in moves},
        "actions": {move.action for move in moves},
        "sum": _sum(person, seats),
        "pair": _pair(person, match.pair_question(number)),
        "just_added": Score(person.work.just_added) if person.work.just_added else None,
        "showdown": match.state.result is not None,
        "over": over,
        "champions": [seats[winner] for winner in outcome.winners] if outcome else [],
        "beats": [beat for beat in beats if beat.number > person.work.heard][-BEATS_AT_MOST:],
        "goal": seat.goal if seat.goal and seat.goal.is_open else None,
        "goal_just_met": view.result is not None and person.work.goal_round == view.round,
        "stars": seat.player.stars,
        "is_guest": seat.player.is_guest,
        "tips": person.learner.rounds_played.get(sitting.table.game, 0) < ROUNDS_WITH_TIPS,
        "race": match.progress.clock.shown(match.may_pause) if match.is_racing else None,
        "paused": sitting.is_paused,
        "notice": NOTICES[refusal] if refusal else "",
        **sitting.game.present(view, has_added),
    }


def _beats(sitting: Sitting, viewer: int) -> list[Beat]:
    progress = sitting.match.progress
    numbered = list(enumerate(progress.events, progress.event_count - len(progress.events) + 1))
    names = [seat_name(seat) for seat in sitting.seats]
    return list(tell(sitting.game, numbered[-2 * BEATS_AT_MOST :], viewer, names))


def _seats(sitting: Sitting, view: Any, person: Person, beats: list[Beat]) -> list[SeatShown]:
    lines = {beat.seat: beat.line for beat in beats}
    shown = getattr(view, "shown", None) or ((),) * view.seats
    result = view.result

    def score(number: int) -> Score | None:
        if result:
            known: Score | None = result.scores[number]
            return known
        return sitting.match.rules.score(shown[number]) if number in person.work.sums.totals_given else None

    return [
        SeatShown(
            number=seat.number,
            name=seat_name(seat),
            face=seat.player.face if seat.player else seat.bot_face,
            is_me=seat.number == view.seat,
            line=lines.get(seat.number, ""),
            shown=shown[seat.number],
            score=score(seat.number),
            won=result is not None and seat.number in result.winners,
            lost=result is not None and seat.number in result.losers,
        )
        for seat in sitting.seats
    ]


def _sum(person: Person, seats: list[SeatShown]) -> SumShown | None:
    sums = person.work.sums
    if (question := sums.question) is None:
        return None
    task, picking = sums.tasks[0], question.kind is Kind.PICK_CARDS
    cards = question.tally.score.cards
    reached = task.added + len(question.addends) - 1
    ordered = tuple(cards[index] for index in task.order) if cards else ()
    top_rung = Rung.NUMBERS if picking else Rung.WORKED
    return SumShown(
        question=question,
        owner=seats[question.tally.seat],
        lit=() if picking and question.rung is Rung.NONE else ordered[:reached],
        counted=ordered[: task.added] if task.added > 1 else (),
        to_come=ordered[reached:],
        so_far=Score(task.addends[: task.added]) if task.added > 1 else None,
        nudge=_nudge(question, fell_back=task.parent is not None and not person.work.just_added),
        may_ask_hint=person.hints is not Hints.OFF and question.rung < top_rung,
        has_another_way=question.rung is Rung.STRATEGY and len(strategies(question.addends)) > 1,
    )


def _pair(person: Person, question: Question | None) -> PairShown | None:
    if question is None:
        return None
    known, total = question.addends[0], sum(question.addends)
    words = nudge(question.pattern, question.addends, missing=True) if question.misses else ""
    return PairShown(
        question=question,
        card=question.tally.hand[0],
        total=total,
        nudge=str(_("Here is how it goes. Now look for that card.")) if question.misses > 1 else words,
        may_ask_hint=person.hints is not Hints.OFF and question.rung < Rung.WORKED,
        has_another_way=question.rung is Rung.STRATEGY and len(missing_addend_strategies(known, total)) > 1,
    )


def _nudge(question: Question, *, fell_back: bool) -> str:
    if question.kind is Kind.PICK_CARDS and question.misses:
        return str(_("Tap the glowing cards.") if question.rung else _("Look for cards of the same suit."))
    if question.misses > 1:
        return str(_("Here is how it goes. Now type the answer."))
    if question.misses:
        return nudge(question.pattern, question.addends)
    return str(_("Good try! Let’s add two at a time.")) if fell_back and not question.rung else ""
