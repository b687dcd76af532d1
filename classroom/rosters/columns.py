"""Decides which column is which: by its heading if it has one, otherwise by what it holds."""

from collections.abc import Sequence

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.rosters.errors import RosterError
from classroom.rosters.folding import fold, phrases
from classroom.rosters.given_names import clearly_given_names, count_given_names
from classroom.rosters.headings import Heading, heading_of
from classroom.rosters.names import bare, comma_parts, split_name
from classroom.rosters.sheets import Sheet

CODES = phrases("m, f, w, x, y, n, male, female, boy, girl, yes, no, true, false, student, pupil, active")


class Use(TextChoices):
    NONE = "none", gettext_lazy("Not needed")
    GIVEN = "given", gettext_lazy("First name")
    FAMILY = "family", gettext_lazy("Family name")
    WHOLE = "whole", gettext_lazy("Whole name")
    FAMILY_FIRST = "family-first", gettext_lazy("Whole name, family name first")
    GIVEN_COMMA = "given-comma", gettext_lazy("First name, comma, family name")
    SEVERAL = "several", gettext_lazy("Several children, with commas between")


WHOLE_NAMES = frozenset({Use.WHOLE, Use.FAMILY_FIRST, Use.GIVEN_COMMA, Use.SEVERAL})


class UnclearColumns(RosterError):
    """The list could be read in more than one way, and its owner can say which is right."""


def find_uses(sheet: Sheet) -> list[Use]:
    uses = _by_headings(sheet) if sheet.has_name_headings else _by_contents(sheet)
    return [uses.get(index, Use.NONE) for index in range(len(sheet.columns))]


def check_uses(uses: Sequence[Use]) -> None:
    if WHOLE_NAMES.isdisjoint(uses):
        if Use.GIVEN not in uses:
            raise UnclearColumns(_("Choose the column that holds first names or whole names."))
    elif Use.GIVEN in uses or Use.FAMILY in uses:
        raise UnclearColumns(_("Choose either whole names, or first and family names, but not both."))


def _by_headings(sheet: Sheet) -> dict[int, Use]:
    def headed(*headings: Heading) -> list[int]:
        found = [heading_of(column.heading) for column in sheet.columns]
        return [i for wanted in headings for i in range(len(found)) if found[i] is wanted and sheet.values(i)]

    given, family = _one_of(sheet, headed(Heading.GIVEN)), _one_of(sheet, headed(Heading.FAMILY))
    whole = _one_of(sheet, headed(Heading.WHOLE, Heading.FAMILY_FIRST, Heading.NAME))
    if bool(given) != bool(family) and whole and _repeats(sheet, whole[0], (given or family)[0]):
        return {whole[0]: _order(sheet, whole[0])}
    if family and not given:
        given = headed(Heading.NAME, Heading.CALLED, Heading.WHOLE)[:1]
    elif given and not family:
        family = headed(Heading.NAME)[:1]
    if given:
        family += headed(Heading.SECOND_FAMILY)[:1]
        return {given[0]: Use.GIVEN} | dict.fromkeys(family, Use.FAMILY)
    if whole := whole or headed(Heading.CALLED):
        return {whole[0]: _order(sheet, whole[0])}
    if family:
        raise UnclearColumns(_("The list has a column of family names, but none headed “First name”."))
    return {}


def _one_of(sheet: Sheet, indexes: list[int]) -> list[int]:
    """The first of several columns of one kind, unless nothing tells them apart."""
    headings = [fold(sheet.columns[index].heading) for index in indexes]
    if headings and headings[0] in headings[1:]:
        twin = indexes[headings.index(headings[0], 1)]
        if sheet.values(twin) != sheet.values(indexes[0]):
            raise UnclearColumns(
                _("More than one column is headed “%(heading)s”, so we cannot tell which holds the children.")
                % {"heading": sheet.columns[twin].heading}
            )
    return indexes[:1]


def _repeats(sheet: Sheet, whole: int, part: int) -> bool:
    """Whether one column holds whole names that include the other's half."""
    pairs = [(line.cells[whole], line.cells[part]) for line in sheet.lines if not line.left_out]
    return 2 * sum(bool(half) and half in name and " " in name for name, half in pairs) > len(pairs)


def _order(sheet: Sheet, index: int) -> Use:
    """Which way round a column of whole names is written."""
    heading = heading_of(sheet.columns[index].heading)
    if heading is Heading.FAMILY_FIRST:
        return Use.FAMILY_FIRST
    names = [comma_parts(bare(value)) for value in sheet.values(index)]
    if pairs := [parts for parts in names if len(parts) == 2]:
        before, after = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        if clearly_given_names(before, after) and not _are_whole_names(before) and len(pairs) > 1:
            return Use.GIVEN_COMMA
        if count_given_names(before) > len(pairs) / 2:
            raise UnclearColumns(
                _("We cannot tell whether “%(text)s” is one child or two, or which part is the first name.")
                % {"text": ", ".join(pairs[0])}
            )
    spaced = [parts[0].split() for parts in names if len(parts) == 1 and " " in parts[0]]
    first, last = [words[0] for words in spaced], [words[-1] for words in spaced]
    if count_given_names(last) > 1 and clearly_given_names(last, first):
        return Use.FAMILY_FIRST
    return Use.WHOLE


def _by_contents(sheet: Sheet) -> dict[int, Use]:
    values = {index: [bare(value) for value in sheet.values(index)] for index in range(len(sheet.columns))}
    values = {index: cells for index, cells in values.items() if not CODES.issuperset(map(fold, cells))}
    varied = {index: cells for index, cells in values.items() if 2 * len(set(cells)) > len(cells)}
    # A column that repeats itself is a class or a teacher, unless it could be siblings' family name.
    if len(varied) > 1 or any(map(_are_whole_names, varied.values())):
        values = varied
    if not values:
        return {}
    if len(values) == 1:
        [(index, cells)] = values.items()
        if not sheet.columns[index].heading or count_given_names(" ".join(cells).split()):
            return {index: _order(sheet, index)}
        raise UnclearColumns(
            _("No column has a heading such as “Name”, and we cannot tell whether “%(heading)s” holds names.")
            % {"heading": sheet.columns[index].heading}
        )
    if len(values) == 2 and len(sheet.lines) > 1:
        for given, family in (list(values), list(values)[::-1]):
            if clearly_given_names(values[given], values[family]) and not _are_whole_names(values[given]):
                return {given: Use.GIVEN, family: Use.FAMILY}
    raise UnclearColumns(
        _(
            "No heading says which is the first name and which the family name in “%(text)s”, "
            "or whether these are different children."
        )
        % {"text": ", ".join(cells[0] for cells in values.values())}
    )


def _are_whole_names(cells: list[str]) -> bool:
    families = [split_name(cell).family for cell in cells]
    whole = sum(map(bool, families)) - count_given_names(families)
    return whole > len(cells) / 2 and count_given_names(" ".join(cells).split()) > 0
