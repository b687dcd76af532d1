from games.models.players import Gathering, Goal, Pause, Player, PracticeSettings, Room
from games.models.tables import Move, Seat, Table
from games.models.tries import Question, Try

__all__ = [
    "Gathering",
    "Goal",
    "Move",
    "Pause",
    "Player",
    "PracticeSettings",
    "Question",
    "Room",
    "Seat",
    "Table",
    "Try",
]
