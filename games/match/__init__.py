"""A game in progress with its bots and its tutors. Pure: the site and the simulations both drive it."""

from games.match.match import Chair, Match, Progress
from games.match.refusals import Refusal, Refused
from games.match.work import Person, Work

__all__ = ["Chair", "Match", "Person", "Progress", "Refusal", "Refused", "Work"]
