"""Django's sessions in the database, read and written as cheaply as a move is."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.storage.rows import Lookup, update
from games.storage.transactions import writing

_sessions = Lookup(Session, "session_key")


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        stored = _sessions(key) if key.isalnum() else []
        if stored and stored[0].expire_date > timezone.now():
            return self.decode(stored[0].session_data)
        self._session_key = None
        return {}

    def save(self, must_create: bool = False) -> None:
        with writing():
            if must_create or self.session_key is None:
                super().save(must_create)
            elif not update(self.create_model_instance(dict(self.items())), "session_data", "expire_date"):
                raise UpdateError
