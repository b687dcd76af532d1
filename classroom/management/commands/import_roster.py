from argparse import ArgumentTypeError
from pathlib import Path
from shlex import quote
from typing import Any

import webencodings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.rosters.choices import Choices, Question, Use
from classroom.rosters.errors import MAX_BYTES, RosterError
from classroom.rosters.reader import Roster


class Command(BaseCommand):
    help = "Prints the children in a class list, one a line. How it was read goes to standard error."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV, TSV, text, xlsx, xls or ods file")
        parser.add_argument(
            "--check",
            action="store_true",
            required=True,
            help="store nothing (children are added on a group's page, after a preview)",
        )
        parser.add_argument("--encoding", default="", help="of a text file, such as windows-1250")
        parser.add_argument("--sheet", default="", help="the title of a workbook's sheet")
        parser.add_argument("--heading-row", type=int, metavar="N", help="0 if there are no headings")
        parser.add_argument(
            "--column",
            type=_numbered,
            action="append",
            metavar="N=USE",
            help=f"what column N holds, counting from 1: {', '.join(Use.values)}",
        )
        parser.add_argument(
            "--keep",
            type=_numbered,
            action="append",
            metavar="N=VALUE",
            help="a value that marks a child in role or status column N; repeat it for more",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        chosen = _choices(options)
        try:
            with Path(file).open("rb") as stream:
                roster = Roster(stream.read(MAX_BYTES + 1), chosen)
            _check_choices(roster, chosen)
            if even := [_worded(question, chosen) for question in roster.questions if question.is_even]:
                raise CommandError("\n".join(["The list can be read in more than one way.", *even]))
            for line in _account(roster, chosen):
                self.stderr.write(line, style_func=str)
            roster.check()
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except RosterError as error:
            raise CommandError(str(error)) from error
        for name in roster.children:
            self.stdout.write(str(name))


def _numbered(argument: str) -> tuple[int, str]:
    number, equals, value = argument.partition("=")
    if not equals or not number.isdecimal():
        raise ArgumentTypeError("give a column's number, then =, then the value")
    return int(number) - 1, value


def _choices(options: dict[str, Any]) -> Choices:
    if options["encoding"] and not webencodings.lookup(options["encoding"]):
        raise CommandError(f"There is no encoding called {options['encoding']}.")
    chosen = Choices(options["encoding"], options["sheet"], options["heading_row"], uses={}, kept={})
    for index, use in options["column"] or []:
        if use not in Use.values:
            raise CommandError(f"A column's use is one of {', '.join(Use.values)}; not “{use}”.")
        chosen.uses[index] = Use(use)
    for index, value in options["keep"] or []:
        chosen.kept.setdefault(index, []).append(value.casefold())
    return chosen


def _check_choices(roster: Roster, chosen: Choices) -> None:
    """A flag that does not fit the file must not be passed over in silence."""
    layout = roster.layout
    if chosen.sheet and chosen.sheet != roster.sheet:
        raise CommandError(f"There is no sheet called “{chosen.sheet}” with anything in it.")
    if chosen.heading_row not in (None, layout.header.number):
        raise CommandError(f"Row {chosen.heading_row} is empty.")
    for index in chosen.uses.keys() - layout.columns:
        raise CommandError(f"Column {index + 1} is empty.")
    for index in chosen.kept.keys() - layout.kept:
        raise CommandError(f"Column {index + 1} is not a role or status. Add --column {index + 1}=role.")


def _account(roster: Roster, chosen: Choices) -> list[str]:
    layout = roster.layout
    lines = [
        f"Encoding: {roster.encoding}" if roster.encoding else f"Sheet: {roster.sheet}",
        f"Heading row: {layout.header.number or 'none'}",
    ]
    for index, use in layout.uses.items():
        heading = f" ({layout.header.cell(index)})" if layout.header.cell(index) else ""
        lines.append(f"Column {index + 1}{heading}: {use.label}")
        for value, count in layout.counts(index).most_common() if index in layout.kept else []:
            lines.append(f"  “{value}” ({count}): {'kept' if value in layout.kept[index] else 'left out'}")
    lines += [f"Took the first answer: {_worded(question, chosen)}" for question in roster.questions]
    return lines + [f"Left out row {row.row} ({row.reason.label}): {row.text}" for row in roster.left_out]


def _worded(question: Question, chosen: Choices) -> str:
    """The question, with the flags that give each answer."""
    lines = [question.text]
    for label, answer in question.answers.items():
        flags = [flag for flag in _flags(answer) if flag not in _flags(chosen)]
        lines.append(f"  {label}: {' '.join(flags)}")
    return "\n".join(lines)


def _flags(chosen: Choices) -> list[str]:
    return [
        *([f"--sheet {quote(chosen.sheet)}"] if chosen.sheet else []),
        *([f"--heading-row {chosen.heading_row}"] if chosen.heading_row is not None else []),
        *(f"--column {index + 1}={use.value}" for index, use in chosen.uses.items()),
        *(f"--keep {quote(f'{index + 1}={value}')}" for index, kept in chosen.kept.items() for value in kept),
    ]
