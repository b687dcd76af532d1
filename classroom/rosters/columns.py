"""Suggests the heading row, each column's use and the values that mark a child, and asks where unsure."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from classroom.rosters.choices import NAME_USES, Choices, Question, Use
from classroom.rosters.folding import fold, phrases
from classroom.rosters.headings import NAMES, Heading, heading_of, meanings
from classroom.rosters.names import bare, comma_parts, could_be_name, is_note
from classroom.rosters.tables import Row

YES = phrases("true, yes, y, a, current, new, present, absent, ja, oui, sí")
NO = phrases("false, no, n, nein, non")


class Layout:
    """One reading of a table: the teacher's choices, with suggestions for the rest."""

    def __init__(self, rows: list[Row], chosen: Choices) -> None:
        self.rows, self.chosen = rows, chosen
        self.questions: list[Question] = []
        self.columns = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
        number = self._heading_row() if chosen.heading_row is None else chosen.heading_row
        self.header = next((row for row in rows if row.number == number), Row(0, ()))
        # Sorting a sheet can leave its headings among the children.
        leading = [fold(row.filled[0]) for row in rows if len(row.filled) == len(self.header.filled) > 1]
        start = 0 if len(leading) == len(rows) > 4 and leading == sorted(leading) else number
        self.body = [row for row in rows if row.number > start and row.cells != self.header.cells]
        self.headings = {index: heading_of(self.header.cell(index)) for index in self.columns}
        uses = {index: use for index in self.columns if (use := self._filter_use(index))} | chosen.uses
        if NAME_USES.isdisjoint(uses.values()):
            self.free = [index for index in self.columns if index not in uses and self.values(index)]
            uses |= self._names_by_heading() or self._names_by_content()
        self.uses = dict.fromkeys(self.columns, Use.NONE) | uses
        self.named = [index for index, use in self.uses.items() if use in NAME_USES]
        if Use.ID not in uses.values():
            self.uses |= dict.fromkeys(self._ids([i for i in self.columns if i not in uses])[:1], Use.ID)
        filters = [index for index, use in self.uses.items() if use in (Use.ROLE, Use.STATUS)]
        self.kept = {i: chosen.kept[i] if i in chosen.kept else self._kept(i) for i in filters}

    def values(self, index: int) -> list[str]:
        return [row.cell(index) for row in self.body if row.cell(index)]

    def counts(self, index: int) -> Counter[str]:
        return Counter(row.cell(index).casefold() for row in self.body)

    @property
    def repeats_most_names(self) -> bool:
        """As a list does that has a row for each child's every course or mark."""
        names = Counter(tuple(map(row.cell, self.named)) for row in self.body)
        return len(self.columns) > 1 and 2 * sum(count > 1 for count in names.values()) > len(names)

    def _ask(self, text: str, answers: dict[str, dict[str, Any]], *, is_even: bool) -> None:
        offered = [(label, replace(self.chosen, **change)) for label, change in answers.items()]
        self.questions.append(Question(text, offered, is_even))

    def _heading_row(self) -> int:
        if header := named_header(self.rows):
            return header.number
        wide = [row for row in self.rows[:60] if len(row.filled) > 1]
        is_table = 2 * len(wide) >= len(self.rows[:60]) - 3 and len(wide) > 1
        first, *below = wide if is_table else self.rows
        if is_table:
            for index, cell in enumerate(first.cells):
                values = [row.cell(index) for row in below if row.cell(index)]
                # A word above numbers, codes or addresses.
                is_word = not re.search(r"[\d@]", cell) or not any(map(str.isalpha, "".join(values)))
                if values and is_word and any(map(str.isalpha, cell)) and not any(map(could_be_name, values)):
                    return first.number
            if len({re.sub(r"\d", "", cell) for cell in first.filled}) == 1:
                return first.number  # Column1, Column2
        if (
            not below
            or re.search(r"[\d@]", "".join(first.cells))
            or (is_note(first.filled[0]) and not is_table)
        ):
            return 0
        set_apart = 1 < len(below) == below[-1].number - below[0].number + 1 < below[-1].number - first.number
        stands_out = " " not in first.filled[0] and all(" " in row.filled[0] for row in below)
        if is_table or set_apart or (stands_out and len(below) > 1):
            answers = [(_("No, it is a child"), 0), (_("Yes, it is a heading"), first.number)]
            self._ask(
                _("Is “%(text)s” a heading?") % {"text": ", ".join(first.filled[:4])},
                {label: {"heading_row": row} for label, row in answers[:: -1 if set_apart else 1]},
                is_even=is_table,
            )
        return first.number if set_apart else 0

    def _filter_use(self, index: int) -> Use | None:
        heading, values = self.headings[index], [meanings(value) for value in list(self.counts(index))[:9]]
        is_unknown = heading is None and len(self.columns) > 1 and len(values) < 9
        if heading is Heading.ROLE or (is_unknown and self.header.number and ("child",) in values):
            return Use.ROLE
        if heading in (Heading.STATUS, Heading.GONE) or (is_unknown and ("status",) in values):
            return Use.STATUS
        return None

    def _kept(self, index: int) -> list[str]:
        counts = self.counts(index)
        if self.headings[index] is Heading.GONE:
            return [value for value in counts if not value or fold(value) in NO | {"0"}]
        ruled_out = {"adult", "gone", "no"}
        open_to = [
            v for v, _n in counts.most_common(50) if ruled_out.isdisjoint(meanings(v)) and fold(v) not in NO
        ]
        if self.uses[index] == Use.ROLE:
            known = [value for value in open_to if "child" in meanings(value)]
        else:
            known = [value for value in open_to if meanings(value) == ("status",) or fold(value) in YES]
        if known or len(open_to) < 2:
            return [value for value in open_to if value in known or not value or not known]
        answers = {f"{value or _('(empty)')} ({counts[value]})": [value] for value in open_to[:6]}
        self._ask(
            _("Which rows are the children, going by “%(heading)s”?") % {"heading": self.title(index)},
            {k: {"kept": self.chosen.kept | {index: v}} for k, v in (answers | {_("All"): open_to}).items()},
            is_even=counts[open_to[0]] == counts[open_to[1]],
        )
        return open_to[:1]

    def title(self, index: int) -> str:
        return self.header.cell(index) or _("Column %(number)d") % {"number": index + 1}

    def _headed(self, *wanted: Heading) -> list[int]:
        """The plainest heading comes first: "First name" before "Buddy first name"."""
        found = [index for heading in wanted for index in self.free if self.headings[index] is heading]
        return sorted(found, key=lambda index: "?" in meanings(self.header.cell(index)))

    def _names_by_heading(self) -> dict[int, Use]:
        given, family = self._headed(Heading.GIVEN), self._headed(Heading.FAMILY)[:1]
        whole = self._headed(Heading.WHOLE, Heading.FAMILY_FIRST, Heading.NAME)
        half = (given + family)[0] if bool(given) != bool(family) else None
        if whole and half is not None:
            inside = sum(
                f" {row.cell(half)} " in f" {row.cell(whole[0])} ".replace(",", "") for row in self.body
            )
            if 2 * inside > len(self.body) and self._are_whole(whole[0]):
                given = family = []
        if family and not given:
            given = self._headed(Heading.NAME, Heading.CALLED) or [
                i for i in whole if abs(i - family[0]) == 1
            ]
        elif given and not family:
            family = self._headed(Heading.NAME)[:1]
        best = given or whole or self._headed(Heading.CALLED)
        if not best:
            return {}
        twins = [index for index in best if fold(self.title(index)) == fold(self.title(best[0]))]
        if len({tuple(self.values(index)) for index in twins}) > 1:
            return self._ask_for_names(twins)
        if given:
            return {given[0]: Use.GIVEN} | dict.fromkeys(
                family + self._headed(Heading.SECOND_FAMILY), Use.FAMILY
            )
        # "Name" is the family name in some countries, with the first name beside it under a word we lack.
        beside = [i for i in self._wordy() if abs(i - best[0]) == 1 and not self._are_whole(i)]
        is_vague = self.headings[best[0]] is Heading.NAME or sum(map(bool, self.headings.values())) == 1
        if beside and is_vague and not self._are_whole(best[0]):
            return self._ask_for_names(sorted([best[0], *beside]))
        return {best[0]: Use.FAMILY_FIRST if self.headings[best[0]] is Heading.FAMILY_FIRST else Use.WHOLE}

    def _are_whole(self, index: int) -> bool:
        return 2 * sum(" " in bare(value) for value in self.values(index)) > len(self.values(index))

    def _wordy(self) -> list[int]:
        """Unexplained columns of words, but not one that repeats itself as a class or a teacher does."""
        sample = {i: self.values(i)[:200] for i in self.free if self.headings[i] is None}
        names = {i: [v for v in sample[i] if could_be_name(v) and len(v.encode()) > 1] for i in sample}
        wordy = {i: len(set(names[i])) for i in names if 3 * len(names[i]) >= len(self.body[:200])}
        return [index for index, distinct in wordy.items() if 2 * distinct > max(wordy.values())]

    def _names_by_content(self) -> dict[int, Use]:
        wordy = self._wordy()
        if len(wordy) != 1 or self.header.filled[1:]:
            return self._ask_for_names(wordy + self._headed(Heading.FAMILY)[:1]) if wordy else {}
        [index] = wordy
        parts = [comma_parts(bare(value)) for value in self.values(index) if could_be_name(value)]
        if len(self.rows) == 1:
            return {index: Use.SEVERAL}
        if pair := next((each for each in parts if len(each) > 1), None):
            answers = [
                (_("One child, called %(name)s") % {"name": pair[1]}, Use.WHOLE),
                (_("One child, called %(name)s") % {"name": pair[0]}, Use.GIVEN_COMMA),
                (_("Different children"), Use.SEVERAL),
            ]
            self._ask(
                _("Who is “%(text)s”?") % {"text": ", ".join(pair)},
                {label: {"uses": self.chosen.uses | {index: use}} for label, use in answers},
                is_even=any(len(each) > 2 or (len(each) == 1 and " " not in each[0]) for each in parts)
                or all(" " in part for each in parts for part in each),
            )
        return {index: Use.WHOLE}

    def _ask_for_names(self, columns: list[int]) -> dict[int, Use]:
        readings = {}
        for index in [index for index in columns if self.headings[index] is not Heading.FAMILY][:6]:
            others = sorted(set(columns) - {index}, key=lambda i: (not self.headings[i], abs(i - index), i))
            is_whole = not others or all(map(self._are_whole, [index, *others]))
            uses = {index: Use.WHOLE} if is_whole else {index: Use.GIVEN, others[0]: Use.FAMILY}
            readings[f"{self.title(index)}: {' · '.join(self.values(index)[:3])}"] = uses
        is_even = len(readings) > 1 or (len(columns) == 1 and not self._are_whole(columns[0]))
        self._ask(
            _("Which column has the children’s first names?"),
            {label: {"uses": self.chosen.uses | uses} for label, uses in readings.items()},
            is_even=is_even,
        )
        return {} if is_even else uses

    def _ids(self, columns: list[int]) -> list[int]:
        """Columns in which no two names share a value, and that do not merely number the rows."""
        found = {}
        for index in columns:
            heading, values = self.headings[index], self.values(index)
            is_code = not heading and all(any(map(str.isdigit, value)) for value in values)
            if heading is Heading.ID or (is_code and NAMES.isdisjoint(self.headings.values())):
                pairs = {
                    (row.cell(index), *map(row.cell, self.named)) for row in self.body if row.cell(index)
                }
                is_childs = "child" in meanings(self.title(index))
                numbers_rows = len(pairs) == len(values) and not is_childs and self.repeats_most_names
                if 2 * len(values) > len(self.body) and len(pairs) == len(set(values)) and not numbers_rows:
                    found[index] = len(pairs)
        return sorted(found, key=found.__getitem__)


def named_header(rows: list[Row]) -> Row | None:
    """The row that best names the name columns: "First name, Last name" beats a title of "Students"."""
    headings = {row: [heading_of(cell) for cell in row.filled] for row in rows[:40]}
    best = max(
        headings, key=lambda row: (len(NAMES.intersection(headings[row])), len(row.filled)), default=None
    )
    if best is None or NAMES.isdisjoint(headings[best]):
        return None
    above, below = rows[: rows.index(best)], rows[rows.index(best) + 1 : 60]
    if len(best.filled) == 1 and below and all(len(row.filled) > 1 for row in below):
        return None
    # Under rows of names, a lone heading word is somebody's name.
    alike = [
        row for row in above if len(row.filled) == len(best.filled) and all(map(could_be_name, row.filled))
    ]
    return None if len(alike) > 1 and sum(map(bool, headings[best])) == 1 else best
