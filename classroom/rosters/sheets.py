"""Finds a table's headings, and cuts it down to the columns that could hold children's names.

Roles, statuses and IDs are used here and then dropped, so nothing later can show or store them.
"""

from dataclasses import dataclass

from classroom.rosters import exclusions
from classroom.rosters.exclusions import Reason
from classroom.rosters.given_names import count_given_names, starts_with_given_name
from classroom.rosters.headings import NAME_HEADINGS, Heading, heading_of, looks_like_heading
from classroom.rosters.names import could_be_name
from classroom.rosters.tables import Row

HEADING_SEARCH_ROWS = 40
SAMPLE_ROWS = 60
MAX_NAME_COLUMNS = 24
NAME_PARTS = NAME_HEADINGS | {Heading.SECOND_FAMILY}


@dataclass(frozen=True)
class Column:
    number: int
    heading: str


@dataclass(frozen=True)
class Line:
    number: int
    cells: tuple[str, ...]
    left_out: Reason | None = None


@dataclass(frozen=True)
class Sheet:
    columns: tuple[Column, ...]
    lines: tuple[Line, ...]

    def values(self, index: int) -> list[str]:
        return [line.cells[index] for line in self.lines if not line.left_out and line.cells[index]]

    @property
    def has_name_headings(self) -> bool:
        return any(heading_of(column.heading) in NAME_HEADINGS for column in self.columns)


def sheet_of(rows: list[Row]) -> Sheet:
    header = _named_header(rows) or _unnamed_header(rows) or Row(0, ())
    headings = [heading_of(cell) for cell in header.cells]
    reasons = _titles(rows, header) | {header.number: Reason.HEADINGS}
    body = [row for row in rows if row.number not in reasons]
    kept = _possible_name_columns(body[:SAMPLE_ROWS], headings)
    telling = [(i, heading) for i, heading in enumerate(headings) if heading not in (None, Heading.OTHER)]
    seen: set[tuple[str, ...]] = set()
    for row in body:
        against = (exclusions.by_column(heading, row.cell(index)) for index, heading in telling)
        ids = [row.cell(index) for index, heading in telling if heading is Heading.ID]
        identity = (*ids, *(row.cell(index) for index, heading in telling if heading in NAME_PARTS))
        if row.cells == header.cells:
            reasons[row.number] = Reason.HEADINGS
        elif reason := next(filter(None, against), None):
            reasons[row.number] = reason
        elif any(ids) and len(identity) > len(ids) and identity in seen:
            reasons[row.number] = Reason.REPEAT
        else:
            seen.add(identity)
    return Sheet(
        tuple(Column(index + 1, header.cell(index)) for index in kept),
        tuple(_line(row, kept, reasons.get(row.number)) for row in rows),
    )


def _line(row: Row, kept: list[int], reason: Reason | None) -> Line:
    cells = tuple(map(row.cell, kept))
    if reason is Reason.TITLE and kept and not any(cells):
        cells = (row.filled[0], *cells[1:])
    return Line(row.number, cells, reason)


def _named_header(rows: list[Row]) -> Row | None:
    """The row that best names the name columns: "First name, Last name" beats a title of "Students"."""

    def merit(row: Row) -> tuple[int, int]:
        headings = [heading_of(cell) for cell in row.cells]
        # A child can be called Ada Child or Ben Last.
        if any(map(starts_with_given_name, row.filled)) and sum(map(bool, headings)) < 2:
            return 0, 0
        return len(NAME_HEADINGS.intersection(headings)), len(row.filled)

    best = max(rows[:HEADING_SEARCH_ROWS], key=merit, default=None)
    if best is None or not merit(best)[0]:
        return None
    below = [row for row in rows[:SAMPLE_ROWS] if row.number > best.number]
    is_title = len(best.filled) == 1 and below and all(len(row.filled) > 1 for row in below)
    if is_title and heading_of(best.filled[0]) is not Heading.GIVEN:
        return None
    # Below rows of names, one heading-like word is a family name or a total.
    above = [row for row in rows if row.number < best.number and len(row.filled) == len(best.filled)]
    if any(map(_could_be_child, above)) and sum(bool(heading_of(cell)) for cell in best.filled) == 1:
        return None
    return best


def _could_be_child(row: Row) -> bool:
    return sum(map(could_be_name, row.filled)) > 1 and not any(map(looks_like_heading, row.filled))


def _unnamed_header(rows: list[Row]) -> Row | None:
    """A first full row that is unlike those below it, though none of its words means "name" to us."""
    wide = [row for row in rows[:SAMPLE_ROWS] if len(row.filled) > 1]
    if not wide or 2 * len(wide) < len(rows[:SAMPLE_ROWS]) - 3:
        return None
    first, *below = wide
    if count_given_names(first.filled):
        return None
    for index, cell in enumerate(first.cells):
        values = [row.cell(index) for row in below if row.cell(index)]
        if cell and looks_like_heading(cell) and not any(map(looks_like_heading, values)):
            return first
        if values and could_be_name(cell) and not any(map(could_be_name, values)):
            return first
    return None


def _titles(rows: list[Row], header: Row) -> dict[int, Reason]:
    if header.number:
        # Sorting a sheet can leave its headings among the children.
        titles = [row for row in rows if row.number < header.number and not _is_sorted_above(row, header)]
    else:
        titles = _leading_titles(rows)
    return dict.fromkeys((row.number for row in titles), Reason.TITLE)


def _is_sorted_above(row: Row, header: Row) -> bool:
    same_shape = len(row.filled) == len(header.filled) and not any(map(looks_like_heading, row.filled))
    named = [row.cell(index) for index, cell in enumerate(header.cells) if heading_of(cell) in NAME_HEADINGS]
    words = " ".join(named).split()
    return same_shape and all(map(could_be_name, named)) and count_given_names(words) > 0


def _leading_titles(rows: list[Row]) -> list[Row]:
    """With no headings: lone cells above a table, or a line set apart above a list."""
    start = next((index for index, row in enumerate(rows) if len(row.filled) > 1), 0)
    if start and all(len(row.filled) > 1 for row in rows[start : start + 2]) and start <= len(rows) / 2:
        return [row for row in rows[:start] if not starts_with_given_name(row.filled[0])]
    if len(rows) > 2 and len(rows[0].filled) == 1 and not count_given_names(rows[0].filled[0].split()):
        set_apart = rows[1].number - rows[0].number > 1 and rows[-1].number - rows[1].number == len(rows) - 2
        if set_apart and count_given_names([row.filled[0] for row in rows[1:]]) >= len(rows) / 3:
            return rows[:1]
    return []


def _possible_name_columns(sample: list[Row], headings: list[Heading | None]) -> list[int]:
    named = [index for index, heading in enumerate(headings) if heading in NAME_PARTS]
    unnamed = []
    for index in range(max((len(row.cells) for row in sample), default=0)):
        if index >= len(headings) or headings[index] is None:
            values = [row.cell(index) for row in sample if row.cell(index)]
            wordy = sum(map(could_be_name, values))
            if wordy and wordy >= len(values) / 3:
                unnamed.append(index)
    return sorted([*named, *unnamed][:MAX_NAME_COLUMNS])
