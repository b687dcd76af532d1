"""A game in progress with its bots and its adding. Pure: the site and the simulations both drive it."""

from games.match.match import Chair, Match, Progress, Refusal, Refused
from games.match.work import Hints, Kind, Person, Question, Work

__all__ = ["Chair", "Hints", "Kind", "Match", "Person", "Progress", "Question", "Refusal", "Refused", "Work"]
