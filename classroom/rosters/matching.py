"""Finds which listed names belong to children who are already in a group."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from classroom.models import Student
from classroom.rosters.fingerprints import Fingerprint, is_shortened, spelling
from classroom.rosters.names import Name


@dataclass(frozen=True)
class Match:
    student: Student
    is_certain: bool
    """False if another child in the group fits the name just as well."""


@dataclass
class Listed:
    name: Name

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint.of(self.name)


class Known:
    """A child in the group, under both their present name and the one that they were listed with."""

    def __init__(self, student: Student) -> None:
        self.student = student
        self.listed = Fingerprint.from_key(student.roster_key)
        self.shown = Fingerprint.of(Name(student.given_name, student.family_start))
        self.start = spelling(student.family_start)

    def fit(self, row: Listed) -> tuple[int, int, bool] | None:
        """How well a listed name fits this child: the greater the better."""
        theirs, family = row.fingerprint, spelling(row.name.family)
        same_accents = row.name.given == self.student.given_name
        if theirs.whole == self.listed.whole:
            return 3, 0, same_accents
        if theirs.given not in (self.listed.given, self.shown.given):
            return None
        if theirs.family and self.listed.family:
            return (2, 0, same_accents) if theirs.family == self.listed.family else None
        if family and self.start:
            agree = family.startswith(self.start) or (
                is_shortened(row.name.family) and self.start.startswith(family)
            )
            return (1, min(len(self.start), len(family)), same_accents) if agree else None
        return 0, int(family == self.start), same_accents

    def resembles(self, theirs: Fingerprint) -> bool:
        same_family = bool(theirs.family) and theirs.family == self.listed.family
        return same_family or theirs.given in (self.listed.given, self.shown.given)


def match(names: Mapping[int, Name], students: Sequence[Student]) -> dict[int, Match]:
    """Pairs names with children one to one: the best fits first, then in the order that both were listed."""
    known = [Known(student) for student in sorted(students, key=lambda student: student.pk)]
    fits: dict[tuple[int, int, bool], dict[int, list[Student]]] = defaultdict(lambda: defaultdict(list))
    for index, name in names.items():
        row = Listed(name)
        for child in known:
            if fit := child.fit(row):
                fits[fit][index].append(child.student)
    matches: dict[int, Match] = {}
    for fit in sorted(fits, reverse=True):
        taken = {found.student.pk for found in matches.values()}
        rivals = {index: [s for s in those if s.pk not in taken] for index, those in fits[fit].items()}
        for index, those in rivals.items():
            student = next((student for student in those if student.pk not in taken), None)
            if student and index not in matches:
                matches[index] = Match(student, is_certain=len(those) == 1 or fit[0] == 3)
                taken.add(student.pk)
    return matches
