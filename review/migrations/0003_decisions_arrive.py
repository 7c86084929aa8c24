"""Takes up the tables that similarity's 0004 hands over, and gives decisions the fields that they are ordered by."""

from django.db import migrations, models
from django.db.models import CASCADE, SET_NULL
from django.utils import timezone

LABELS = [
    ("duplicate", "Duplicate"),
    ("redundant", "Redundant"),
    ("repeat", "Intentional repeat"),
    ("related", "Related"),
    ("distinct", "Distinct"),
    ("unsure", "Unsure"),
]
DIRECTIONS = [("", "Equivalent"), ("a", "A adds nothing to B"), ("b", "B adds nothing to A")]


def _id() -> tuple[str, models.Field]:
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


ARRIVALS = [
    migrations.CreateModel(
        "Consensus",
        [
            _id(),
            ("corpus", models.ForeignKey("corpus.corpus", CASCADE, related_name="+")),
            ("a", models.ForeignKey("corpus.exercise", CASCADE, related_name="+", db_index=False)),
            ("b", models.ForeignKey("corpus.exercise", CASCADE, related_name="+")),
            ("digest_a", models.CharField(max_length=24)),
            ("digest_b", models.CharField(max_length=24)),
            ("label", models.CharField(max_length=10, choices=LABELS)),
        ],
    ),
    migrations.CreateModel(
        "Kept",
        [
            _id(),
            ("corpus", models.ForeignKey("corpus.corpus", CASCADE, related_name="+")),
            ("exercise", models.ForeignKey("corpus.exercise", CASCADE, related_name="+")),
            ("digest", models.CharField(max_length=24)),
            ("group", models.PositiveBigIntegerField()),
            ("size", models.PositiveIntegerField()),
            ("last_ruling", models.PositiveBigIntegerField()),
            ("withdrawn", models.BooleanField(default=False)),
        ],
    ),
    migrations.CreateModel(
        "Evidence",
        [
            _id(),
            ("corpus", models.ForeignKey("corpus.corpus", CASCADE, related_name="evidence")),
            ("threshold", models.FloatField()),
            ("target", models.FloatField(help_text="The precision that was asked for.")),
            ("profile_number", models.PositiveIntegerField()),
            ("judged", models.PositiveIntegerField()),
            ("drawn", models.PositiveIntegerField()),
            ("precision", models.JSONField()),
            ("recall", models.JSONField()),
            ("pairs", models.JSONField()),
            ("stands", models.BooleanField(default=True)),
            ("overruled", models.BooleanField(default=False)),
            ("held", models.ForeignKey("similarity.profile", SET_NULL, null=True, related_name="+")),
            ("held_breaks", models.JSONField(default=list)),
            ("created", models.DateTimeField(default=timezone.now)),
        ],
    ),
    migrations.CreateModel(
        "Ranking",
        [
            (
                "corpus",
                models.OneToOneField(
                    "corpus.corpus", CASCADE, primary_key=True, related_name="ranking", serialize=False
                ),
            ),
            ("model", models.TextField()),
            ("verdicts", models.PositiveIntegerField(default=0)),
            ("updated", models.DateTimeField(auto_now=True)),
        ],
    ),
]


class Migration(migrations.Migration):
    dependencies = [("review", "0002_deletion"), ("similarity", "0004_decisions_leave")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=ARRIVALS),
        migrations.AddField("Consensus", "direction", models.CharField(max_length=1, choices=DIRECTIONS, blank=True)),
        migrations.AddField("Consensus", "decided", models.DateTimeField(default=timezone.now)),
        migrations.AddConstraint(
            "Consensus",
            models.UniqueConstraint(fields=("a", "b", "digest_a", "digest_b"), name="one_consensus_per_texts"),
        ),
        migrations.AddField("Kept", "created", models.DateTimeField(default=timezone.now)),
        migrations.RemoveField("Kept", "last_ruling"),
        migrations.AddField(
            "Action", "original", models.ForeignKey("review.action", CASCADE, null=True, related_name="+")
        ),
        migrations.AddField("Action", "is_undoing", models.BooleanField(default=False)),
        migrations.AddField(
            "Verdict", "confirms", models.ForeignKey("review.verdict", CASCADE, null=True, related_name="confirmations")
        ),
        migrations.RemoveField("Verdict", "signals"),
        migrations.RemoveField("Rescoring", "signals"),
        migrations.RenameModel("Turn", "Assignment"),
        migrations.AlterField(
            "Assignment",
            "corpus",
            models.ForeignKey("corpus.corpus", CASCADE, related_name="assignments", db_index=False),
        ),
        migrations.RenameModel("Upheld", "AcceptedContradiction"),
        migrations.AlterField(
            "AcceptedContradiction",
            "corpus",
            models.ForeignKey("corpus.corpus", CASCADE, related_name="accepted_contradictions"),
        ),
    ]
