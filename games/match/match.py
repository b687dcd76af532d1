"""One table's game: people and bots go through the same `apply`, and everything is written in a journal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import Any, Generic, Self

from games.bots import BOTS, Strength, Turn
from games.engine.cards import Card, Cards
from games.engine.pairing import PairGame
from games.engine.rules import DEAL, AnyRules, Event, Move, StateT
from games.engine.shuffle import chance
from games.match import answering, asking, pairs, steering
from games.match.races import GO, PAUSE, RaceClock, Runners
from games.match.work import Hints, Kind, Person, Question, Rung, Sums, Try

EVENTS_KEPT = 400


class Refusal(StrEnum):
    STALE = "stale"
    ILLEGAL = "illegal"
    ADD_FIRST = "add-first"
    NOT_A_NUMBER = "not-a-number"
    NO_CARDS_PICKED = "no-cards-picked"
    PAUSED = "paused"
    TOO_LATE = "too-late"


class Refused(Exception):
    """The action changed nothing."""

    def __init__(self, reason: Refusal) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(slots=True)
class Chair:
    strength: Strength
    person: Person | None = None
    away: bool = False
    """Whether the bot is standing in for the person."""

    @property
    def present(self) -> Person | None:
        return None if self.away else self.person


@dataclass(slots=True)
class Progress(Generic[StateT]):
    state: StateT
    events: list[Event] = field(default_factory=list)
    """This round's, which are all that a bot remembers."""
    event_count: int = 0
    move_count: int = 0
    question_count: int = 0
    clock: RaceClock = field(default_factory=RaceClock)
    pairings: dict[int, pairs.Pairing] = field(default_factory=dict)
    """By seat, in a game of pairs."""


@dataclass(frozen=True, slots=True)
class LoggedMove:
    number: int
    round: int
    seat: int
    move: Move
    by_person: bool


@dataclass(slots=True)
class Journal:
    moves: list[LoggedMove] = field(default_factory=list)
    tries: list[Try] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    """The seats that have just seen a round through."""


class Match:
    """After `move`, `answer`, `pick` or a change of chairs, call `advance` to let the table go on."""

    def __init__(self, rules: AnyRules, progress: Progress[Any], chairs: Sequence[Chair]) -> None:
        self.rules, self.progress, self.chairs = rules, progress, chairs
        self.journal = Journal()
        self.opening_pack: Cards = ()

    @classmethod
    def start(
        cls, rules: AnyRules, chairs: Sequence[Chair], seed: int, options: Mapping[str, Any] | None = None
    ) -> Self:
        pack = _practice_pack(rules, rules.read_options(options), chairs, seed, 1)
        match = cls(rules, Progress(rules.start(len(chairs), seed, options, pack)), chairs)
        match.opening_pack = pack
        return match

    @property
    def state(self) -> Any:
        return self.progress.state

    @property
    def people(self) -> dict[int, Person]:
        """Those who are here, by seat."""
        return {seat: person for seat, chair in enumerate(self.chairs) if (person := chair.present)}

    @property
    def is_over(self) -> bool:
        """Once every person is out the game ends, for nobody wants to watch bots finish it."""
        if self.state.result is None:
            return False
        seated = (seat for seat, chair in enumerate(self.chairs) if chair.person)
        still_playing = any(self.rules.still_in(self.state, seat) for seat in seated)
        return self.rules.outcome(self.state) is not None or not still_playing

    @property
    def is_racing(self) -> bool:
        return self.rules.is_race and self.state.result is None

    @property
    def may_pause(self) -> bool:
        """Nobody can stop a race that other people are in."""
        return self.is_racing and len(self.people) == 1

    def question(self, seat: int) -> Question | None:
        person = self.chairs[seat].person
        return person.work.sums.question if person else None

    def view(self, seat: int) -> Any:
        """The seat's view, with the result held back until it has added."""
        view = self.rules.view(self.state, seat)
        return view if self.has_added(seat) else replace(view, result=None)

    def has_added(self, seat: int) -> bool:
        """Whether totals may be shown. A person who is away has not been asked yet."""
        return self.question(seat) is None and not self.chairs[seat].away

    def moves(self, seat: int) -> tuple[Move, ...]:
        """What the person in this seat may do now."""
        sums = self._person(seat).work.sums
        if sums.question or sums.ready or self.is_over:
            return ()
        legal = self.rules.legal_moves(self.state, seat)
        if self.is_racing:
            return self.progress.clock.offers(seat, () if self.rules.automatic(self.state) else legal)
        return legal

    def offers(self, seat: int) -> tuple[Move, ...]:
        """The moves, and in a game of pairs the taps that lead to one: a first card, then any second."""
        moves = self.moves(seat)
        if not moves or not isinstance(self.rules, PairGame):
            return moves
        return (*moves, *self._pairing(seat).offers(self.rules.pairable(self.view(seat))))

    def pair_question(self, seat: int) -> Question | None:
        """The sum that the seat's chosen card asks."""
        return pairing.question if (pairing := self.progress.pairings.get(seat)) else None

    def move(self, seat: int, move: Move, milliseconds: int | None = None) -> None:
        if self.rules.is_race and move != DEAL:
            self._race(seat, move)
            return
        if move not in self.offers(seat):
            raise Refused(Refusal.ADD_FIRST if self.question(seat) else Refusal.ILLEGAL)
        sums = self._acts(seat).work.sums
        if move == DEAL:
            sums.ready = True
        elif isinstance(self.rules, PairGame):
            self._move_in_pairs(self.rules, seat, move, milliseconds)
        else:
            self._play(seat, move, by_person=True)

    def answer(self, seat: int, given: int, milliseconds: int | None = None) -> None:
        self._open(seat, Kind.TOTAL)
        self.journal.tries.append(answering.answer(self.rules, seat, self._acts(seat), given, milliseconds))

    def pick(self, seat: int, cards: Cards) -> None:
        hand = self._open(seat, Kind.PICK_CARDS).tally.hand
        if not cards or len(set(cards)) < len(cards) or not set(cards) <= set(hand):
            raise Refused(Refusal.NO_CARDS_PICKED)
        self.journal.tries.append(answering.pick(self.rules, seat, self._acts(seat), cards))

    def hint(self, seat: int) -> None:
        question = self._open(seat, *Kind)
        if self._person(seat).hints is Hints.OFF:
            raise Refused(Refusal.ILLEGAL)
        self._acts(seat)
        answering.climb(question)

    def another_way(self, seat: int) -> None:
        question = self._open(seat, *Kind)
        if question.rung is not Rung.STRATEGY:
            raise Refused(Refusal.STALE)
        self._acts(seat)
        question.way += 1

    def advance(self, now: float = 0.0) -> None:
        """Asks what there is to ask, and makes every move that needs no person. Only races read `now`."""
        self._ask_everyone()
        while chosen := self._next_move(now):
            self._play(*chosen, by_person=chosen[1].action == DEAL.action)
            self._ask_everyone()

    def _race(self, seat: int, move: Move) -> None:
        if move not in self.moves(seat) and not (move == PAUSE and self.may_pause):
            raise Refused(Refusal.TOO_LATE)
        self._acts(seat)
        self.progress.clock.note(seat, move)
        if move not in (GO, PAUSE):
            self._play(seat, move, by_person=True)

    def _next_move(self, now: float) -> tuple[int, Move] | None:
        people = self.people
        if self.state.result:
            self.progress.clock = RaceClock()
            if self.is_over or not people or not all(each.work.sums.ready for each in people.values()):
                return None
            state = self.state
            pack = _practice_pack(self.rules, state.options, self.chairs, state.seed, state.round + 1)
            if self.rules.is_race:
                self.progress.clock.ready = list(people)
            return min(people), replace(DEAL, cards=pack)
        # A child alone with bots adds first, so that the question follows the card that raised it.
        if not people or (len(people) == 1 and self.question(min(people))):
            return None
        automatic = self.rules.automatic(self.state)
        turns = {} if automatic else self._bots_turns()
        if self.rules.is_race:
            can_move = not automatic and any(self.rules.legal_moves(self.state, seat) for seat in people)
            runners = Runners(people, can_move, automatic, turns, self.state.options.relaxed)
            return self.progress.clock.next_move(now, runners, BOTS[self.rules.slug])
        if turns:
            return min(turns), BOTS[self.rules.slug].choose(turns[min(turns)])
        return automatic

    def _bots_turns(self) -> dict[int, Turn[Any]]:
        return {
            seat: Turn(
                self.rules.view(self.state, seat),
                moves,
                [event for event in self.progress.events if event.seen_by(seat)],
                chair.strength,
                self._chance("bot", seat),
            )
            for seat, chair in enumerate(self.chairs)
            if not chair.present and (moves := self.rules.legal_moves(self.state, seat))
        }

    def _play(self, seat: int, move: Move, *, by_person: bool) -> None:
        progress = self.progress
        progress.move_count += 1
        self.journal.moves.append(LoggedMove(progress.move_count, self.state.round, seat, move, by_person))
        progress.state, events = self.rules.apply(self.state, seat, move)
        if move.action == DEAL.action:
            progress.pairings = {}
        earlier = [] if move.action == DEAL.action else progress.events
        progress.events = [*earlier, *events][-EVENTS_KEPT:]
        progress.event_count += len(events)

    def _move_in_pairs(self, game: PairGame[Any, Any], seat: int, move: Move, time: int | None) -> None:
        pairing, rules = self._pairing(seat), self.rules
        if move == pairs.PUT_BACK:
            pairing.chosen = None
        elif move.action == pairs.CHOOSE:
            self._choose(game, seat, move.cards[0])
        elif tried := rules.pair_tried(self.view(seat), move):
            if pairing.chosen != tried.cards[0]:
                self._choose(game, seat, tried.cards[0])
            made = pairs.attempt(pairing, seat, self._person(seat), tried, self.progress.move_count, time)
            self.journal.tries += [made] if made else []
        if move in self.moves(seat):
            self._play(seat, move, by_person=True)
            view = self.view(seat)
            pairing.follow(game.pairable(view), (rules.pair_tried(view, each) for each in self.moves(seat)))

    def _choose(self, game: PairGame[Any, Any], seat: int, card: Card) -> None:
        pairing, progress, known = self._pairing(seat), self.progress, self.rules.points(card)
        pairing.chosen, pairing.chosen_after = card, progress.move_count
        if str(card) not in pairing.unsolved:
            progress.question_count += 1
            addends = (known, game.pair_total(self.state.options) - known)
            pairing.unsolved[str(card)] = pairs.new_question(
                self._person(seat),
                seat,
                card,
                addends,
                number=progress.question_count,
                round_number=self.state.round,
            )

    def _pairing(self, seat: int) -> pairs.Pairing:
        return self.progress.pairings.setdefault(seat, pairs.Pairing())

    def _ask_everyone(self) -> None:
        for seat, person in self.people.items():
            if person.work.sums.round != self.state.round:
                person.work.sums = Sums(self.state.round)
            self._ask(seat, person)

    def _ask(self, seat: int, person: Person) -> None:
        sums, showdown = person.work.sums, self.state.result is not None
        tallies = self.rules.tallies(self.rules.view(self.state, seat))
        asking.set_tasks(person, tallies, showdown, lambda: self._chance("ask", seat))
        if sums.question is None and (asked := asking.next_question(sums)):
            sums.question = self._new_question(person, *asked)
        if showdown and sums.question is None and not sums.finished:
            sums.finished = True
            if sums.took_part:
                played = person.learner.rounds_played
                played[self.rules.slug] = played.get(self.rules.slug, 0) + 1
                self.journal.rounds.append(seat)

    def _new_question(self, person: Person, kind: Kind, addends: tuple[int, ...]) -> Question:
        sums, progress = person.work.sums, self.progress
        task = sums.tasks[0]
        progress.question_count += 1
        if sums.showdown_sums is not None and kind is not Kind.PICK_CARDS:
            sums.showdown_sums += 1
        return Question(
            number=progress.question_count,
            round=sums.round,
            after_move=progress.move_count,
            kind=kind,
            level=task.level,
            tally=task.tally,
            addends=addends,
            parent=task.parent,
            rung=asking.opening_rung(person, task, kind),
        )

    def _person(self, seat: int) -> Person:
        person = self.chairs[seat].person
        assert person
        return person

    def _open(self, seat: int, *kinds: Kind) -> Question:
        question = self.question(seat) or self.pair_question(seat)
        if question is None or question.kind not in kinds:
            raise Refused(Refusal.STALE)
        return question

    def _acts(self, seat: int) -> Person:
        person = self._person(seat)
        person.work.step += 1
        person.work.heard = self.progress.event_count
        person.work.just_added = ()
        person.work.sums.took_part = True
        return person

    def _chance(self, *labels: object) -> Random:
        return chance(self.state.seed, self.progress.move_count, *labels)


def _practice_pack(rules: AnyRules, options: Any, chairs: Sequence[Chair], seed: int, number: int) -> Cards:
    """The people take turns to set the family. One who has chosen a plain shuffle gets it for everybody."""
    people = [chair.person for chair in chairs if chair.person]
    if not people or not all(person.steered for person in people):
        return ()
    generator = chance(seed, "practice", number)
    needs = steering.draw_needs(people[(number - 1) % len(people)], generator)
    return steering.practice_deal(rules, options, len(chairs), needs, generator)
