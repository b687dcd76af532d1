"""Splits text into rows and cells, finding out what separates them."""

import csv
import io
import re
from itertools import islice

from django.utils.translation import gettext as _

from classroom.rosters import limits
from classroom.rosters.errors import RosterError
from classroom.rosters.given_names import starts_with_given_name
from classroom.rosters.headings import heading_of, names_a_name_column
from classroom.rosters.names import could_be_name
from classroom.rosters.tables import Row, table

SEPARATORS = ["\t", ";", "|", ","]
NO_SEPARATOR = "\x1f"
SAMPLE_LINES = 60
AND = re.compile(r"(?:^| )(?:and|und|et|&) ")

Records = list[tuple[int, list[str]]]


def read_text(text: str) -> list[Row]:
    text = re.sub("\r\n|[\r\v\f\x85\u2028\u2029]", "\n", text)
    if re.match(r"\s*(<[!?a-zA-Z]|\{|\[\s*[\[{\"])", text):
        raise RosterError(_("This is a web page or a data file, not a list. Use a CSV, text or .xlsx file."))
    limits.check_row_number(text.count("\n"))
    if declared := re.match(r'"?sep=(.)"?[,;]*\n', text):
        return _split(text[declared.end() - 1 :], declared[1])
    sample = [line[:5_000] for line in islice(filter(str.strip, text.split("\n")), SAMPLE_LINES)]
    if len(sample) == 1:
        return _one_line(text)
    separator = _separator(sample)
    if separator == NO_SEPARATOR and all(re.search(r"\S {2,}\S", line) for line in sample):
        return _split(re.sub(r" {2,}", "\t", re.sub(r"(?m)^ +", "", text)), "\t")
    return _split(text, separator)


def _separator(lines: list[str]) -> str:
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in lines]
    used = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in unquoted) >= len(lines)]
    for mark in [*used, *SEPARATORS]:
        for line in lines:
            cells = [cell.strip('" ') for cell in line.split(mark)]
            # In "Schüler, Wren" the word is a family name.
            is_name = ", " in line and len(cells) == 2 and not all(map(heading_of, cells))
            if len(cells) > 1 and any(map(names_a_name_column, cells)) and not is_name:
                return mark
    if not used:
        return NO_SEPARATOR
    if used[0] == "," and all(_is_one_name(line) for line in unquoted):
        return NO_SEPARATOR
    return used[0]


def _is_one_name(line: str) -> bool:
    """Whether any comma in the line is punctuation, as in "Lindqvist, Ada"."""
    parts = re.sub(r", (?=[JS]r\b|I{2,3}\b)", " ", line).rstrip(", ").split(",")
    return len(parts) == 1 or (len(parts) == 2 and parts[1].startswith(" ") and could_be_name(parts[1]))


def _split(text: str, separator: str) -> list[Row]:
    try:
        records = _records(text, separator, strict=True)
    except csv.Error:
        records = _forgiving_records(text, separator)
    if separator == ",":
        records = _rejoin_unquoted_names(records, text.split("\n"))
    return table(records)


def _records(text: str, separator: str, *, strict: bool) -> Records:
    if separator in '" ':
        separator = NO_SEPARATOR
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    return [(number, cells) for number, cells in enumerate(reader, 1) if any(cells)]


def _forgiving_records(text: str, separator: str) -> Records:
    """Allows a stray quotation mark, unless it would swallow the lines below it."""
    try:
        records = _records(text, separator, strict=False)
    except csv.Error:
        raise RosterError(_("The list has a very long cell, or an unclosed quotation mark.")) from None
    for number, cells in records:
        if any("\n" in cell for cell in cells):
            raise RosterError(
                _("Row %(row)d opens a quotation mark that is never closed. Remove it and try again.")
                % {"row": number}
            )
    return records


def _rejoin_unquoted_names(records: Records, lines: list[str]) -> Records:
    """Puts "Lindqvist, Ada" back in one cell, where it made its row longer than the headings."""
    width = column = 0
    for number, cells in records:
        if width and len(cells) == width + 1 and could_be_name(cells[column + 1]):
            name = ", ".join(cells[column : column + 2])
            if cells[-1] or name in lines[number - 1]:
                cells[column : column + 2] = [name]
        elif len(cells) <= limits.MAX_COLUMNS and any(map(names_a_name_column, cells[:20])):
            named = [index for index, cell in enumerate(cells) if names_a_name_column(cell)]
            width, column = (len(cells), named[0]) if len(named) == 1 else (0, 0)
    return records


def _one_line(text: str) -> list[Row]:
    """One line is usually several children, "Ada, Ben and Chloé", but may be one child's row."""
    separator = next((mark for mark in "\t;|,،、，" if mark in text), NO_SEPARATOR)
    rows = _split(re.sub(r"(?<=\w{3})\.\s*$", "", text), separator)
    if len(rows) != 1:
        return rows
    listed = [name.strip() for cell in rows[0].filled for name in AND.split(cell) if name.strip()]
    if any(map(heading_of, listed)) or not all(map(could_be_name, listed)):
        return rows
    if len(listed) > len(rows[0].filled) or _is_a_list(listed):
        return [Row(number, (name,)) for number, name in enumerate(listed, 1)]
    return rows


def _is_a_list(cells: list[str]) -> bool:
    known = [starts_with_given_name(cell) for cell in cells]
    if all(known) or all("," in cell for cell in cells):
        return True
    # "Lindqvist, Ada, Okoro, Ben" is two children, not four.
    in_pairs = len(cells) % 2 == 0 and any(known[::2]) != any(known[1::2]) and 2 * sum(known) == len(cells)
    return len(cells) > 2 and not in_pairs and not any(re.fullmatch("[A-Z]", cell) for cell in cells)
