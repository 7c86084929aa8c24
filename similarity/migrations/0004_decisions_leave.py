"""The tables of what people decided go to `review`, whose 0003 takes them up. A pair's state is no longer stored."""

import django.db.models.deletion
from django.db import migrations, models

TABLES = {
    "Evidence": "review_evidence",
    "Kept": "review_kept",
    "Ranking": "review_ranking",
    "Ruling": "review_consensus",
}


class Migration(migrations.Migration):
    dependencies = [("similarity", "0003_plain_names")]

    operations = [
        migrations.RemoveConstraint("Ruling", "one_ruling_per_texts"),
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable(name, table) for name, table in TABLES.items()],
            state_operations=[migrations.DeleteModel(name) for name in TABLES],
        ),
        migrations.RemoveIndex("Pair", "pair_queue"),
        migrations.RemoveIndex("Pair", "pair_states"),
        migrations.RemoveField("Pair", "folded"),
        migrations.RemoveField("Pair", "rank"),
        migrations.RemoveField("Pair", "state"),
        migrations.AlterField(
            "Pair",
            "result",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="pairs", to="similarity.result"
            ),
        ),
        migrations.AddIndex(
            "Pair",
            models.Index(fields=["corpus", "-priority", "result", "section", "kind", "score"], name="pair_priority"),
        ),
    ]
