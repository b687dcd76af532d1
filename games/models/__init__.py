from games.models.attempts import Attempt, Question
from games.models.players import Goal, Player, PracticeSettings, Room
from games.models.tables import Move, Seat, Table

__all__ = ["Attempt", "Goal", "Move", "Player", "PracticeSettings", "Question", "Room", "Seat", "Table"]
