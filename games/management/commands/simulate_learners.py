import json
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.engine import GAMES
from games.match.simulation import simulate_learners
from games.maths import Family

# In a solitaire the moves are the sums, and a simulated child leaves its moves to a bot.
SIMULATED = [slug for slug, rules in GAMES.items() if rules.seat_counts[-1] > 1]


class Command(BaseCommand):
    help = (
        "Plays made-up children who miss one fact family half the time, and prints as JSON how often the "
        "report names it. With --verbosity 2 it also prints the sums in a round."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--weak", required=True, choices=[str(name) for name in Family])
        parser.add_argument("--children", type=int, default=100, help="100 unless given")
        parser.add_argument("--sums", type=int, default=150, help="for each child; 150 unless given")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--game", choices=SIMULATED, default="thirty-one")
        parser.add_argument("--plain-shuffle", action="store_true", help="turn practice deals off")

    def handle(self, *args: Any, children: int, sums: int, **options: Any) -> None:
        for name, count in (("--children", children), ("--sums", sums)):
            if count < 1:
                raise CommandError(f"{name} must be 1 or more, not {count}.")
        findings = simulate_learners(
            GAMES[options["game"]],
            Family(options["weak"]),
            children=children,
            sums=sums,
            seed=options["seed"],
            steered=not options["plain_shuffle"],
        )
        figures = {name: round(value, 4) for name, value in asdict(findings).items()}
        if options["verbosity"] < 2:
            del figures["sums_a_round"]
        self.stdout.write(json.dumps(figures))
