"""The geometry of Thirteen's pyramid, and a search for a way to clear it.

Cards are named by their place in the pack: the pyramid comes first, row by row from the apex, and
the stock after it. Positions are small, so a game can keep them all for undo and a search is quick.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

TIMES_THROUGH = 3

Step = tuple[int, ...]
"""The places of the cards to remove; empty to turn a card."""
TURN: Step = ()


class Position(NamedTuple):
    gone: int = 0
    """One bit for each place whose card has been removed."""
    turned: int = 0
    """How far into the stock this time through has reached."""
    time_through: int = 1


def row_places(row: int) -> range:
    return range(row * (row + 1) // 2, (row + 1) * (row + 2) // 2)


@lru_cache(maxsize=2048)
def _uncovered(rows: int, gone: int) -> tuple[int, ...]:
    """Lowest row first, as those cards block the most. Seven rows can stand in 1,430 shapes."""
    return tuple(
        place
        for row in reversed(range(rows))
        for place in row_places(row)
        if not gone >> place & 1 and (row == rows - 1 or gone >> (place + row + 1) & 0b11 == 0b11)
    )


@dataclass(frozen=True, slots=True)
class Pyramid:
    values: tuple[int, ...]
    rows: int
    target: int

    @property
    def size(self) -> int:
        return self.rows * (self.rows + 1) // 2

    def cleared(self, position: Position) -> bool:
        """The apex is the last card to go."""
        return bool(position.gone & 1)

    def uncovered(self, position: Position) -> tuple[int, ...]:
        return _uncovered(self.rows, position.gone & ((1 << self.size) - 1))

    def waste(self, position: Position) -> list[int]:
        """Top card last."""
        return _remaining(position, range(self.size, self.size + position.turned))

    def stock(self, position: Position) -> list[int]:
        return _remaining(position, range(self.size + position.turned, len(self.values)))

    def free(self, position: Position) -> tuple[int, ...]:
        return (*self.uncovered(position), *self.waste(position)[-1:])

    def removals(self, places: tuple[int, ...]) -> list[Step]:
        """The kings and then the pairs among these cards."""
        values, target = self.values, self.target
        kings: list[Step] = [(place,) for place in places if values[place] == target]
        return kings + [
            pair for pair in combinations(places, 2) if values[pair[0]] + values[pair[1]] == target
        ]

    def can_turn(self, position: Position) -> bool:
        return bool(self.stock(position) or (position.time_through < TIMES_THROUGH and self.waste(position)))

    def stuck(self, position: Position) -> bool:
        """Whether nothing can be removed now, nor after any amount of turning."""
        waste = self.waste(position)
        to_come = self.stock(position) + (waste if position.time_through < TIMES_THROUGH else [])
        uncovered = self.uncovered(position)
        later = (self.removals((*uncovered, place)) for place in to_come)
        return not self.removals(self.free(position)) and not any(later)

    def after(self, position: Position, step: Step) -> Position:
        gone, turned, time_through = position
        if step != TURN:
            return Position(gone | sum(1 << place for place in step), turned, time_through)
        if stock := self.stock(position):
            return Position(gone, stock[0] - self.size + 1, time_through)
        return self.after(Position(gone, 0, time_through + 1), TURN)

    def solve(self, start: Position, patience: int) -> list[Step] | None:
        """A way to clear the pyramid, trying the obvious first; None if so many positions show none."""
        tried: set[Position] = set()

        def search(position: Position) -> list[Step] | None:
            if self.cleared(position):
                return []
            if position in tried or len(tried) >= patience:
                return None
            tried.add(position)
            for step in self._worth_trying(position):
                if (rest := search(self.after(position, step))) is not None:
                    return [step, *rest]
            return None

        return search(start)

    def _worth_trying(self, position: Position) -> Iterator[Step]:
        removals = self.removals(self.free(position))
        if removals and len(removals[0]) == 1:
            # Taking a king never spoils a game.
            yield removals[0]
            return
        yield from removals
        if self.can_turn(position):
            yield TURN


def _remaining(position: Position, places: range) -> list[int]:
    gone = position.gone
    return [place for place in places if not gone >> place & 1]
