from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.rosters.columns import UnclearColumns
from classroom.rosters.errors import RosterError
from classroom.rosters.limits import MAX_BYTES
from classroom.rosters.reader import read_roster


class Command(BaseCommand):
    help = "Prints the children in a class list, one a line. Rows that are left out go to standard error."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV, text or .xlsx file")
        parser.add_argument(
            "--check",
            action="store_true",
            required=True,
            help="store nothing (children are added on a group's page, after a preview)",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with Path(file).open("rb") as stream:
                roster = read_roster(stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except UnclearColumns as error:
            raise CommandError(f"{error} Head the columns “First name” and “Last name”.") from error
        except RosterError as error:
            raise CommandError(str(error)) from error
        for name in roster.children:
            self.stdout.write(str(name))
        for row in roster.left_out:
            self.stderr.write(f"Left out row {row.row} ({row.reason.label}): {row.text}", style_func=str)
