import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("current", models.BooleanField(db_index=True, default=False)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("size", models.PositiveIntegerField(default=0)),
                ("mean", models.FloatField(default=0)),
                ("median", models.FloatField(default=0)),
                ("maximum", models.FloatField(default=0)),
                ("effective_size", models.FloatField(default=0)),
                ("closeness", models.FloatField(default=0)),
                ("pair_buckets", models.JSONField(default=list)),
                ("nearest_buckets", models.JSONField(default=list)),
                ("block_means", models.JSONField(default=list)),
                ("family_sizes", models.JSONField(default=list)),
                ("untagged_languages", models.JSONField(default=list)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="results", to="corpus.corpus"
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="corpus.section",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("active", "Active"),
                            ("proposed", "Proposed"),
                            ("incoming", "Incoming"),
                            ("past", "Past"),
                        ],
                        max_length=10,
                    ),
                ),
                ("weights", models.JSONField()),
                ("pipelines", models.JSONField()),
                ("size", models.PositiveIntegerField()),
                ("last_revision", models.PositiveBigIntegerField(default=0)),
                ("data", models.BinaryField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="profiles", to="corpus.corpus"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ranking",
            fields=[
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ranking",
                        serialize=False,
                        to="corpus.corpus",
                    ),
                ),
                ("model", models.TextField()),
                ("verdicts", models.PositiveIntegerField(default=0)),
                ("updated", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name="Tagging",
            fields=[
                (
                    "section",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="corpus.section",
                    ),
                ),
                ("tags", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="TopicIndex",
            fields=[
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="topic_index",
                        serialize=False,
                        to="corpus.corpus",
                    ),
                ),
                ("model", models.TextField(blank=True)),
                (
                    "revision",
                    models.CharField(blank=True, help_text="The SHA-256 of the model's files.", max_length=64),
                ),
                ("preprocessing", models.CharField(blank=True, max_length=40)),
                ("pinned", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="WideFamily",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.BigIntegerField()),
                ("size", models.PositiveIntegerField(help_text="The number of exercises.")),
                ("section_count", models.PositiveIntegerField()),
                ("score", models.FloatField(help_text="The mean pair score across its weakest join.")),
                ("summary", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Arrays",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="arrays",
                        serialize=False,
                        to="similarity.result",
                    ),
                ),
                ("ids", models.BinaryField()),
                ("scores", models.BinaryField()),
                ("tags", models.BinaryField()),
                ("features", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Joining",
            fields=[
                (
                    "result",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="joining",
                        serialize=False,
                        to="similarity.result",
                    ),
                ),
                ("fingerprint", models.JSONField()),
                ("compared", models.PositiveIntegerField(help_text="The sections' families.")),
                ("joined", models.PositiveIntegerField(help_text="How many of them are part of a corpus-wide family.")),
                ("made", models.PositiveIntegerField(help_text="The corpus-wide families.")),
                (
                    "closest",
                    models.FloatField(help_text="Where none were joined, the score of the closest two.", null=True),
                ),
                ("arrays", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Family",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("members", models.JSONField()),
                ("size", models.PositiveIntegerField()),
                ("mean", models.FloatField()),
                ("weakest_score", models.FloatField()),
                ("summary", models.TextField(blank=True)),
                (
                    "centre",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.exercise",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.corpus",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="families", to="similarity.result"
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.section",
                    ),
                ),
                (
                    "weakest_a",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.exercise",
                    ),
                ),
                (
                    "weakest_b",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.exercise",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Kept",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=24)),
                ("group", models.PositiveBigIntegerField()),
                ("size", models.PositiveIntegerField()),
                ("last_ruling", models.PositiveBigIntegerField()),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.corpus"
                    ),
                ),
                (
                    "exercise",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.exercise"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="result",
            name="profile",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="similarity.profile"
            ),
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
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
                ("held_breaks", models.JSONField(default=list)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="evidence", to="corpus.corpus"
                    ),
                ),
                (
                    "held",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="similarity.profile",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest_a", models.CharField(max_length=24)),
                ("digest_b", models.CharField(max_length=24)),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("duplicate", "Duplicate"),
                            ("redundant", "Redundant"),
                            ("repeat", "Intentional repeat"),
                            ("related", "Related"),
                            ("distinct", "Distinct"),
                            ("unsure", "Unsure"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "a",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpus.exercise",
                    ),
                ),
                (
                    "b",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.exercise"
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rulings", to="corpus.corpus"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("complete", "Complete"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("step", models.CharField(blank=True, max_length=200)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("claim", models.CharField(blank=True, max_length=32)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("heartbeat", models.DateTimeField(null=True)),
                ("finished", models.DateTimeField(null=True)),
                ("full", models.BooleanField(default=False)),
                ("summary", models.JSONField(default=dict)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="corpus.corpus"
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="similarity.profile",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("complete", "Complete"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("step", models.CharField(blank=True, max_length=200)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("claim", models.CharField(blank=True, max_length=32)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("heartbeat", models.DateTimeField(null=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "stage",
                    models.CharField(
                        choices=[("tag", "Tag"), ("score", "Score"), ("across", "Across"), ("join", "Join")],
                        max_length=10,
                    ),
                ),
                ("sections", models.JSONField(default=list)),
                ("lead_ins", models.JSONField(default=list)),
                ("to_blame", models.BooleanField(default=False)),
                (
                    "profile",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="similarity.profile",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="similarity.run"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Encoding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("complete", "Complete"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("step", models.CharField(blank=True, max_length=200)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("claim", models.CharField(blank=True, max_length=32)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("heartbeat", models.DateTimeField(null=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "index",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encodings",
                        to="similarity.topicindex",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vector",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text_key", models.CharField(db_index=True, max_length=24)),
                ("values", models.BinaryField()),
                (
                    "exercise",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="vector", to="corpus.exercise"
                    ),
                ),
                (
                    "index",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="vectors", to="similarity.topicindex"
                    ),
                ),
                (
                    "revision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.revision"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Branch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.PositiveIntegerField()),
                ("members", models.JSONField()),
                (
                    "centre",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.exercise",
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.section",
                    ),
                ),
                (
                    "family",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="branches", to="similarity.widefamily"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="widefamily",
            name="joining",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="families", to="similarity.joining"
            ),
        ),
        migrations.CreateModel(
            name="Pair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("score", models.FloatField()),
                ("priority", models.FloatField()),
                ("rank", models.FloatField()),
                ("kind", models.CharField(max_length=10)),
                ("differences", models.PositiveSmallIntegerField()),
                ("signals", models.BinaryField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("confirmed", "Judged redundant"),
                            ("spared", "Kept by a verdict"),
                            ("kept", "Kept in triage"),
                            ("unsettled", "To settle"),
                            ("low", "Below the threshold"),
                            ("gone", "Retired or rewritten"),
                        ],
                        max_length=10,
                    ),
                ),
                ("folded", models.BooleanField(default=False)),
                (
                    "a",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.exercise",
                    ),
                ),
                (
                    "b",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.exercise",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.corpus",
                    ),
                ),
                (
                    "family",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="similarity.family",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pairs", to="similarity.result"
                    ),
                ),
                (
                    "revision_a",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.revision",
                    ),
                ),
                (
                    "revision_b",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.revision",
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.section",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["corpus", "state", "folded", "-rank", "a", "b", "result", "section", "kind", "score"],
                        name="pair_queue",
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("current", True)), fields=("section",), name="one_current_result"
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(fields=("a", "b", "digest_a", "digest_b"), name="one_ruling_per_texts"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")), fields=("corpus",), name="one_run_at_a_time"
            ),
        ),
        migrations.AddConstraint(
            model_name="encoding",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")), fields=("index",), name="one_encoding_at_a_time"
            ),
        ),
    ]
