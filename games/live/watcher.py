"""The one thread that finds what has changed for this process's streams.

It learns everything from the database, so a move made on any node reaches a stream on any other.
"""

import logging
import threading
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from django.db import DatabaseError, close_old_connections, connection
from django.utils import timezone, translation

from games.live.listener import Listener, News
from games.live.presence import HEARTBEAT, note_connected, room_news, signed_in_until, stored_sessions
from games.live.screens import screen_for
from games.models import Table
from games.play import rooms, service
from games.play.changes import something_changed, take_changed_tables
from games.play.loading import LoadedTable, load
from games.play.stepping_back import NODES_MAY_DIFFER
from games.storage.rows import listed, select_many
from games.visitors.session_store import SessionStore
from games.visitors.sign_in import player_in

TABLES_EVERY = 0.05
PLAYERS_EVERY = 0.5
AFTER_A_FAULT = 1.0
STREAMS_A_PLAYER = 3

logger = logging.getLogger(__name__)


class Watcher:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._streams: dict[int, list[Listener]] = {}
        """By player, oldest first."""
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        # Writes wait for locks and for the disk, so they have a thread of their own.
        self._writer = ThreadPoolExecutor(1, "ticker")
        self._ticks: dict[int, Future[None]] = {}
        self._watched: dict[int, list[Listener]] = {}
        """By table, as of the last roll call."""
        self._has_newcomers = False
        self._tables_due = self._players_due = self._heartbeat_due = 0.0

    def add(self, listener: Listener) -> None:
        with self._lock:
            streams = self._streams.setdefault(listener.player_id, [])
            streams.append(listener)
            self._has_newcomers = True
            if len(streams) > STREAMS_A_PLAYER:
                streams.pop(0).tell(News.CROWDED, "")
            if self._thread.ident is None:
                self._thread.start()
        something_changed.set()

    def remove(self, listener: Listener) -> None:
        with self._lock:
            if others := [each for each in self._streams.pop(listener.player_id, []) if each is not listener]:
                self._streams[listener.player_id] = others

    def note_reply(self, player_id: int, table: Table, html: str) -> None:
        """Saves rendering again, for a player's own streams, the screen that their move has just made."""
        for listener in self._streams.get(player_id, ()):
            if listener.table_id == table.pk and listener.language == translation.get_language():
                listener.reply = table.version, html

    def _run(self) -> None:
        while True:
            something_changed.wait(max(0, self._tables_due - time.monotonic()) if self._streams else None)
            if not _safely(self._look):
                time.sleep(AFTER_A_FAULT)

    def _look(self) -> None:
        changed, now = take_changed_tables(), time.monotonic()
        if now < self._tables_due:
            self._check_tables(changed & self._watched.keys())
            return
        self._tables_due = now + TABLES_EVERY
        if self._has_newcomers or now >= self._players_due:
            self._call_the_roll(now)
        self._check_tables(self._watched)

    def _call_the_roll(self, now: float) -> None:
        with self._lock:
            listeners = [each for streams in self._streams.values() for each in streams]
            self._has_newcomers = False
        if listeners and now >= self._heartbeat_due:
            self._heartbeat_due = now + HEARTBEAT.total_seconds()
            self._writer.submit(_safely, partial(note_connected, listeners))
            self._writer.submit(_safely, rooms.tidy_if_due)
        if is_everyones_turn := now >= self._players_due:
            self._players_due = now + PLAYERS_EVERY
        to_check = [each for each in listeners if is_everyones_turn or each.paused is None]
        ended = self._check_players(to_check) if to_check else set()
        self._watched = {}
        for each in listeners:
            if each.table_id and (each.follows_table or each.version is None) and each not in ended:
                self._watched.setdefault(each.table_id, []).append(each)

    def _check_players(self, listeners: list[Listener]) -> set[Listener]:
        """Returns those whose sign-in has ended."""
        rooms = room_news({each.player_id for each in listeners})
        keys, ended = stored_sessions({each.session_key for each in listeners}), set()
        for listener in listeners:
            version, paused, called = rooms.get(listener.player_id, (None, False, False))
            if version != listener.sign_in_version or listener.session_key not in keys or _is_idle(listener):
                ended.add(listener)
                self._end(listener, News.SIGNED_OUT)
                continue
            if paused != listener.paused:
                listener.version = None
            listener.hear_of_room(paused=paused, called=called)
        return ended

    def _check_tables(self, table_ids: Collection[int]) -> None:
        self._ticks = {table_id: tick for table_id, tick in self._ticks.items() if not tick.done()}
        for table_id, version, is_due in _versions(table_ids):
            if is_due and table_id not in self._ticks:
                self._ticks[table_id] = self._writer.submit(_tick, table_id)
            if behind := [each for each in self._watched[table_id] if each.is_behind(version)]:
                self._show(table_id, version, behind)

    def _show(self, table_id: int, version: int, listeners: list[Listener]) -> None:
        try:
            loaded = load(table_id)
            # Whoever moved has the screen already, in the reply, so the others come first.
            movers = [seat.player_id for seat in loaded.seats if seat.acted_at == loaded.table.updated_at]
            for listener in sorted(listeners, key=lambda each: each.player_id in movers):
                listener.show(listener.take_reply(loaded.table.version) or _render(loaded, listener))
                if loaded.seat_of(listener.player_id) is None:
                    # The page stays in the room, to hear where its player is to sit next.
                    listener.table_id = None
            version = loaded.table.version
        except DatabaseError:
            raise
        except Exception:
            # One table that cannot be shown must not hold up the rest.
            logger.exception("Table %d could not be shown", table_id)
        for listener in listeners:
            listener.version = version

    def _end(self, listener: Listener, news: News) -> None:
        self.remove(listener)
        listener.tell(news, "")


def _render(loaded: LoadedTable, listener: Listener) -> str:
    with translation.override(listener.language):
        return screen_for(loaded, listener.player_id, site=listener.site)


def _versions(table_ids: Collection[int]) -> list[Sequence[Any]]:
    """Each table's id, its version, and whether it has something due."""
    if not table_ids:
        return []
    now = timezone.now()
    return select_many(
        "t.id, t.version,"
        " t.due_at IS NOT NULL AND (t.due_at <= %s OR t.updated_at > %s) AND r.paused IS NOT TRUE",
        f"games_table t LEFT JOIN games_room r ON r.id = t.room_id WHERE t.id IN {listed(table_ids)}",
        [connection.ops.adapt_datetimefield_value(each) for each in (now, now + NODES_MAY_DIFFER)],
    )


def _is_idle(listener: Listener) -> bool:
    if time.time() < listener.signed_in_until:
        return False
    session = SessionStore(listener.session_key)
    if player := player_in(session):
        listener.signed_in_until = signed_in_until(session, player)
    return player is None


def _tick(table_id: int) -> None:
    if not _safely(partial(service.tick, table_id)):
        time.sleep(AFTER_A_FAULT)


def _safely(work: Callable[[], None]) -> bool:
    """Outlives a database that is restarting: a broken connection is dropped for the next try."""
    try:
        work()
    except Exception:
        logger.exception("Live updates failed, and will be tried again")
        close_old_connections()
        return False
    return True


WATCHER = Watcher()
