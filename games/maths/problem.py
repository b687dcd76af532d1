"""One type for what a child is asked, from the table to the stored try and the report."""

from dataclasses import dataclass

from games.engine.rules import Kind
from games.maths.families import SUBTRACTION_OF, Family, family

LARGEST_IN_A_FACT = 10


@dataclass(frozen=True, slots=True)
class Problem:
    """Some numbers that add up, and which of them is unknown: their total, or else the last addend."""

    addends: tuple[int, ...]
    kind: Kind = Kind.TOTAL

    def __str__(self) -> str:
        """Such as "8 + 7" or "6 + ? = 13"."""
        return self._addends_with("?") if self.kind is Kind.TOTAL else self.answered("?")

    def answered(self, answer: object) -> str:
        """The whole equation, with this in the unknown's place."""
        return f"{self._addends_with(answer)} = {answer if self.kind is Kind.TOTAL else self.total}"

    def _addends_with(self, answer: object) -> str:
        last = self.addends[-1] if self.kind is Kind.TOTAL else answer
        return " + ".join(f"{each}" for each in (*self.addends[:-1], last))

    @property
    def solved(self) -> str:
        return self.answered(self.answer)

    @property
    def total(self) -> int:
        return sum(self.addends)

    @property
    def answer(self) -> int:
        return self.total if self.kind is Kind.TOTAL else self.addends[-1]

    @property
    def family(self) -> Family | None:
        """None for three numbers or more."""
        if len(self.addends) != 2:
            return None
        added = family(*self.addends)
        return added if self.kind is Kind.TOTAL else SUBTRACTION_OF[added]

    @property
    def fact(self) -> str:
        """What it is evidence on, if any: "7+8" for 8 + 7, and "15-8" for 8 + ? = 15."""
        if len(self.addends) != 2 or max(self.addends) > LARGEST_IN_A_FACT:
            return ""
        if self.kind is Kind.TOTAL:
            return f"{min(self.addends)}+{max(self.addends)}"
        return f"{self.total}-{self.addends[0]}"

    @property
    def usual(self) -> "Problem":
        """As reports write it: a fact's smaller number first, and otherwise the largest."""
        if self.kind is not Kind.TOTAL:
            return self
        return Problem(tuple(sorted(self.addends, reverse=not self.fact)))


NUMBERS = range(LARGEST_IN_A_FACT + 1)
ADDITION_FACTS = {each.fact: each for each in (Problem((a, b)) for a in NUMBERS for b in NUMBERS[a:])}
FACTS = ADDITION_FACTS | {
    each.fact: each for each in (Problem((a, b), Kind.MISSING_ADDEND) for a in NUMBERS for b in NUMBERS)
}
