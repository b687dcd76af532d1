"""From a file or pasted text to children's names, with a reason for every row that is left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import chardetng_py
import webencodings
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.rosters import limits
from classroom.rosters.choices import WHOLE_NAMES, Choices, Question, Use
from classroom.rosters.columns import Layout, named_header
from classroom.rosters.errors import RosterError
from classroom.rosters.folding import fold, phrases
from classroom.rosters.headings import meanings
from classroom.rosters.names import Name, bare, comma_parts, could_be_name, is_note, is_shortened, split_name
from classroom.rosters.tables import Row
from classroom.rosters.text import read_text
from classroom.rosters.workbooks import XLS, ZIP, read_workbook

MAX_GIVEN_LENGTH = 50
ADULT_TITLES = phrases("mr, mrs, ms, miss, mx, dr, herr, frau, mme, madame, monsieur, sra, señor, señora")
BETWEEN_CHILDREN = re.compile(r"[、，]| (?:and|und|et|&) ")


class Reason(TextChoices):
    TITLE = "title", gettext_lazy("A title, note or total")
    HEADINGS = "headings", gettext_lazy("Column headings")
    ADULT = "adult", gettext_lazy("An adult")
    ROLE = "role", gettext_lazy("Its role is not ticked")
    STATUS = "status", gettext_lazy("Its status is not ticked")
    TEST = "test", gettext_lazy("A test account")
    REPEAT = "repeat", gettext_lazy("The same child as an earlier row")
    NO_GIVEN_NAME = "no-given-name", gettext_lazy("No first name")
    NOT_A_NAME = "not-a-name", gettext_lazy("Has digits or signs that are not part of a name")
    TOO_LONG = "too-long", gettext_lazy("Too long, or more than one name; put each child on a separate line")


@dataclass(frozen=True)
class LeftOut:
    row: int
    text: str
    reason: Reason
    name: Name | None
    """What the row adds if it is ticked back."""


class Roster:
    """A list as read with the given choices. Its children are provisional while it has questions."""

    def __init__(self, data: bytes, chosen: Choices) -> None:
        limits.check(size=len(data))
        self.encoding = ""
        if data.startswith((ZIP, XLS)):
            self.sheets = {title: rows for title, rows in read_workbook(data).items() if rows}
        else:
            # The two libraries have different labels for Thai.
            label = chosen.encoding or chardetng_py.detect(data, allow_utf8=True).replace(
                "cp874", "windows-874"
            )
            text, encoding = webencodings.decode(data, label)
            self.encoding, self.sheets = encoding.name, {"": read_text(text)}
        if not any(self.sheets.values()):
            raise RosterError(_("The list is empty."))
        likely = [chosen.sheet] if chosen.sheet in self.sheets else _likely_sheets(self.sheets)
        self.sheet, self.layout = likely[0], Layout(self.sheets[likely[0]], chosen)
        self.questions = self.layout.questions
        if len(likely) > 1:
            answers = [(title, replace(chosen, sheet=title)) for title in likely]
            self.questions = [Question(_("Which sheet has the children?"), answers, is_even=True)]
        self.children: list[Name] = []
        self.left_out: list[LeftOut] = []
        for row, name, text, reason in _judge(self.layout):
            if reason:
                fits = any(map(str.isalpha, name.given)) and len(name.given) <= MAX_GIVEN_LENGTH
                self.left_out.append(LeftOut(row.number, text, reason, name if fits else None))
            else:
                self.children.append(name)
            limits.check(rows=len(self.children))

    def check(self) -> None:
        """Raises a RosterError that says why there are no children."""
        uses = set(self.layout.uses.values())
        if uses & WHOLE_NAMES and uses & {Use.GIVEN, Use.FAMILY}:
            raise RosterError(_("Choose either whole names, or first and family names, but not both."))
        if self.children:
            return
        rows = [row for row in self.left_out if row.reason not in (Reason.TITLE, Reason.HEADINGS)]
        if rows and self.layout.named:
            raise RosterError(
                _("We found no children’s names. Row %(row)d, “%(text)s”, was left out: %(reason)s.")
                % {"row": rows[0].row, "text": rows[0].text, "reason": rows[0].reason.label}
            )
        raise RosterError(_("We found no children’s names. Put one on each line, or under “First name”."))


def _likely_sheets(sheets: dict[str, list[Row]]) -> list[str]:
    def has_names(rows: list[Row]) -> bool:
        return 2 * sum(any(could_be_name(c) and not is_note(c) for c in row.filled) for row in rows) > len(
            rows
        )

    headed = [title for title, rows in sheets.items() if named_header(rows)]
    return headed or [title for title, rows in sheets.items() if has_names(rows)] or list(sheets)[:1]


def _judge(layout: Layout) -> Iterator[tuple[Row, Name, str, Reason | None]]:
    ids = [index for index, use in layout.uses.items() if use == Use.ID]
    body, seen = set(layout.body), set()
    # In a short list of first names, two Avas are two children.
    repeats_are_one = len(layout.columns) > 2 or layout.repeats_most_names
    full = [row for row in layout.body if any(name.family for name, _text in _names(row, layout))]
    is_table = len(layout.columns) > 1 and 2 * len(full) > len(body)
    for row in layout.rows:
        unticked = [i for i, kept in layout.kept.items() if row.cell(i).casefold() not in kept]
        for name, text in _names(row, layout):
            identity = (*map(row.cell, ids), text.casefold())
            is_known = (
                any(identity[:-1]) or repeats_are_one or (name.family and not is_shortened(name.family))
            )
            # "Points Possible" has neither the ID nor the comma of the rows around it.
            is_odd = is_table and ids and not any(identity[:-1]) and "," not in text and _has_commas(layout)
            if row not in body:
                reason: Reason | None = Reason.HEADINGS if row.cells == layout.header.cells else Reason.TITLE
            elif is_odd or (is_table and len(row.filled) == 1 and not name.family and _is_aside(row, full)):
                reason = Reason.TITLE
            elif unticked:
                reason = Reason(layout.uses[unticked[0]].value)
            else:
                reason = _against(name, text) or (Reason.REPEAT if is_known and identity in seen else None)
            if not reason:
                seen.add(identity)
            shown = (text.replace(", ", " ") if len(layout.named) > 1 else text) or row.filled[0]
            yield row, name if name.given else Name(name.family), shown, reason


def _has_commas(layout: Layout) -> bool:
    return 2 * sum("," in row.cell(i) for row in layout.body[:20] for i in layout.named) > len(
        layout.body[:20]
    )


def _is_aside(row: Row, full: list[Row]) -> bool:
    """A lone cell among the children is a child with one name. Apart from them, or wordy, it is a note."""
    return not full[0].number - 1 <= row.number <= full[-1].number + 1 or row.filled[0].count(" ") > 1


def _names(row: Row, layout: Layout) -> list[tuple[Name, str]]:
    """Each name in a row, with the text that it came from."""
    used = [(layout.uses[index], row.cell(index)) for index in layout.named if row.cell(index)]
    found = []
    for use, cell in used:
        parts = comma_parts(bare(cell))
        if use == Use.SEVERAL:
            parts = comma_parts(BETWEEN_CHILDREN.sub(",", re.sub(r"(?<=\w{3})\.$", "", cell)))
            found += [(split_name(bare(part)), part) for part in parts]
        elif use == Use.GIVEN_COMMA and len(parts) == 2:
            found.append((Name(*parts), cell))
        elif use in WHOLE_NAMES:
            found.append((split_name(bare(cell), family_first=use == Use.FAMILY_FIRST), cell))
    given = " ".join(bare(cell) for use, cell in used if use == Use.GIVEN)
    family = " ".join(bare(cell) for use, cell in used if use == Use.FAMILY and cell not in ("-", "."))
    return found or [(Name(given.strip(), family.strip()), ", ".join(cell for _use, cell in used))]


def _against(name: Name, text: str) -> Reason | None:
    words = fold(str(name)).split()
    if "test" in words and set(meanings(str(name).casefold().replace("test", ""))) <= {"child"}:
        return Reason.TEST
    if "name" in meanings(text) and "?" not in meanings(text):
        return Reason.HEADINGS
    asides = meanings(" ".join(re.findall(r"\(.*?\)| [-–] .*", text)))
    if (len(words) > 1 and words[0] in ADULT_TITLES) or "adult" in asides:
        return Reason.ADULT
    if is_note(text) and (is_note(name.given) or "," not in text):
        return Reason.TITLE
    if not any(map(str.isalpha, name.given)):
        return Reason.NO_GIVEN_NAME
    is_several = re.search(r"[^\W\d] (?:/|&|and) [^\W\d]", str(name)) or "," in name.given
    if is_several or len(name.given) > MAX_GIVEN_LENGTH or sum(len(word) > 3 for word in words) > 6:
        return Reason.TOO_LONG
    return None if could_be_name(str(name)) else Reason.NOT_A_NAME
