"""Tells this process's watcher of a commit at once. Other processes find it in the database."""

import threading

from django.db import transaction

ringing = threading.Event()


def ring() -> None:
    transaction.on_commit(ringing.set)
