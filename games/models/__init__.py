from games.models.players import Gathering, Goal, Player, PracticeSettings, Room
from games.models.tables import Move, Seat, Table
from games.models.tries import Question, Try

__all__ = [
    "Gathering",
    "Goal",
    "Move",
    "Player",
    "PracticeSettings",
    "Question",
    "Room",
    "Seat",
    "Table",
    "Try",
]
