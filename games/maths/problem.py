"""One type for what a child is asked, from the table to the stored try and the report."""

from dataclasses import dataclass
from functools import cached_property

from games.engine.rules import Kind
from games.maths.families import SUBTRACTION_OF, Family, Operation, family

LARGEST_IN_A_FACT = 10


@dataclass(frozen=True)
class Problem:
    """Some numbers that add up, and which of them is unknown: their total, or else the last addend."""

    addends: tuple[int, ...]
    kind: Kind = Kind.TOTAL

    def __str__(self) -> str:
        """Such as "8 + 7", "15 - 8" or "6 + ? = 13"."""
        return self.answered("?").removesuffix(" = ?")

    def answered(self, answer: object) -> str:
        """The whole equation, with this in the unknown's place."""
        known = " + ".join(map(str, self.addends[:-1]))
        if self.kind is Kind.TOTAL:
            return f"{' + '.join(map(str, self.addends))} = {answer}"
        if self.kind is Kind.DIFFERENCE:
            return f"{self.total} − {known} = {answer}"
        return f"{known} + {answer} = {self.total}"

    @cached_property
    def operation(self) -> Operation:
        return Operation.ADDITION if self.kind is Kind.TOTAL else Operation.SUBTRACTION

    @property
    def solved(self) -> str:
        return self.answered(self.answer)

    @property
    def total(self) -> int:
        return sum(self.addends)

    @property
    def answer(self) -> int:
        return self.total if self.kind is Kind.TOTAL else self.addends[-1]

    @cached_property
    def family(self) -> Family | None:
        """None for three numbers or more."""
        if len(self.addends) != 2:
            return None
        return family(*self.addends) if self.kind is Kind.TOTAL else SUBTRACTION_OF[family(*self.addends)]

    @cached_property
    def key(self) -> str:
        """The same however two numbers are asked: "7+8" for 8 + 7, and "15-8" for 8 + ? = 15 or 15 - 8."""
        if len(self.addends) != 2:
            return ""
        if self.kind is Kind.TOTAL:
            return f"{min(self.addends)}+{max(self.addends)}"
        return f"{self.total}-{self.addends[0]}"

    @cached_property
    def fact(self) -> str:
        """Its key, if it is one of the facts, and otherwise blank."""
        return self.key if max(self.addends) <= LARGEST_IN_A_FACT else ""

    @property
    def usual(self) -> "Problem":
        """As reports write it: a fact's smaller number first, and otherwise the largest."""
        if self.kind is not Kind.TOTAL:
            return self
        return Problem(tuple(sorted(self.addends, reverse=not self.fact)))


NUMBERS = range(LARGEST_IN_A_FACT + 1)
_ADDED = [Problem((a, b)) for a in NUMBERS for b in NUMBERS[a:]]
_SUBTRACTED = [Problem((a, b), Kind.DIFFERENCE) for a in NUMBERS for b in NUMBERS]
FACTS = {problem.fact: problem for problem in (*_ADDED, *_SUBTRACTED)}
FACTS_OF = {
    operation: tuple(fact for fact, problem in FACTS.items() if problem.operation is operation)
    for operation in Operation
}
