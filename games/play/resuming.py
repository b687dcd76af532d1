"""The unfinished games that a player is offered: one of each game, so that no two offers look alike."""

from collections.abc import Iterable

from games.models import Player, Table
from games.play.opening import open_table, options_for, unfinished_tables
from games.storage.transactions import writing


def newest_of_each_game(tables: Iterable[Table]) -> dict[str, Table]:
    """Of tables that come newest first."""
    found: dict[str, Table] = {}
    for table in tables:
        found.setdefault(table.game, table)
    return found


def solo_tables(player: Player) -> dict[str, Table]:
    """By game. One that was dealt before the player was given small cards is passed over."""
    tables = unfinished_tables(player).filter(is_shared=False).defer("state")
    return newest_of_each_game(
        table for table in tables if options_for(table.game, table.options, [player]) == table.options
    )


def resume_or_open(player: Player, slug: str) -> Table:
    with writing():
        # The lock makes a double tap find the table that the first tap opened.
        player = Player.objects.select_for_update().get(pk=player.pk)
        return solo_tables(player).get(slug) or open_table(player, slug)
