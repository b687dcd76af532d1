from games.models.attempts import Attempt, Question
from games.models.players import Gathering, Goal, Player, PracticeSettings, Room
from games.models.tables import Move, Seat, Table

__all__ = [
    "Attempt",
    "Gathering",
    "Goal",
    "Move",
    "Player",
    "PracticeSettings",
    "Question",
    "Room",
    "Seat",
    "Table",
]
