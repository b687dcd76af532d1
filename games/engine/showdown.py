"""Games whose rounds can be settled from the hands alone, so that their rules can score a real pack."""

from abc import abstractmethod
from typing import ClassVar

from games.engine.cards import Cards
from games.engine.rules import OptionsT, Rules, Score, StateT, Tally, ViewT

Scores = tuple[Score | None, ...]
"""By seat, with None for one that sits the round out."""


class ShowdownGame(Rules[OptionsT, StateT, ViewT]):
    knock_counts: ClassVar[bool] = False
    """Whether it matters to the result who knocked."""
    reshuffles: ClassVar[bool] = True
    """Whether every round is dealt from the whole pack."""

    @abstractmethod
    def cards_to_show(self, state: StateT) -> tuple[int, ...]:
        """How many each seat has in a round that has just been dealt; 0 for one that sits it out."""

    @abstractmethod
    def tally_of(self, options: OptionsT, seat: int, hand: Cards) -> Tally | None:
        """What there is to add in a whole hand, if anything."""

    @abstractmethod
    def settle(self, state: StateT, scores: Scores, knocker: int | None = None) -> StateT:
        """The round with its result. It goes by these scores, whatever cards the state holds."""
