"""Rows of tidy cells: what both text and workbooks are read into."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from classroom.rosters import limits

# Longer than any name, so a cell that is cut short is still refused as too long.
MAX_CELL_LENGTH = 150
# Joiners (U+200C, U+200D) stay: Persian and Indic names are spelt with them.
INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def tidy(cell: str) -> str:
    # A line break may wrap one name or part two children. Two must not be run together as one.
    lines = cell[: 10 * MAX_CELL_LENGTH].split("\n")
    cell = (" / " if sum(" " in line.strip() for line in lines) > 1 else " ").join(lines)
    text = " ".join(INVISIBLE.sub("", cell).split())[:MAX_CELL_LENGTH]
    # Exports protect text from spreadsheets as ="text", or quote it with apostrophes.
    if quoted := re.fullmatch(r"""="(.*)"|'(.*)'|“(.*)”""", text):
        text = "".join(quoted.groups("")).strip()
    return unicodedata.normalize("NFC", text)


def table(numbered_cells: Iterable[tuple[int, list[str]]]) -> list[Row]:
    """The rows that hold anything, numbered as their owner sees them."""
    rows: list[Row] = []
    for number, cells in numbered_cells:
        if any(cells[limits.MAX_COLUMNS :]):
            limits.check(columns=len(cells))
        row = Row(number, tuple(cell and tidy(cell) for cell in cells[: limits.MAX_COLUMNS]))
        if row.filled:
            rows.append(row)
            limits.check(rows=len(rows))
    return rows
