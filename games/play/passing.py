"""Tables whose people pass one device round."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import QuerySet

from games.catalogue import CATALOGUE
from games.catalogue.faces import FACES
from games.engine import GAMES
from games.models import Player, Seat, Table
from games.play import seating
from games.play.loading import LoadedTable, lock_rows
from games.play.opening import unfinished_tables
from games.storage.transactions import writing
from games.visitors.limits import check_new_table

FEWEST_PEOPLE, MOST_PEOPLE = 2, 4


def can_be_passed(
    slug: str, options: Mapping[str, Any], children: Sequence[Player], visitors: int = 0
) -> bool:
    if slug not in GAMES or GAMES[slug].is_race:
        return False
    most = min(MOST_PEOPLE, seating.seat_counts(slug, options, children)[-1])
    return FEWEST_PEOPLE <= len(children) + visitors <= most


def table_of(children: Sequence[Player], among: QuerySet[Table], visitors: int = 0) -> Table | None:
    """The first of these tables at which just this company sits."""
    for table in among.filter(on_one_device=True).defer("state").prefetch_related("seats__player"):
        people = seating.people_at(list(table.seats.all()))
        if {each for each in people if not each.is_guest} == set(children) and len(people) == len(
            children
        ) + visitors:
            return table
    return None


def resume_or_open(
    children: Sequence[Player], visitors: int, slug: str, options: Mapping[str, Any], bots: int
) -> Table:
    with writing():
        # The lock makes a double tap find the table that the first tap opened.
        host = Player.objects.select_for_update().get(pk=children[0].pk)
        if table := table_of(children, unfinished_tables(host).filter(game=slug, gathering=None), visitors):
            return table
        check_new_table(host)
        free_faces = [face for face in reversed(FACES) if face not in {child.face for child in children}]
        guests = [Player.objects.create(is_guest=True, face=face) for face in free_faces[:visitors]]
        return open_table([*children, *guests], slug, options, len(children) + visitors + bots)


def open_table(
    people: Sequence[Player], slug: str, options: Mapping[str, Any], seats: int, **fields: Any
) -> Table:
    for player in people:
        seating.step_away(player)
    return seating.open_shared_table(people, slug, options=options, seats=seats, on_one_device=True, **fields)


def play_again(table_id: int) -> Table:
    with writing():
        last, seats = lock_rows(table_id)
        if table := Table.objects.filter(follows=last).first():
            return table
        people = seating.people_at(seats)
        check_new_table(people[0])
        gathering = seating.gathering_under_way(last)
        return open_table(people, last.game, last.options, len(seats), follows=last, gathering=gathering)


def next_holder(loaded: LoadedTable, seat: Seat) -> Seat:
    """Whom the device is for, now that `seat` has it."""
    is_passed = loaded.table.on_one_device and loaded.table.status == Table.Status.PLAYING
    return loaded.seats[loaded.match.next_to_act(seat.number)] if is_passed else seat


def has_a_cover(table: Table) -> bool:
    return (
        table.on_one_device and table.status == Table.Status.PLAYING and not CATALOGUE[table.game].is_face_up
    )


def was_just_passed(loaded: LoadedTable, seat: Seat) -> bool:
    """With no cover to tap, the clock on a child's first sum runs while the device is on its way to her."""
    if not loaded.table.on_one_device or has_a_cover(loaded.table):
        return False
    last = seat.acted_at
    return last is None or any(each.acted_at and each.acted_at > last for each in loaded.seats)
