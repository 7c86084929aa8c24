import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Corpus",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("threshold", models.FloatField(default=0.5)),
                ("target_size", models.PositiveIntegerField(default=25)),
                (
                    "protected",
                    models.PositiveIntegerField(default=31, help_text="The differences that make a contrast, as bits."),
                ),
                (
                    "overlap",
                    models.PositiveSmallIntegerField(
                        default=20, help_text="The percentage of pairs that two reviewers get."
                    ),
                ),
                ("blind", models.BooleanField(default=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("changed", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("seen", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Exercise",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.IntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[("active", "Active"), ("retired", "Retired"), ("hidden", "Hidden")],
                        default="active",
                        max_length=10,
                    ),
                ),
                ("locked", models.BooleanField(default=False)),
                ("source", models.CharField(blank=True, max_length=600)),
                ("source_id", models.CharField(blank=True, max_length=300)),
                ("imported_position", models.IntegerField(null=True)),
                ("imported_level", models.CharField(blank=True, max_length=40)),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exercises",
                        to="corpus.corpus",
                    ),
                ),
                (
                    "kept_instead",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="replaces",
                        to="corpus.exercise",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Import",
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
                        choices=[("preview", "Preview"), ("apply", "Apply"), ("done", "Done")],
                        default="preview",
                        max_length=10,
                    ),
                ),
                ("names", models.JSONField(default=list)),
                ("size", models.PositiveBigIntegerField(default=0)),
                ("choices", models.JSONField(default=dict)),
                ("preview", models.JSONField(null=True)),
                ("message", models.TextField(blank=True)),
                ("action_id", models.BigIntegerField(null=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="corpus.corpus"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("language", models.CharField(max_length=20)),
                ("details", models.JSONField()),
                ("digest", models.CharField(max_length=24)),
                ("search_text", models.TextField()),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "exercise",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="corpus.exercise"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="exercise",
            name="imported_revision",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="corpus.revision"
            ),
        ),
        migrations.AddField(
            model_name="exercise",
            name="revision",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="corpus.revision"
            ),
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=300)),
                ("level", models.CharField(blank=True, max_length=40)),
                ("target_size", models.PositiveIntegerField(blank=True, null=True)),
                ("position", models.IntegerField(default=0)),
                ("keep_order", models.BooleanField(default=False)),
                ("imported_title", models.CharField(blank=True, max_length=300)),
                ("other_titles", models.TextField(default="[]")),
                ("imported_level", models.CharField(blank=True, max_length=40)),
                ("ordered_here", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="corpus.corpus"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
            },
        ),
        migrations.AddField(
            model_name="exercise",
            name="imported_section",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="corpus.section"
            ),
        ),
        migrations.AddField(
            model_name="exercise",
            name="section",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="exercises", to="corpus.section"
            ),
        ),
        migrations.CreateModel(
            name="Staging",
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
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.corpus"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="section",
            name="staging",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="corpus.staging"
            ),
        ),
        migrations.AddField(
            model_name="exercise",
            name="staging",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="corpus.staging",
            ),
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("data", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="corpus.import"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Viewer"), (2, "Reviewer"), (3, "Editor"), (4, "Owner")]
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="corpus.corpus"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("corpus", "user"), name="one_role_per_corpus")],
            },
        ),
        migrations.CreateModel(
            name="Rule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("withdrawn", models.BooleanField(default=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rules", to="corpus.corpus"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("corpus", "version"), name="one_rule_per_version")],
            },
        ),
        migrations.AddIndex(
            model_name="exercise",
            index=models.Index(fields=["corpus", "state"], name="exercise_state"),
        ),
        migrations.AddIndex(
            model_name="exercise",
            index=models.Index(
                condition=models.Q(("staging__isnull", False)), fields=["staging"], name="exercise_staged"
            ),
        ),
    ]
