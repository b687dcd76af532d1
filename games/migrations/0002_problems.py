"""Tries say what they count as, Thirteen's become evidence on subtraction, and work in hand takes its new shape."""

import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

SUBTRACTION_OF = {
    "zero": "all-or-nothing",
    "ten-more": "big-differences",
    "tens-and-ones": "big-differences",
    "crossing-a-ten": "big-differences",
    "doubles": "halves",
    "pairs-to-ten": "from-ten",
    "plus-ten": "teens-and-ten",
    "count-on": "count-up-or-back",
    "near-doubles": "near-halves",
    "making-ten": "through-ten",
    "small-sums": "small-differences",
}
FILTERED_ON = ["kind", "counts_as", "is_rule_slip", "game", "goal"]
BATCH = 500


def judge_tries(apps: Any, schema_editor: Any) -> None:
    tries = apps.get_model("games", "Try").objects
    sums = tries.filter(try_number=1).exclude(kind="pick-cards")
    sums.filter(hint_rung__gt=0).update(counts_as="hinted")
    sums.filter(hint_rung=0, is_rule_slip=True).update(counts_as="slip")
    sums.filter(hint_rung=0, is_rule_slip=False).update(counts_as="evidence")
    missing = tries.filter(kind="missing-addend")
    for added, subtracted in SUBTRACTION_OF.items():
        missing.filter(family=added).update(family=subtracted)
    for addends in list(missing.exclude(fact="").values_list("addends", flat=True).distinct()):
        missing.filter(addends=addends).update(fact=f"{sum(addends)}-{addends[0]}")


def reshape_work(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects
    ids = list(seats.exclude(work="").values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        batch = list(seats.filter(pk__in=ids[start : start + BATCH]).select_related("table"))
        for seat in batch:
            pairings = json.loads(seat.table.state or "{}").get("pairings", {})
            seat.work = json.dumps(_work(json.loads(seat.work), pairings.get(str(seat.number), {})))
        seats.bulk_update(batch, ["work"])
    tables = apps.get_model("games", "Table").objects
    for pk in list(tables.filter(game="thirteen").exclude(state="").values_list("pk", flat=True)):
        progress = json.loads(tables.get(pk=pk).state)
        progress.pop("pairings", None)
        tables.filter(pk=pk).update(state=json.dumps(progress))


def _work(old: Any, pairing: Any) -> Any:
    sums, just_added = old["sums"], old["just_added"]
    unsolved = {card: _question(each) for card, each in pairing.get("unsolved", {}).items()}
    return {
        **{name: old[name] for name in ("requests", "heard", "goal_round")},
        **{name: sums[name] for name in ("round", "took_part", "finished", "ready")},
        "stamp": old["step"],
        "just_added": {"addends": just_added} if just_added else None,
        "pairing": pairing | {"unsolved": unsolved},
        "adding": {
            "chains": sums["tasks"],
            "question": sums["question"] and _question(sums["question"]),
            "answered": [
                {"addends": sorted(each, reverse=len(each) != 2 or max(each) > 10)}
                for each in sums["answered"]
            ],
            "totals_given": sums["totals_given"],
            "showdown_sums": sums["showdown_sums"],
        },
    }


def _question(old: Any) -> Any:
    kind = old.pop("kind")
    problem = {"addends": old.pop("addends"), "kind": "total" if kind == "pick-cards" else kind}
    return old | {"problem": problem, "picks_cards": kind == "pick-cards"}


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AlterModelTable("attempt", "games_attempt"),
        migrations.RenameModel("Attempt", "Try"),
        migrations.RemoveIndex("try", "attempts_for_totals"),
        migrations.RemoveIndex("try", "attempts_by_family"),
        migrations.RemoveIndex("try", "attempts_by_fact"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "try",
                    "question",
                    models.ForeignKey(
                        "games.question", django.db.models.deletion.CASCADE, related_name="tries"
                    ),
                ),
                migrations.AlterField(
                    "try",
                    "player",
                    models.ForeignKey(
                        "games.player",
                        django.db.models.deletion.CASCADE,
                        related_name="tries",
                        db_index=False,
                    ),
                ),
                migrations.AlterField(
                    "try",
                    "goal",
                    models.ForeignKey(
                        "games.goal",
                        django.db.models.deletion.SET_NULL,
                        related_name="tries",
                        null=True,
                        blank=True,
                    ),
                ),
            ]
        ),
        migrations.AlterField(
            "question",
            "table",
            models.ForeignKey(
                "games.table",
                django.db.models.deletion.CASCADE,
                related_name="questions",
                null=True,
                blank=True,
                db_index=False,
            ),
        ),
        migrations.AddField(
            "try", "counts_as", models.CharField(max_length=8, default="nothing"), preserve_default=False
        ),
        migrations.AddIndex(
            "try",
            models.Index(
                fields=["player", "try_number", "created_at", "is_right", *FILTERED_ON],
                name="attempts_for_totals",
            ),
        ),
        migrations.AddIndex(
            "try",
            models.Index(
                fields=["player", "try_number", "family", "created_at", "id", *FILTERED_ON],
                name="attempts_by_family",
            ),
        ),
        migrations.AddIndex(
            "try",
            models.Index(
                fields=["player", "try_number", "fact", "created_at", "id", *FILTERED_ON],
                name="attempts_by_fact",
            ),
        ),
        migrations.RunPython(judge_tries),
        migrations.RunPython(reshape_work),
    ]
