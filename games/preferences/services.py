from dataclasses import asdict

from games.models import Player
from games.preferences.choices import Preferences
from games.storage.transactions import writing


def save_look(player: Player, face: str, preferences: Preferences) -> None:
    player.face, player.preferences = face, asdict(preferences)
    with writing():
        player.save(update_fields=["face", "preferences"])
