"""Games whose adding is in the play itself: choose a card, then find its partner."""

from abc import ABC, abstractmethod
from typing import Generic

from games.engine.cards import Cards
from games.engine.rules import OptionsT, ViewT

PAIR = "pair"
"""The action of a move that names two cards, the one chosen first leading."""


class PairGame(ABC, Generic[OptionsT, ViewT]):
    """Mixed into a game's rules, which then also answer `pair_tried`."""

    @abstractmethod
    def pair_total(self, options: OptionsT) -> int:
        """What two cards must add to."""

    @abstractmethod
    def pairable(self, view: ViewT) -> Cards:
        """The cards that may be tried as half of a pair, whether or not a partner is there."""
