from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections

from config.backups.archive import checked_backup, write_safety_copy
from config.backups.databases import holds_data, replace_rows
from config.backups.locks import nobody_serving
from config.backups.upgrading import upgrade


class Command(BaseCommand):
    help = "Checks a backup, then loads it into the database. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace the data that is there now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            self._restore(file, replace=replace)
        except OSError as error:
            raise CommandError(
                f"{error.filename or file}: {error.strerror}. Nothing was restored."
            ) from error
        self.stdout.write(f"Restored {file}.")

    def _restore(self, file: Path, *, replace: bool) -> None:
        live = connections[DEFAULT_DB_ALIAS]
        with nobody_serving(live), checked_backup(file) as snapshot:
            if (occupied := holds_data(live)) and not replace:
                raise CommandError(
                    "The database holds data already. Add --replace to put the backup in its place."
                )
            upgrade()
            if occupied:
                self.stdout.write(f"The present data is kept in {write_safety_copy('before-restore')}")
            try:
                replace_rows(snapshot, live)
            except DatabaseError as error:
                cause = str(error).partition("\n")[0]
                raise CommandError(
                    f"The database refused the backup ({cause}). Nothing was restored."
                ) from error
