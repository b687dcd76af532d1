"""What the tables of Double War and Salute share."""

from typing import Any

from games.engine.fact_games import FactView

STYLES = ("css/facts.css",)
SCRIPT = "js/table/facts.js"


def present(view: FactView[Any], on_the_table: int) -> dict[str, Any]:
    result = view.result
    return {
        "deals_on_the_felt": True,
        "at_stake": view.pot + on_the_table,
        "is_tie": result is not None and len(result.winners) > 1,
        "towers": [round(12 * won / max(*result.standings, 1)) for won in result.standings] if result else [],
    }
