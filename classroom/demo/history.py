"""One simulated child's games, kept as the rows that the site would have written."""

from datetime import datetime, timedelta
from functools import partial
from random import Random

from games.engine import GAMES
from games.engine.cards import format_cards
from games.faces import FACES
from games.match import Match
from games.match.autoplay import autoplay
from games.match.learners import SimulatedChild
from games.models import Attempt, Goal, Move, Player, Question, Seat, Table
from games.play.opening import options_for
from games.play.saving import attempt_row, finishes_a_sum, move_row, question_row
from games.play.sitting import Sitting, as_json, chair_for

SEATS = 3


class History:
    """Nothing is stored until `save`, as a transaction for each move would take minutes."""

    def __init__(self, player: Player, chance: Random) -> None:
        self.player, self.chance = player, chance
        self.tables: list[Table] = []
        self.seats: list[Seat] = []
        self.moves: list[Move] = []
        self.questions: list[Question] = []
        self.attempts: list[Attempt] = []

    def play_game(self, child: SimulatedChild, goal: Goal, start: datetime) -> datetime:
        """Plays one whole game toward the goal, and returns when it ended."""
        sitting = self._deal(goal, start)
        table, seat, match = sitting.table, sitting.seats[0], sitting.match
        asked: dict[int, Question] = {}
        now = start
        for seconds in autoplay(match, 0, self.chance, partial(child.answer, self.chance)):
            now = start + timedelta(seconds=seconds)
            self._record(sitting, asked, goal, now)
        self.questions += asked.values()

        person = match.people[0]
        table.state, table.updated_at = as_json(match.progress), now
        seat.work, seat.acted_at = as_json(person.work), now
        seat.active_seconds = (now - start).total_seconds()
        goal.started_at = goal.started_at or start
        goal.active_seconds += seat.active_seconds
        self.player.learning, self.player.needs_help = as_json(person.learner), person.learner.guessing
        self.player.last_seen_at = now
        return now

    def save(self) -> None:
        Table.objects.bulk_create(self.tables)
        Seat.objects.bulk_create(self.seats)
        Move.objects.bulk_create(self.moves)
        steps = [question for question in self.questions if question.parent]
        Question.objects.bulk_create([question for question in self.questions if not question.parent])
        Question.objects.bulk_create(steps)
        Attempt.objects.bulk_create(self.attempts)
        self.player.save()

    def _deal(self, goal: Goal, now: datetime) -> Sitting:
        player, rules = self.player, GAMES[goal.game]
        table = Table(
            game=goal.game,
            rules_version=rules.version,
            options=options_for(goal.game, goal.options, [player]),
            seed=self.chance.getrandbits(63),
            status=Table.Status.FINISHED,
            room_id=player.room_id,
            host=player,
            created_at=now,
        )
        faces = [player.face, *(face for face in FACES if face != player.face)]
        seats = [
            Seat(table=table, number=number, bot_face=face, bot_strength=player.bot_strength)
            for number, face in enumerate(faces[:SEATS])
        ]
        seats[0].player, seats[0].goal = player, goal
        match = Match.start(rules, [chair_for(seat) for seat in seats], table.seed, table.options)
        table.opening_pack = format_cards(match.opening_pack)
        self.tables.append(table)
        self.seats += seats
        return Sitting(table, seats, match)

    def _record(self, sitting: Sitting, asked: dict[int, Question], goal: Goal, now: datetime) -> None:
        table, seat, journal = sitting.table, sitting.seats[0], sitting.match.journal
        self.moves += (move_row(sitting, move, now) for move in journal.moves)
        for made in journal.tries:
            number, parent = made.question.number, made.question.parent
            if number not in asked:
                asked[number] = question_row(table, seat, made)
                asked[number].parent = asked[parent] if parent else None
            self.attempts.append(attempt_row(table, seat, made, asked[number], now))
        sums = sum(map(finishes_a_sum, journal.tries))
        self.player.stars += sums
        goal.sums += sums
        goal.rounds += len(journal.rounds)
        if goal.met_at is None and goal.done >= goal.target:
            goal.met_at = now
        for written in (journal.moves, journal.tries, journal.rounds):
            written.clear()
