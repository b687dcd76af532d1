"""Every figure that a report shows, so that the screen, the export and the parent's page agree."""

from classroom.reports.figures.accuracy import ENOUGH, Accuracy
from classroom.reports.figures.activity import (
    RepeatedPattern,
    hint_use,
    hints_by_the_end,
    patterns,
    rule_slips,
    seconds_played,
    wrong_answers,
)
from classroom.reports.figures.recent import (
    Miss,
    Standing,
    class_fact_states,
    fact_states,
    standings,
)
from classroom.reports.figures.scope import Scope, today
from classroom.reports.figures.totals import (
    Period,
    accuracy,
    by_day,
    by_family,
    by_game,
    by_operation,
    by_student,
    by_week,
    weekly_trends,
)

__all__ = [
    "ENOUGH",
    "Accuracy",
    "Miss",
    "Period",
    "RepeatedPattern",
    "Scope",
    "Standing",
    "accuracy",
    "by_day",
    "by_family",
    "by_game",
    "by_operation",
    "by_student",
    "by_week",
    "class_fact_states",
    "fact_states",
    "hint_use",
    "hints_by_the_end",
    "patterns",
    "rule_slips",
    "seconds_played",
    "standings",
    "today",
    "weekly_trends",
    "wrong_answers",
]
