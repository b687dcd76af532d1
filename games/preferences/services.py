from dataclasses import asdict

from games.models import Player
from games.play.seating import change_face
from games.preferences.choices import Preferences
from games.storage.transactions import writing


def save_look(player: Player, face: str, preferences: Preferences) -> None:
    player.preferences = asdict(preferences)
    with writing():
        if face != player.face:
            change_face(player, face)
        player.save(update_fields=["preferences"])
