"""Accuracy, and what is said in its place when a percentage would mislead."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

ENOUGH = 10
"""The fewest unaided first tries that earn a percentage."""


@dataclass(frozen=True, slots=True)
class Accuracy:
    right: int = 0
    count: int = 0
    """First tries without a hint, rule slips left out."""
    hinted: int = 0
    """Sums whose first try came after a hint."""
    slips: int = 0
    """First tries without a hint that were right adding of the wrong numbers."""

    @classmethod
    def pooled(cls, parts: Iterable["Accuracy"]) -> "Accuracy":
        return sum(parts, cls())

    def __add__(self, other: "Accuracy") -> "Accuracy":
        return Accuracy(
            self.right + other.right,
            self.count + other.count,
            self.hinted + other.hinted,
            self.slips + other.slips,
        )

    @property
    def sums(self) -> int:
        return self.count + self.hinted + self.slips

    @property
    def percent(self) -> int | None:
        """Rounded half up, but 100 only when all were right and 0 only when none was."""
        if self.count < ENOUGH:
            return None
        rounded = (200 * self.right + self.count) // (2 * self.count)
        return min(max(rounded, 1), 99) if 0 < self.right < self.count else rounded

    @property
    def has_percent(self) -> bool:
        """For templates, where 0 would pass for nothing."""
        return self.percent is not None

    @property
    def wording(self) -> str:
        if self.has_percent:
            return _("%(percent)d%%") % {"percent": self.percent}
        if not self.sums:
            return _("not started")
        return _("all with help") if self.hinted == self.sums else _("too few to say")

    @property
    def tally(self) -> str:
        return _("%(right)d of %(count)d") % {"right": self.right, "count": self.count}

    def __str__(self) -> str:
        return f"{self.wording} ({self.tally})" if self.count else self.wording
